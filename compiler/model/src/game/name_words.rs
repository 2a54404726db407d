//! Finds the cards that have some words in their name, without looking at all the others.

use std::sync::OnceLock;

use evc_bytecode::DesignId;
use rustc_hash::FxHashMap;

use super::Model;

/// The cards with each run of letters and digits, in order. It is made when it is first needed,
/// which is after all cards have their names.
#[derive(Clone, Default)]
pub struct NameWords(OnceLock<FxHashMap<String, Vec<DesignId>>>);

impl Model {
    /// In order.
    pub fn cards_with_name_word(&self, words: &str) -> Vec<DesignId> {
        let has_them = |card: &DesignId| self.card(*card).has_name_word(words);
        let index = self.name_words.0.get_or_init(|| self.index_names());
        let holders = runs(words).map(|run| index.get(run).map_or(&[][..], Vec::as_slice));
        match holders.min_by_key(|cards| cards.len()) {
            Some(fewest) => fewest.iter().copied().filter(has_them).collect(),
            None => ((0..self.cards.len()).map(DesignId::new).filter(has_them)).collect(),
        }
    }

    fn index_names(&self) -> FxHashMap<String, Vec<DesignId>> {
        let mut index: FxHashMap<String, Vec<DesignId>> = FxHashMap::default();
        for (id, card) in (0..).map(DesignId).zip(&self.cards) {
            for run in runs(&card.name.text) {
                let cards = index.entry(run.to_owned()).or_default();
                if cards.last() != Some(&id) {
                    cards.push(id);
                }
            }
        }
        index
    }
}

fn runs(words: &str) -> impl Iterator<Item = &str> {
    (words.split(|letter: char| !letter.is_alphanumeric())).filter(|run| !run.is_empty())
}
