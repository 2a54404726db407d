//! The cards, rules and tests of a file, or of all open games.

use evc_assist::{ItemOutline, items};
use evc_driver::{BUILT_IN, Files};
use evc_host::has_extension;
use evc_terms::names;
use gen_lsp_types::*;

use super::Server;
use crate::games::Draft;
use crate::positions::Rows;

impl Server<'_> {
    pub fn document_symbols(
        &self,
        request: DocumentSymbolParams,
    ) -> Option<DocumentSymbolResponse> {
        let (path, document) = self.workspace.document(&request.text_document.uri)?;
        let rows = Rows::of(&document.text);
        let named = named_items(&document.text).filter(|_| has_extension(&path, "evc"));
        let symbols = named.map(|item| {
            let kind = symbol_kind(&item);
            let (whole, name) = (rows.range(item.range), rows.range(item.name_range));
            DocumentSymbol::new(
                item.name,
                Some(item.sort),
                kind,
                None,
                None,
                whole,
                name,
                None,
            )
        });
        Some(DocumentSymbolResponse::DocumentSymbolList(
            symbols.collect(),
        ))
    }

    pub fn workspace_symbols(
        &self,
        request: WorkspaceSymbolParams,
    ) -> Option<WorkspaceSymbolResponse> {
        let wanted = names::key(&request.query);
        let mut paths: Vec<_> = self.games.all().flat_map(Draft::paths).collect();
        paths.retain(|path| has_extension(path, "evc"));
        paths.sort_by_key(|path| (path.starts_with(BUILT_IN), *path));
        paths.dedup();
        let mut symbols = Vec::new();
        for path in paths {
            let text = self.workspace.read(path).unwrap_or_default();
            let rows = Rows::of(&text);
            for item in named_items(&text).filter(|item| names::key(&item.name).contains(&wanted)) {
                let location = Location::new(
                    self.workspace.uri(path, &text)?,
                    rows.range(item.name_range.clone()),
                );
                let kind = symbol_kind(&item);
                let about = BaseSymbolInformation::new(item.name, kind, None, Some(item.sort));
                symbols.push(SymbolInformation::new(None, location, about));
            }
        }
        Some(WorkspaceSymbolResponse::SymbolInformationList(symbols))
    }
}

/// The protocol forbids an empty name.
fn named_items(text: &str) -> impl Iterator<Item = ItemOutline> {
    items(text).into_iter().filter(|item| !item.name.is_empty())
}

fn symbol_kind(item: &ItemOutline) -> SymbolKind {
    match item.sort.as_str() {
        _ if item.is_card => SymbolKind::Object,
        "kind" | "group" => SymbolKind::Class,
        "tags" | "choice" => SymbolKind::Enum,
        "attribute" | "keyword" | "state" => SymbolKind::Property,
        "zone" | "zones" => SymbolKind::Array,
        "verb" | "value" | "condition" | "adjective" | "action" => SymbolKind::Function,
        "event" | "trigger" | "phase" => SymbolKind::Event,
        "test" => SymbolKind::Method,
        _ => SymbolKind::Namespace,
    }
}
