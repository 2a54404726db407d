//! A sentence plan: who does what to which cards, how many, when and on what condition.
//!
//! All that is a choice has been made in it: what is merged, what is left unsaid, and where a
//! pronoun stands. It names the game's things by their ids, and holds no words but the designer's.

mod cards;
mod prompt;
mod statement;
mod step;
mod thing;

use std::sync::Arc;

use evc_bytecode::AttributeId;

pub use self::cards::*;
pub use self::prompt::*;
pub use self::statement::*;
pub use self::step::*;
pub use self::thing::*;

/// A word or a name of the designer's.
pub type Word = Arc<str>;

/// All that a card's behaviour says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub keywords: Vec<(AttributeId, i64)>,
    /// What it says about being played.
    pub terms: Vec<Effect>,
    /// One for each of its abilities.
    pub effects: Vec<Effect>,
    /// The style's sentences for what it prints, such as how long it lasts, with their numbers.
    pub set_phrases: Vec<(Word, i64)>,
    pub limit: Option<u32>,
    pub slots: Slots,
}

/// The numbers of a card, which the slots in a person's text ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slots {
    pub in_order: Vec<i64>,
    /// By the verb that takes each, or the attribute that it measures.
    pub by_name: Vec<(String, i64)>,
    /// For each of the first of those, its place among all. The rest are printed values.
    pub places: Vec<usize>,
}

impl Slots {
    /// `level` is the first number that changes or tests that attribute, or else its printed
    /// value. `draw` is the first number of that verb, and `draw 2` the second. `3` is the third
    /// number of all.
    pub fn value(&self, slot: &str) -> Option<i64> {
        self.find(slot).map(|(value, _)| value)
    }

    /// With its place among all the numbers of the card's abilities, if it is one of them.
    pub fn find(&self, slot: &str) -> Option<(i64, Option<usize>)> {
        let slot = slot.trim();
        if let Ok(place) = slot.parse::<usize>() {
            let place = place.checked_sub(1)?;
            return Some((*self.in_order.get(place)?, Some(place)));
        }
        let numbered = slot.rsplit_once(' ');
        let numbered = numbered.and_then(|(key, nth)| Some((key, nth.parse::<usize>().ok()?)));
        let (key, nth) = numbered.unwrap_or((slot, 1));
        let mut named = (self.by_name.iter().enumerate())
            .filter(|(_, (name, _))| name.eq_ignore_ascii_case(key));
        let (index, &(_, value)) = named.nth(nth.checked_sub(1)?)?;
        Some((value, self.places.get(index).copied()))
    }
}
