//! What a campaign is made of. Things refer to one another by name, as a player's save does.

use evc_terms::names;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Story {
    pub title: String,
    /// Here and in each part that a save names: what older saves may call it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    /// Whom the player plays.
    pub hero: String,
    /// In the singular.
    pub currency: String,
    pub opening: Vec<Speech>,
    /// A room.
    pub start: String,
    pub starting_deck: Vec<String>,
    /// What the player has at the start, besides the deck.
    pub purse: Reward,
    /// What shops pay for each card that they buy.
    pub offers: Vec<(String, u64)>,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    pub opponents: Vec<Opponent>,
    pub series: Vec<Series>,
    pub shops: Vec<Shop>,
    pub achievements: Vec<Achievement>,
    pub endings: Vec<Ending>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Speech {
    /// None for narration.
    pub speaker: Option<String>,
    pub words: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reward {
    pub money: u64,
    pub cards: Vec<String>,
}

/// It lies on a grid, whose top left is column 0 of row 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    pub name: String,
    pub about: String,
    pub column: u32,
    pub row: u32,
    pub width: u32,
    pub height: u32,
}

/// It leads both ways.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Door {
    pub from: String,
    pub to: String,
    /// It needs all of these.
    pub stamps: Vec<String>,
    /// It needs so many stamps of any kind.
    pub stamp_count: u32,
}

impl Door {
    pub fn opens_with(&self, held: &[&str]) -> bool {
        held.len() >= self.stamp_count as usize
            && (self.stamps.iter()).all(|stamp| held.contains(&stamp.as_str()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opponent {
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    pub about: String,
    pub room: String,
    /// A card that shows them.
    pub portrait: Option<String>,
    pub deck: Vec<String>,
    pub agent: String,
    /// Those who must have been beaten first.
    pub after: Vec<String>,
    pub money: u64,
    /// A win gives one of these.
    pub loot: Vec<String>,
    pub stamp: Option<String>,
    pub goals: Vec<Goal>,
    /// For having met all the goals.
    pub prize: Option<String>,
    pub tips: Vec<Tip>,
    pub greeting: Vec<Speech>,
    /// The greeting, once they have been beaten.
    pub rematch: Vec<Speech>,
    pub beaten: Vec<Speech>,
    pub victorious: Vec<Speech>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    pub words: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    /// What meeting it in a won game gives.
    pub card: String,
    /// Its place among the referee's verdicts.
    pub verdict: usize,
}

/// How a goal stands for the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalState {
    #[default]
    Open,
    Met,
    /// It cannot be met in this game any more.
    Missed,
}

impl GoalState {
    /// As a register holds it.
    pub fn value(self) -> i64 {
        self as i64
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tip {
    pub words: String,
    pub verdict: usize,
}

/// Opponents who must be beaten in a row, with one deck.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    pub name: String,
    pub opponents: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shop {
    pub name: String,
    pub room: String,
    pub greeting: Vec<Speech>,
    /// Each card with its price. It never runs out.
    pub stock: Vec<(String, u64)>,
    pub buys: bool,
    pub swaps: Vec<Swap>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swap {
    pub give: Vec<(String, u32)>,
    pub get: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Achievement {
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    pub about: String,
    pub reward: Reward,
    pub verdict: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    /// It is offered after each win against this opponent.
    pub after: String,
    /// The words by which it is chosen.
    pub choice: String,
    pub scene: Vec<Speech>,
}

impl Story {
    pub fn room(&self, name: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| room.name == name)
    }

    pub fn opponent(&self, name: &str) -> Option<&Opponent> {
        self.opponents.iter().find(|other| other.name == name)
    }

    pub fn shop(&self, name: &str) -> Option<&Shop> {
        self.shops.iter().find(|shop| shop.name == name)
    }

    pub fn opponents_in(&self, room: &str) -> impl Iterator<Item = &Opponent> {
        (self.opponents.iter()).filter(move |opponent| opponent.room == room)
    }

    pub fn shops_in(&self, room: &str) -> impl Iterator<Item = &Shop> {
        self.shops.iter().filter(move |shop| shop.room == room)
    }

    /// The series that an opponent is in, and their place in it from 0.
    pub fn series_of(&self, opponent: &str) -> Option<(&Series, usize)> {
        self.series.iter().find_map(|series| {
            let place = series.opponents.iter().position(|name| name == opponent)?;
            Some((series, place))
        })
    }

    pub fn stamps(&self) -> Vec<&str> {
        let stamps = self.opponents.iter().map(|holder| holder.stamp.as_deref());
        stamps.flatten().collect()
    }

    /// The rooms that can be reached from the start with these stamps.
    pub fn open_rooms(&self, held: &[&str]) -> Vec<&str> {
        let mut open = vec![self.start.as_str()];
        let mut next = 0;
        while let Some(&room) = open.get(next) {
            for door in self.doors.iter().filter(|door| door.opens_with(held)) {
                for (here, there) in [(&door.from, &door.to), (&door.to, &door.from)] {
                    if here == room && !open.contains(&there.as_str()) {
                        open.push(there);
                    }
                }
            }
            next += 1;
        }
        open
    }

    /// What a shop pays for a card, if it buys it.
    pub fn offer(&self, card: &str) -> Option<u64> {
        let found = self.offers.iter().find(|(name, _)| name == card);
        found.map(|&(_, money)| money)
    }

    /// "12 coins"
    pub fn price(&self, money: u64) -> String {
        names::counted(money as usize, &self.currency)
    }
}
