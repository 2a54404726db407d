//! A `test` block of the language, as the compiler hands it to the VM.

use evc_bytecode::{Comparison, FunctionId, Sort};

use crate::{Move, Outcome, Position};

#[derive(Clone, Debug)]
pub struct Scenario {
    pub position: Position,
    pub steps: Vec<Step>,
}

/// Functions are called with no card and the first player.
#[derive(Clone, Debug)]
pub enum Step {
    Run(FunctionId),
    Script(Outcome),
    /// The move may have any of these readings.
    Choose {
        seat: usize,
        readings: Vec<Move>,
    },
    /// The same for all the picks of one decision, and no more.
    ChooseSeveral {
        seat: usize,
        picks: Vec<Vec<Move>>,
    },
    /// The function gives a card.
    ExpectFound(FunctionId),
    /// Whether the moves can be made one after the other. None of them is made.
    ExpectOptions {
        seat: usize,
        moves: Vec<Vec<Move>>,
        is_offered: bool,
    },
    ExpectValue {
        real: FunctionId,
        comparison: Comparison,
        expected: FunctionId,
        sort: Sort,
    },
    /// The names in a zone, from the bottom or the left.
    ExpectCards {
        zone: FunctionId,
        names: Vec<String>,
    },
    ExpectEnding(Verdict),
    /// Whether the campaign's goal with this index is met.
    ExpectGoal(usize, bool),
}

/// How a test expects its game to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    GoesOn,
    /// This seat is among the winners, from 0.
    Won(usize),
    /// This seat is out of the game, or that has ended in neither a draw nor its win.
    Lost(usize),
    EverybodyLost,
    Drawn,
}
