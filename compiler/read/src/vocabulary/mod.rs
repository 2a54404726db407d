//! The rules that a game's own words add to the grammar.

mod idioms;
mod names;
mod nouns;
mod phrases;
mod templates;

use evc_model::Model;
use evc_text::Voice;

pub use self::names::Names;
use crate::grammar::{Grammar, Item};
use crate::words;

struct Builder<'a> {
    model: &'a Model,
    voice: &'a Voice,
    grammar: &'a mut Grammar,
}

pub fn add(model: &Model, voice: &Voice, grammar: &mut Grammar) {
    let mut builder = Builder {
        model,
        voice,
        grammar,
    };
    builder.nouns();
    builder.phrases();
    builder.idioms();
}

/// Just these words.
fn literal(written: &str) -> Vec<Item> {
    words::plain(written)
        .into_iter()
        .map(|word| Item::Word(vec![word]))
        .collect()
}

impl Builder<'_> {
    fn word(&mut self, category: &str, written: &str, source: &str) {
        self.grammar.add(category, &literal(written), source, 0);
    }
}
