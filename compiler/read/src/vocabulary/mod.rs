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
use crate::words::{self, Synonym};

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

/// What the style accepts, and what its glossaries only advise against.
pub fn synonyms(model: &Model) -> Vec<Synonym> {
    let accepted = model.style.synonyms.iter().map(|it| (&it.words, &it.meant));
    let entries = model
        .style
        .glossaries
        .iter()
        .flat_map(|glossary| &glossary.entries);
    let all = accepted.chain(entries.map(|it| (&it.avoided, &it.preferred)));
    let synonym = |written: &String, meant: &String| Synonym {
        written: words::plain(written),
        meant: words::plain(meant),
    };
    all.flat_map(|(all, meant)| all.iter().map(move |written| synonym(written, meant)))
        .collect()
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
