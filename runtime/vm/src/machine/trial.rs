//! Finds out whether something could be done, by doing it on a copy of the game.

use evc_bytecode::Value;
use evc_terms::ids::FunctionId;

use super::calls::Origin;
use super::chance::Chance;
use super::{Halt, Loaded, Machine, Questions, Stop, seat_bit, steps};

/// What has not worked after so many answers counts as impossible.
const MAX_ANSWERS: usize = 500;
/// For each stretch between two questions.
const BUDGET: i64 = 1_000_000;
/// A trial may need another, as when a cost is to play a card that has one.
const MAX_NESTING: u8 = 4;

/// A call in which a player's options are tried first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Insistence {
    player: u8,
    /// The index of its frame.
    frame: usize,
}

impl Machine {
    pub(super) fn try_out(
        &mut self,
        loaded: &Loaded,
        function: FunctionId,
        arguments: &[Value],
    ) -> bool {
        let arguments = Vec::from_iter(arguments.iter().map(|&argument| self.value(argument)));
        let Some(mut copy) = self.for_trial(loaded, arguments[1] as u8) else {
            return false;
        };
        copy.questions = Questions::default();
        let stop = copy.call(loaded, function, &arguments);
        self.can_succeed(loaded, copy, stop)
    }

    pub(super) fn insist(&mut self, player: u8) {
        let frame = self.frames.len();
        self.insistence = (player != 0).then_some(Insistence { player, frame });
    }

    #[inline]
    pub fn is_insisting(&self) -> bool {
        self.insistence.is_some()
    }

    /// Takes the options out of the open question with which its call cannot succeed.
    #[cold]
    pub fn drop_dead_ends(&mut self, loaded: &Loaded) {
        let (Some(Insistence { player, frame }), &[question]) =
            (self.insistence, &self.questions.asked[..])
        else {
            return;
        };
        let is_single_pick =
            question.player == player && self.questions.several_of(player).is_none();
        if !is_single_pick || frame >= self.frames.len() {
            return;
        }
        let mut offers = self.questions.offers(0).to_vec();
        offers.retain(|&offer| {
            self.for_trial(loaded, player).is_some_and(|mut copy| {
                copy.frames[frame].origin = Origin::Outside;
                copy.questions.answer(0, offer);
                let stop = copy.go_on(loaded);
                self.can_succeed(loaded, copy, stop)
            })
        });
        if !offers.is_empty() {
            self.questions.narrow(&offers);
        }
    }

    /// A copy that gives away neither the coming chance nor what a hidden card would do.
    fn for_trial(&mut self, loaded: &Loaded, player: u8) -> Option<Self> {
        (self.trials_around < MAX_NESTING).then_some(())?;
        let mut copy = self.paid_copy(loaded, self.without_trace());
        (copy.chance, copy.insistence) = (Chance::new(0), None);
        copy.budget = BUDGET.min(self.budget);
        copy.trials_around += 1;
        for (card, state) in copy.board.cards.iter_mut().enumerate() {
            if state.listens != 0 && state.known & seat_bit(player) == 0 {
                copy.board
                    .listeners
                    .change(card, std::mem::take(&mut state.listens), 0);
            }
        }
        Some(copy)
    }

    fn paid_copy(&mut self, loaded: &Loaded, copy: Self) -> Self {
        self.steps_left -= steps::to_scan(copy.board.cards.len() * (loaded.layout.stride + 1));
        copy
    }

    fn go_on(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        if self.questions.first_open().is_some() {
            (self.steps_granted, self.steps_left) = (0, 0);
            return Ok(Stop::Asked);
        }
        self.questions.clear();
        self.resume(loaded)
    }

    /// Goes through the ways to answer, depth first.
    fn can_succeed(
        &mut self,
        loaded: &Loaded,
        mut copy: Self,
        mut stop: Result<Stop, Halt>,
    ) -> bool {
        // Each with the next option to try.
        let mut forks: Vec<(Self, usize)> = Vec::new();
        let mut first_option = 0;
        for _ in 0..MAX_ANSWERS {
            self.steps_left -= copy.steps_taken();
            match stop {
                Ok(Stop::Asked) => forks.push((copy, first_option)),
                Ok(Stop::Returned(0)) | Err(_) => {}
                Ok(Stop::Returned(_) | Stop::Finished(_)) => return true,
            }
            let Some((next, question, option)) = next_fork(&mut forks) else {
                return false;
            };
            copy = self.paid_copy(loaded, next);
            let (player, offer) = (
                copy.questions.asked[question].player,
                copy.questions.offers(question)[option],
            );
            copy.questions.answer(question, offer);
            // A subset is tried in one order only.
            let is_subset = copy
                .questions
                .several_of(player)
                .is_some_and(|it| !it.is_order);
            let goes_on = is_subset && !copy.questions.asked[question].is_answered;
            first_option = if goes_on { option } else { 0 };
            stop = copy.go_on(loaded);
        }
        false
    }
}

/// A copy of the latest game that has an option left, with its question and that option.
fn next_fork(forks: &mut Vec<(Machine, usize)>) -> Option<(Machine, usize, usize)> {
    loop {
        let (machine, option) = forks.last_mut()?;
        let question = machine.questions.first_open();
        if let Some(question) = question.filter(|&it| *option < machine.questions.offers(it).len())
        {
            *option += 1;
            return Some((machine.clone(), question, *option - 1));
        }
        forks.pop();
    }
}
