//! How a game is scored at its end, and how its cards are laid in melds.

use evc_terms::ids::FunctionId;
use serde::{Deserialize, Serialize};

/// Ranks the players when the game ends by its score. The teams of the best win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalScore {
    pub score: Rank,
    /// Each decides among those who tie on all before it.
    pub tie_breaks: Vec<Rank>,
    /// A tie between teams that remains is a draw, and not a win for each.
    pub ties_are_drawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    /// It gives a number for its second parameter.
    pub function: FunctionId,
    pub lowest_wins: bool,
}

impl FinalScore {
    pub fn ranks(&self) -> impl Iterator<Item = &Rank> {
        std::iter::once(&self.score).chain(&self.tie_breaks)
    }
}

/// Cards of one group whose numbers are all the same, or else follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeldShape {
    pub is_run: bool,
    pub fewest: u32,
    pub most: u32,
}
