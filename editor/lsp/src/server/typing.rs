//! Completion, colours and layout. They work on the text as it is now, and wait for no compilation.

use evc_assist::{Class, Splice};
use evc_host::has_extension;
use gen_lsp_types::*;

use super::Server;
use crate::positions::Rows;

/// The protocol's names for what is coloured. A token's type is its index here.
pub const TOKEN_TYPES: [(Class, &str); 11] = [
    (Class::Comment, "comment"),
    (Class::Text, "string"),
    (Class::CardName, "class"),
    (Class::Number, "number"),
    (Class::Symbol, "operator"),
    (Class::Keyword, "keyword"),
    (Class::Kind, "type"),
    (Class::Attribute, "property"),
    (Class::Tag, "enumMember"),
    (Class::Zone, "namespace"),
    (Class::Verb, "function"),
];

impl Server<'_> {
    pub fn complete(&self, request: CompletionParams) -> Option<CompletionResponse> {
        let at = request.text_document_position_params;
        let (path, document) = self.workspace.document(&at.text_document.uri)?;
        let vocabulary = &self.games.of(&path)?.vocabulary;
        let rows = Rows::of(&document.text);
        let found = match has_extension(&path, "deck") {
            true => vocabulary.complete_in_deck(&document.text, rows.offset(at.position)),
            false => vocabulary.complete(&document.text, rows.offset(at.position)),
        };
        let range = rows.range(found.range);
        let items = found
            .offers
            .into_iter()
            .zip(0..)
            .map(|(offer, place): (_, u32)| CompletionItem {
                kind: Some(item_kind(&offer.category)),
                detail: Some(offer.category).filter(|category| !category.is_empty()),
                sort_text: Some(format!("{place:04}")),
                text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit::new(
                    range, offer.text,
                ))),
                label: offer.label,
                ..Default::default()
            });
        Some(CompletionResponse::CompletionList(CompletionList {
            // The offers depend on what has been typed.
            is_incomplete: true,
            items: items.collect(),
            ..Default::default()
        }))
    }

    pub fn colours(&self, request: SemanticTokensParams) -> Option<SemanticTokens> {
        let (path, document) = self.workspace.document(&request.text_document.uri)?;
        let game = self
            .games
            .of(&path)
            .filter(|_| !has_extension(&path, "deck"))?;
        let rows = Rows::of(&document.text);
        let mut last = Position::default();
        let classes = game.vocabulary.highlight(&document.text);
        let tokens = classes.into_iter().filter_map(|(bytes, class)| {
            let token_type = TOKEN_TYPES.iter().position(|(known, _)| *known == class)?;
            let Range { start, end } = rows.range(bytes);
            let before = std::mem::replace(&mut last, start);
            Some(SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character
                    - if start.line == before.line {
                        before.character
                    } else {
                        0
                    },
                length: end.character - start.character,
                token_type: token_type as u32,
                token_modifiers_bitset: 0,
            })
        });
        Some(SemanticTokens::new(None, tokens.collect()))
    }

    /// A file with a syntax error is left as it is. Its diagnostics say why.
    pub fn format(&self, request: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let (path, document) = self.workspace.document(&request.text_document.uri)?;
        if has_extension(&path, "deck") {
            return None;
        }
        let tidy = evc_driver::format(&path, &document.text).ok()?;
        let change = Splice::between(&document.text, &tidy);
        Some(Vec::from_iter(
            change.map(|change| document.edit(change.range, &change.text)),
        ))
    }
}

fn item_kind(category: &str) -> CompletionItemKind {
    match category {
        "" => CompletionItemKind::Keyword,
        "verb" | "action" => CompletionItemKind::Function,
        "event" | "phase" => CompletionItemKind::Event,
        "attribute" | "adjective" => CompletionItemKind::Property,
        "kind" => CompletionItemKind::Class,
        "zone" => CompletionItemKind::Module,
        _ => CompletionItemKind::Value,
    }
}
