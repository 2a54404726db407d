//! All that a save holds. It names cards and opponents, so that it outlives edits to the game.

use std::collections::{BTreeMap, BTreeSet};

use evc_vm::Seed;
use serde::{Deserialize, Serialize};

use super::{Reward, Story};

pub(super) const FORMAT: u32 = 1;
const FIRST_DECK: &str = "My deck";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Progress {
    pub format: u32,
    pub game: String,
    pub seed: Seed,
    pub has_begun: bool,
    pub money: u64,
    pub stamps: BTreeSet<String>,
    pub cards: BTreeMap<String, u32>,
    pub chosen_deck: String,
    pub decks: BTreeMap<String, Vec<String>>,
    pub opponents: BTreeMap<String, Score>,
    pub achievements: BTreeMap<String, AchievementState>,
    pub endings_seen: BTreeSet<String>,
    /// The opponent whose defeat has left an ending to be chosen.
    pub ending_after: Option<String>,
    /// The next opponent of a series that is under way.
    pub run: Option<String>,
    /// How many have been started.
    pub duels: u64,
    pub duel: Option<SavedDuel>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub wins: u32,
    pub losses: u32,
    /// The words of those that have been met in a won game.
    pub goals: BTreeSet<String>,
    pub has_prize: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedDuel {
    pub opponent: String,
    /// As JSON.
    pub record: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AchievementState {
    #[default]
    Open,
    Earned,
    Redeemed,
}

impl Progress {
    pub fn new(game: &str, story: &Story, seed: Seed) -> Self {
        let mut progress = Self {
            format: FORMAT,
            game: game.to_owned(),
            seed,
            has_begun: false,
            money: 0,
            stamps: BTreeSet::new(),
            cards: BTreeMap::new(),
            chosen_deck: FIRST_DECK.into(),
            decks: [(FIRST_DECK.into(), story.starting_deck.clone())].into(),
            opponents: BTreeMap::new(),
            achievements: BTreeMap::new(),
            endings_seen: BTreeSet::new(),
            ending_after: None,
            run: None,
            duels: 0,
            duel: None,
        };
        (story.starting_deck.iter()).for_each(|card| progress.gain(card, 1));
        progress.receive(&story.purse);
        progress
    }

    pub fn receive(&mut self, reward: &Reward) {
        self.earn(reward.money);
        reward.cards.iter().for_each(|card| self.gain(card, 1));
    }

    pub fn earn(&mut self, money: u64) {
        self.money = self.money.saturating_add(money);
    }

    pub fn gain(&mut self, card: &str, copies: u32) {
        let owned = self.cards.entry(card.to_owned()).or_default();
        *owned = owned.saturating_add(copies);
    }

    pub fn give_away(&mut self, card: &str, copies: u32) {
        let owned = self.cards.remove(card).unwrap_or(0);
        if owned > copies {
            self.gain(card, owned - copies);
        }
    }

    pub fn has_beaten(&self, opponent: &str) -> bool {
        (self.opponents.get(opponent)).is_some_and(|score| score.wins > 0)
    }
}
