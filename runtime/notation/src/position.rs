//! A game in progress, written in the names that its rules give.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// It has the form of a record's `expect`. What it leaves out is as at the start of a game, before
/// the set-up: zones are empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// A seat, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<usize>,
    /// Play goes on with its actions, or with its start if it has none. By default it is the
    /// first phase with actions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    /// Each seat's attributes and zones. A zone is a list of names, or of objects with `card` and
    /// stored values, and perhaps `owner` and `face down`. An empty slot is null.
    pub players: Vec<Map<String, Value>>,
    /// The game's own attributes and the shared zones.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub shared: Map<String, Value>,
}

impl Position {
    /// Each seat's, and then the shared one.
    pub fn sides(&self) -> impl Iterator<Item = &Map<String, Value>> {
        self.players.iter().chain([&self.shared])
    }
}
