//! What a manual would say of a definition: how it is written, its comment, and an example.

use std::ops::Range;

use evc_dsl::{TokenKind, tokens};
use evc_model::{Attribute, Site};

use super::definitions::Spelling;
use super::outline::heading;
use super::{Category, Index, outline};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, or a phrase with its holes and their types.
    pub form: String,
    /// The comment above its declaration, or else a keyword's reminder.
    pub comment: String,
    /// All of the item that declares it.
    pub source: String,
}

/// A card that uses a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub card: String,
    /// The row of its source.
    pub row: String,
}

impl Index {
    pub fn entry(&self, definition: usize) -> Entry {
        let definition = &self.definitions()[definition];
        let text = self.sources().whole_text(definition.site);
        let item = item_around(text, definition.site);
        let mut comment = comment_on(text, &item);
        if comment.is_empty() {
            let is_it = |a: &&Attribute| {
                a.is_keyword() && self.sources().place(a.name.site) == definition.site
            };
            let keyword = self.vocabulary.model.attributes.iter().find(is_it);
            comment = keyword.and_then(|k| k.reads.clone()).unwrap_or_default();
        }
        let source = &text[item];
        let has_holes = matches!(definition.spelling, Spelling::Phrase(_))
            || matches!(definition.category, Category::Keyword | Category::Attribute);
        let form = heading(source).filter(|_| has_holes);
        Entry {
            form: form.map_or(definition.name.clone(), |heading| heading.name),
            comment,
            source: source.to_owned(),
        }
    }

    /// For each definition, the shortest row in which a card uses it.
    pub fn examples(&self) -> Vec<Option<Example>> {
        let mut examples: Vec<Option<Example>> = vec![None; self.definitions().len()];
        for uses in self
            .uses
            .chunk_by(|one, other| one.site.item == other.site.item)
        {
            let text = self.sources().whole_text(uses[0].site);
            let cards = outline(text);
            for found in uses {
                let offset = found.site.range().start;
                let later = cards.partition_point(|card| card.range.end <= offset);
                let card = cards.get(later).filter(|card| card.range.contains(&offset));
                let row = text[row_around(text, offset)]
                    .trim()
                    .trim_end_matches([' ', '{']);
                let best = &mut examples[found.definition];
                if let Some(card) = card
                    && best.as_ref().is_none_or(|best| row.len() < best.row.len())
                {
                    *best = Some(Example {
                        card: card.name.clone(),
                        row: row.to_owned(),
                    });
                }
            }
        }
        examples
    }
}

fn item_around(text: &str, site: Site) -> Range<usize> {
    let mut spans = evc_dsl::item_spans(text).into_iter();
    let around = spans.find(|span| span.end > site.range().start);
    around.map_or(site.range(), evc_dsl::Span::range)
}

fn row_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    start..(text[offset..].find('\n')).map_or(text.len(), |at| offset + at)
}

/// The comments right above an item, and the one at the end of its first row.
fn comment_on(text: &str, item: &Range<usize>) -> String {
    let above = text[..item.start].lines().rev().map(str::trim);
    let mut rows: Vec<&str> = above.take_while(|row| row.starts_with('#')).collect();
    rows.reverse();
    let mut first_row = tokens(&text[row_around(text, item.start)]);
    rows.extend(
        (first_row.find(|token| token.kind == TokenKind::Comment)).map(|token| token.written),
    );
    let words = rows.iter().map(|row| row.trim_start_matches('#').trim());
    words.collect::<Vec<_>>().join(" ")
}
