//! The vocabulary of a game: all that its rules declare, and of its cards the outlines alone.
//!
//! A card or a test is resolved against this and nothing else, so an edit inside one leaves all the
//! others as they were.

use std::collections::BTreeMap;
use std::sync::Arc;

use evc_bytecode::DesignId;
use evc_dsl::Line;
use evc_load::Item;
use evc_model::Model;

use super::cards::printed_number;
use super::families::is_family;
use super::levels::level_names;
use super::vocabulary::name_words;

#[derive(Default)]
pub struct Vocabulary {
    /// It has no tests, and each of its cards has only a name, a kind and a standing.
    pub model: Arc<Model>,
    /// Without a `game` block nothing is declared.
    pub has_game: bool,
    /// In the order of their numbers: the index of each card's item, and its first level.
    pub cards: Vec<(usize, DesignId)>,
    /// The indices of their items.
    pub tests: Vec<usize>,
    pub givens: Vec<usize>,
}

impl Vocabulary {
    /// A `given` outside any test holds for all tests of its file.
    pub fn givens_by_file(&self, items: &[Item]) -> BTreeMap<u32, Vec<Item>> {
        let mut by_file: BTreeMap<u32, Vec<Item>> = BTreeMap::new();
        for given in self.givens.iter().map(|&index| &items[index]) {
            by_file.entry(given.file).or_default().push(given.clone());
        }
        by_file
    }

    /// Whether it would be the same if the item at this index, which was `declared`, were `edited`.
    pub fn outlasts(&self, index: usize, declared: &Item, edited: &Item) -> bool {
        let (old, new) = (&*declared.line, &*edited.line);
        if declared.file != edited.file || name_words([old]) != name_words([new]) {
            return false;
        }
        if self.tests.binary_search(&index).is_ok() {
            return new.first_word() == Some("test");
        }
        if self.givens.binary_search(&index).is_ok() {
            return new.first_word() == Some("given") && new.atoms.len() > 2;
        }
        // A half-typed card keeps its number, or each open quote would number the set anew.
        let number = |card: &Line| printed_number(&self.model, card);
        let is_free =
            |&(item, id): &(usize, DesignId)| item == index && !self.model.tokens.contains_key(&id);
        // Other cards' texts say what a token prints.
        self.cards.iter().any(is_free) && has_same_outline(old, new, &number)
    }
}

fn has_same_outline(old: &Line, new: &Line, number: &dyn Fn(&Line) -> Option<i64>) -> bool {
    let is_same = |(old, new)| has_same_outline(old, new, number);
    old.atoms == new.atoms
        && match is_family(old) {
            true => {
                old.children().len() == new.children().len()
                    && old.children().iter().zip(new.children()).all(is_same)
            }
            false => {
                level_names(old) == level_names(new)
                    && (new.damaged
                        || super::cards::printed_name(old) == super::cards::printed_name(new))
                    && (new.damaged || number(old) == number(new))
            }
        }
}
