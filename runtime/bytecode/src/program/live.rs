//! What it takes to give a card's text as it is in play.

use evc_terms::ids::FunctionId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveText {
    /// Whether the card that is its third parameter still has its own abilities.
    pub has_abilities: FunctionId,
    /// The card that a lasting effect has granted its text to, if it still has that.
    pub host: FunctionId,
}

/// A card's text without the keywords that it begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveFace {
    /// `{0}` stands for the first of the numbers.
    pub template: String,
    /// As it is printed, and what gives it now, with the card as its source.
    pub numbers: Vec<(i64, FunctionId)>,
    /// A person wrote it, and so it tells of the printed keywords itself.
    pub tells_keywords: bool,
}
