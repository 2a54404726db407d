//! Tells a viewer what has happened, without what that viewer did not know at the time.

mod teller;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

pub(crate) use self::teller::{Teller, choice};
use crate::machine::Entry;
use crate::{Game, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    #[serde(flatten)]
    pub kind: EventKind,
    /// A line for a log.
    pub text: String,
    /// The card whose effect it is. Without one the rules did it, or a hidden card.
    pub cause: Option<String>,
    /// The source line that did it: the card's own, where a card has used a verb of the rules.
    pub file: Option<String>,
    pub line: Option<u32>,
    /// The viewer's own for the cards that it is about, in the order of its words. Only a
    /// [`Follower`](crate::Follower) gives them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<Option<u32>>,
}

/// A card that the viewer did not know has no name. Seats count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    #[non_exhaustive]
    TurnBegan { seat: usize, round: u32 },
    /// A new card comes from nowhere.
    #[non_exhaustive]
    Moved {
        card: Option<String>,
        from: Option<Whereabouts>,
        to: Option<Whereabouts>,
    },
    /// A stored value of a card, of a seat, or else of the game.
    #[non_exhaustive]
    Changed {
        card: Option<String>,
        seat: Option<usize>,
        attribute: String,
        from: Value,
        to: Value,
    },
    #[non_exhaustive]
    Became { from: String, to: String },
    #[non_exhaustive]
    Revealed { card: String },
    #[non_exhaustive]
    Shuffled { zone: Whereabouts },
    /// An event that the rules declare.
    #[non_exhaustive]
    Announced {
        name: String,
        payload: IndexMap<String, Value>,
    },
    #[non_exhaustive]
    Cancelled { name: String },
    /// `phase` is set for an action, and not for a decision in the middle of an effect.
    #[non_exhaustive]
    Chose {
        seat: usize,
        action: String,
        value: Value,
        phase: Option<String>,
    },
    #[non_exhaustive]
    Finished {
        /// If just one seat has won.
        winner: Option<usize>,
        winners: Vec<usize>,
        /// Everybody has lost.
        lost: bool,
    },
    #[non_exhaustive]
    Eliminated { seat: usize },
    /// A seat is now on the team of these seats.
    #[non_exhaustive]
    Joined { seat: usize, team: Vec<usize> },
    /// The fact holds of the cards at these indices of the zone, and of no other that was meant.
    #[non_exhaustive]
    Told {
        fact: crate::CardFact,
        zone: Option<Whereabouts>,
        indices: Vec<usize>,
    },
    /// The move has had so many events that the rest of them are left out.
    #[non_exhaustive]
    Omitted {},
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Whereabouts {
    pub zone: String,
    /// A shared zone has none.
    pub seat: Option<usize>,
}

/// How far a game's events have been read. The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark(pub(crate) usize);

impl Game {
    /// All that has happened so far, if the game was started with events.
    pub fn events(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        self.events_since(Bookmark::default(), viewer)
    }

    /// Marks the present, for [`Self::events_since`].
    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.machine.trace.as_ref().map_or(0, Vec::len))
    }

    /// What has happened since then. The earlier events cost nothing.
    pub fn events_since(&self, mark: Bookmark, viewer: Viewer) -> impl Iterator<Item = Event> {
        let rules = &self.rules;
        let teller = Teller { rules, viewer };
        (self.entries_since(mark).iter()).filter_map(move |entry| Some(teller.event(entry)?.0))
    }

    pub(crate) fn entries_since(&self, mark: Bookmark) -> &[Entry] {
        let trace = self.machine.trace.as_deref().unwrap_or_default();
        trace.get(mark.0..).unwrap_or_default()
    }
}
