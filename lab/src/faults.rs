//! Games that did not end properly. They are counted apart, and the run goes on.

use evc_runtime::{Ending, Game, Seed};
use serde::{Deserialize, Serialize};

use crate::table::MAX_MOVES;

/// How many faulty games are kept with their seeds. The first ones are kept.
const KEPT_FAULTS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultyGame {
    /// Its number in the run, from 1.
    pub game: u64,
    pub seed: String,
    pub problem: String,
}

impl FaultyGame {
    /// Games are numbered from 0 here.
    pub(crate) fn new(number: u64, seed: Seed, problem: String) -> Self {
        Self {
            game: number + 1,
            seed: seed.0.to_string(),
            problem,
        }
    }
}

/// Who won a game that was played out, if anybody did, or else what went wrong.
#[inline]
pub(crate) fn winner_of(game: &Game) -> Result<Option<usize>, String> {
    match game.ending() {
        Some(Ending::Won(seat)) => Ok(Some(*seat)),
        Some(Ending::Faulty(fault)) => Err(fault.to_string()),
        Some(_) => Ok(None),
        None => Err(format!("the game went on for more than {MAX_MOVES} moves")),
    }
}

pub(crate) fn keep_first(kept: &mut Vec<FaultyGame>, more: impl IntoIterator<Item = FaultyGame>) {
    kept.extend(more);
    kept.sort_by_key(|fault| fault.game);
    kept.truncate(KEPT_FAULTS);
}
