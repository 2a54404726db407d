//! What a search for a deck has found.

use serde::Serialize;

use crate::{FaultyGame, Rate};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestDeck {
    pub(super) format: u32,
    pub game: String,
    pub agent: String,
    pub seed: String,
    pub games: u64,
    /// The search was stopped early.
    pub interrupted: bool,
    /// It was stopped because its games kept failing, the last of them with this problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gave_up: Option<String>,
    /// The copies of each card, the most first.
    pub deck: Vec<Copies>,
    /// Against the field, in games that the search never saw.
    pub strength: Option<Rate>,
    pub mean_rounds: f64,
    /// The same for each deck of the field.
    pub against: Vec<Rival>,
    pub faulty: u64,
    pub faults: Vec<FaultyGame>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Copies {
    pub name: String,
    pub copies: usize,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rival {
    pub deck: String,
    /// Of the deck that was found, against this one.
    #[serde(flatten)]
    pub rate: Rate,
}

impl BestDeck {
    /// As a `.deck` file has it.
    pub fn list(&self) -> String {
        (self.deck.iter())
            .map(|Copies { name, copies }| format!("{copies} {name}\n"))
            .collect()
    }
}
