//! Ends a game that asks for decisions for ever. No single move of it need be long.

use evc_vm::{Decision, Game, STEP_BUDGET};

/// A game with more moves than this is faulty: its agents repeat some action for ever.
pub(crate) const MAX_MOVES: u64 = 200_000;
/// The moves of a turn after so many have one budget of steps between them.
const LONG_TURN: u32 = 10;
/// The rules' own actions are taken to go round in circles after so many in a turn.
const ENDLESS_TURN: u32 = 1000;

/// For one game.
pub(crate) struct MoveLimit {
    moves_left: u64,
    steps_left: i64,
}

impl MoveLimit {
    pub fn new(moves: u64) -> Self {
        Self {
            moves_left: moves,
            steps_left: STEP_BUDGET,
        }
    }

    /// Counts the next move, if it may be made. So many have been made in this turn.
    #[inline]
    pub fn allows(&mut self, game: &Game, moves_this_turn: u32) -> bool {
        if self.moves_left == 0 {
            return false;
        }
        self.moves_left -= 1;
        moves_this_turn < LONG_TURN || self.allows_in_long_turn(game, moves_this_turn)
    }

    #[cold]
    fn allows_in_long_turn(&mut self, game: &Game, moves_this_turn: u32) -> bool {
        self.steps_left = match moves_this_turn {
            LONG_TURN => STEP_BUDGET,
            _ => self.steps_left - game.steps_of_last_move(),
        };
        self.steps_left >= 0
    }

    /// Why a game was left undecided.
    #[cold]
    pub fn explain(game: &Game) -> String {
        let is_in_loop = |decision: &Decision<'_>| match decision.cause() {
            Some(_) => decision.moves_this_turn() >= LONG_TURN,
            None => decision.moves_this_turn() >= ENDLESS_TURN,
        };
        let Some(decision) = game.decision().filter(is_in_loop) else {
            return format!(
                "the game went on for more than {MAX_MOVES} moves, or one turn for more than \
                 {STEP_BUDGET} steps"
            );
        };
        let culprit = (decision.cause()).map_or("the rules".into(), |card| format!("`{card}`"));
        let moves = decision.moves_this_turn();
        format!("an endless loop in {culprit}: one turn went on for more than {moves} moves")
    }
}
