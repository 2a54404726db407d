//! The compiler's sites as the protocol's locations and edits.

use std::collections::HashMap;
use std::path::Path;

use evc_driver::{Site, Sources};
use gen_lsp_types::{Location, TextEdit, Uri, WorkspaceEdit};

use crate::positions::Rows;
use crate::workspace::Workspace;

pub struct Places<'a> {
    sources: &'a Sources,
    workspace: &'a Workspace<'a>,
    files: HashMap<&'a Path, (Option<Uri>, Rows<'a>)>,
}

impl<'a> Places<'a> {
    pub fn new(sources: &'a Sources, workspace: &'a Workspace<'a>) -> Self {
        Self {
            sources,
            workspace,
            files: HashMap::new(),
        }
    }

    pub fn location(&mut self, site: Site) -> Option<Location> {
        let (path, text) = (
            &*self.sources.file(site).path,
            self.sources.whole_text(site),
        );
        let (uri, rows) = (self.files.entry(path))
            .or_insert_with(|| (self.workspace.uri(path, text), Rows::of(text)));
        Some(Location::new(uri.clone()?, rows.range(site.range())))
    }

    pub fn edit(&mut self, edits: impl IntoIterator<Item = (Site, String)>) -> WorkspaceEdit {
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for (site, text) in edits {
            if let Some(Location { uri, range }) = self.location(site) {
                let text = self.workspace.with_line_ends_of(&uri, &text);
                changes
                    .entry(uri)
                    .or_default()
                    .push(TextEdit::new(range, text));
            }
        }
        WorkspaceEdit {
            changes: Some(changes),
            ..Default::default()
        }
    }
}
