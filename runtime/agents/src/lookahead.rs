//! The agent that follows the best plan for this turn.

use evc_vm::{Dealer, Generator, Seed};

use crate::agent::{LONG_TURN, WEARY_TURN, pass_or_not};
use crate::{Agent, Plans, Seat};

/// How many moves it tries for one decision.
const MOVE_BUDGET: usize = 2000;

/// Deals the hidden cards anew, finds the best plan for the rest of the turn by the rules' score,
/// and takes its first step. It plans again at each decision.
#[derive(Clone, Debug)]
pub struct Lookahead(Generator);

impl Lookahead {
    pub fn new(seed: Seed) -> Self {
        Self(Generator::new(seed))
    }
}

impl Agent for Lookahead {
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        let decision = seat.decision();
        if decision.option_count() == 1 || decision.moves_this_turn() >= LONG_TURN {
            return pass_or_not(decision, true, &mut self.0);
        }
        let sample = Dealer::for_search(decision.game(), decision.seat()).sample(&mut self.0);
        let best = Plans::best_first_steps(sample, decision.seat(), MOVE_BUDGET);
        // Of equal plans the busiest is taken, since much pays off only beyond the horizon.
        let first_step = match decision.moves_this_turn() < WEARY_TURN {
            true => best.last(),
            false => best.first(),
        };
        (first_step.copied()).unwrap_or_else(|| pass_or_not(decision, true, &mut self.0))
    }

    fn reset(&mut self, seed: Seed) {
        *self = Self::new(seed);
    }
}
