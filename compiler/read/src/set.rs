//! Tries suggestions against the whole set, which alone can tell whether any card fits a phrase.

use std::sync::Arc;

use evc_model::behaviour::{Behaviour, Detail};
use evc_model::{Model, Usage};
use evc_resolve::check;

use crate::{Setting, trial};

/// What comes of some lines in the set.
pub struct Outcome {
    /// The first error in them.
    pub error: Option<String>,
    /// The card does just that already.
    pub is_unchanged: bool,
}

/// Each setting has the model of the whole set. Lines for one card are tried one after the other.
pub fn try_out(model: &Model, suggestions: &[(Setting<'_>, &[String])]) -> Vec<Outcome> {
    let mut outcomes = Vec::from_iter(suggestions.iter().map(|_| Outcome {
        error: None,
        is_unchanged: false,
    }));
    let mut pending = Vec::from_iter(0..suggestions.len());
    while let Some(&first) = pending.first() {
        let (mut set, mut sources) = (model.clone(), suggestions[first].0.sources.clone());
        set.tests.clear();
        let mut tried = rustc_hash::FxHashMap::default();
        pending.retain(|&index| {
            let (setting, lines) = suggestions[index];
            if !Arc::ptr_eq(
                &set.cards[setting.design.index()],
                &model.cards[setting.design.index()],
            ) {
                return true;
            }
            match trial::compile(setting, lines, &mut sources) {
                Ok(card) => {
                    let card = trial::as_printed(setting, &card);
                    let [new, old] =
                        [&card, setting.card].map(|it| Behaviour::of(model, it, Detail::All));
                    outcomes[index].is_unchanged = new == old;
                    tried.insert(card.site.item, index);
                    set.cards[setting.design.index()] = Arc::new(card);
                }
                Err(error) => outcomes[index].error = Some(error),
            }
            false
        });
        let mut found = Vec::new();
        check::together((&set, &Usage::of(&set)), true, &sources, &mut found);
        for error in found.into_iter().filter(|it| it.is_error()) {
            if let Some(&index) = tried.get(&error.site.item) {
                outcomes[index].error.get_or_insert(error.message);
            }
        }
    }
    outcomes
}
