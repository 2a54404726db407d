//! How a game lies on the table, as a bundle stores it. None of it bears on how the game plays.

use evc_terms::ids::{AttributeId, ZoneId};
use serde::{Deserialize, Serialize};

use crate::Colour;

/// A zone that is in no row and is not left out gets a place of the table's own choosing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableLayout {
    pub felt: Option<Colour>,
    /// In the middle, from the top down.
    pub shared_rows: Vec<Vec<Spot>>,
    /// For each seat, from the middle outwards.
    pub player_rows: Vec<Vec<Spot>>,
    /// Shared zones at the right edge, from the top down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub column: Vec<Spot>,
    pub left_out: Vec<ZoneId>,
    /// A card in play lies under the card that one of these attributes holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tucked_under: Vec<AttributeId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sortings: Vec<Sorting>,
    /// They come before the other values that the rules show. Their looks are with the cards'.
    pub counters: Vec<Counter>,
    pub options: Vec<OptionLook>,
    /// A card in play is darker while it has one of these flags, tags or values of a choice.
    pub dimmed: Vec<String>,
    /// Paragraphs.
    pub how_to_play: Vec<String>,
    /// Where a player sends a bug report.
    pub reports_to: Option<String>,
    /// What each of the final score's tie-breaks is called, such as "fewest turns".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tie_breaks: Vec<String>,
}

/// The order in which the cards of a zone are shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sorting {
    pub zone: ZoneId,
    /// Their printed values, the lowest first.
    pub by: Vec<AttributeId>,
    /// A value of the last of them that comes before all others, as a low ace does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lowest: Option<i64>,
}

/// A zone in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub zone: ZoneId,
    pub size: Size,
    /// It takes no room while it is empty.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    /// Its cards are smaller.
    Small,
    #[default]
    Usual,
    /// It takes twice the share of its row.
    Wide,
    /// It takes the room of one card.
    Narrow,
}

/// A value of each player, or of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counter {
    pub attribute: AttributeId,
    /// In place of the attribute's title.
    pub label: Option<String>,
}

/// How the table offers the options with one name, or the answers to one question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OptionLook {
    pub name: String,
    /// In place of its own words, with `{}` for its card or value.
    pub label: Option<String>,
    /// A click there takes it.
    pub zone: Option<ZoneId>,
    /// From 1. Without one, an option that is a number is at the slot of that number, or in a row
    /// at the gap before that place.
    pub slot: Option<u16>,
    /// A pass that a person is asked for even when there is no other move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_always_asked: bool,
}
