//! The rules that a game's own words add to the grammar.

mod events;
mod idioms;
mod names;
mod nouns;
mod phrases;
mod sayings;
mod templates;
mod verbs;

use evc_model::{Model, Role};
use evc_text::Voice;

pub use self::names::Names;
use crate::grammar::{Grammar, Item};
use crate::words;

struct Builder<'a> {
    model: &'a Model,
    voice: &'a Voice,
    grammar: &'a mut Grammar,
    /// The first word of each of the game's verbs and events, without its -s.
    verbs: rustc_hash::FxHashSet<String>,
}

pub fn add(model: &Model, voice: &Voice, grammar: &mut Grammar) {
    let own = model
        .phrases
        .iter()
        .filter(|it| !it.is_kernel && matches!(it.role, Role::Verb | Role::Event));
    let verbs = own.filter_map(|phrase| phrase.name.split(' ').find(|word| !word.starts_with('(')));
    let verbs = verbs.map(evc_terms::inflection::infinitive).collect();
    let mut builder = Builder {
        model,
        voice,
        grammar,
        verbs,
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
