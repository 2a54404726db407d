//! What makes a deck legal. It is all data about printed cards, so no code runs to check a deck.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{AttributeId, DesignId, PoolId, Variant, ZoneId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckRules {
    /// Where a deck's cards begin. A game without it has no decks.
    pub zone: Option<ZoneId>,
    /// Those of all formats too.
    pub limits: Vec<DeckLimit>,
    /// The deck rules that have a name. Each can be played as a variant.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formats: Vec<Variant>,
    /// It holds for a deck that names no other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default_format: Option<usize>,
    /// It holds for every deck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen_format: Option<usize>,
}

impl DeckRules {
    /// The format that holds for a deck which names this one, or none.
    pub fn format_for(&self, named: Option<usize>) -> Option<usize> {
        self.chosen_format.or(named).or(self.default_format)
    }

    pub fn limits_in(&self, format: Option<usize>) -> impl Iterator<Item = &DeckLimit> + Clone {
        (self.limits.iter()).filter(move |limit| limit.format.is_none() || limit.format == format)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckLimit {
    /// The cards that count, if not all do.
    pub pool: Option<PoolId>,
    /// It holds for the copies of each card, and not for their sum.
    pub each: bool,
    /// Zero is no bound, also for a total that is below that.
    pub min: u32,
    pub max: u32,
    /// A deck that breaks it is legal all the same.
    pub warning: bool,
    /// The rule as it was written.
    pub words: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub measure: DeckMeasure,
    /// It holds only for a deck of which all these are true.
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: Vec<DeckPremise>,
    /// The one format that it is part of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub format: Option<usize>,
}

impl DeckLimit {
    /// Whether it counts cards of every deck.
    pub fn is_plain_count(&self) -> bool {
        !self.each && self.measure == DeckMeasure::Cards && self.given.is_empty()
    }
}

/// What a limit bounds, of the cards in its pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeckMeasure {
    /// How many there are.
    #[default]
    Cards,
    /// The same, where a message calls each of them banned.
    Banned,
    /// How many the sideboard has, if there is one.
    Sideboard,
    Total(AttributeId),
    /// How many different values, or tags, they have.
    Variety(AttributeId),
    /// How many different cards there are.
    Names,
}

/// A deck has a card of the pool, or has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeckPremise {
    pub pool: PoolId,
    pub is_present: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckList {
    pub name: String,
    pub cards: Vec<DesignId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sideboard: Vec<DesignId>,
    /// The one that its list names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub format: Option<usize>,
}
