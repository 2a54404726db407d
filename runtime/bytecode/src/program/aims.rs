//! Where the compiler's own bookkeeping has what a table shows of targets and abilities.

use evc_terms::ids::{AttributeId, FunctionId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aims {
    /// Each holds a card or a player. A card comes with its departures, as it was chosen.
    pub targets: Vec<(AttributeId, Option<AttributeId>)>,
    /// It changes whenever a card leaves play.
    pub departures: Option<AttributeId>,
    /// The card that a waiting ability has come from.
    pub origin: Option<AttributeId>,
    /// Offers each ability that can be used of the card that is its third parameter.
    pub offer_abilities: Option<FunctionId>,
}
