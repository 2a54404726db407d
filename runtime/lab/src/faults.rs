//! Games that did not end properly. They are counted apart, and the run goes on for as long as
//! its [patience](crate::patience) lasts.

use evc_vm::Seed;
use serde::{Deserialize, Serialize};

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

/// What went wrong in a game.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub problem: String,
    /// It has used up its moves, or a good part of the steps for one.
    pub has_run_away: bool,
}

impl Failure {
    pub fn new(problem: impl ToString) -> Self {
        Self {
            problem: problem.to_string(),
            has_run_away: false,
        }
    }
}

pub(crate) fn keep_first(kept: &mut Vec<FaultyGame>, more: impl IntoIterator<Item = FaultyGame>) {
    kept.extend(more);
    kept.sort_by_key(|fault| fault.game);
    kept.truncate(KEPT_FAULTS);
}
