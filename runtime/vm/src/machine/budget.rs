//! Runs the machine for as long as its budget lasts, and finds the cards that have used it up.
//!
//! Counting exactly would slow every game. So a move begins with a *quick* run, which charges a
//! loop for all of its body, skipped or not, and nothing for the cards that a moving one shifts.
//! It may use only a small share of the budget. The few moves that need more go on in the *exact*
//! run, which is also the one that keeps a trace.

use std::collections::HashSet;

use super::{Entry, Halt, Happening, Loaded, Machine, STEP_BUDGET, Stop};

/// The share of the budget for the quick run, and again for finding the culprits, as a shift.
const SMALL_SHARE: u32 = 6;
/// The quick run gets its share so many steps at a time, while the game has only so many cards.
const QUICK_STEPS: i64 = 10_000;
const FEW_CARDS: usize = 1000;
/// The budget of a search's games, once one of them has run away.
const SHORT_BUDGET: i64 = 100_000;
/// A move with more events than this is told no further. Those of a runaway would fill the memory.
const MAX_EVENTS: usize = 100_000;
/// How often they are counted.
const STEPS_BETWEEN_COUNTS: i64 = 1_000_000;

/// What a runaway game does while it is watched.
#[derive(Clone, Debug)]
pub(super) struct Suspects {
    /// Of the cards that react.
    pub designs: Vec<u32>,
    /// The fewest functions that were under way. The last of those holds the loop.
    pub depth: usize,
}

impl Machine {
    /// Goes on from where it stopped, with a fresh budget.
    #[inline]
    pub fn resume(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        if self.trace.is_some() {
            return self.resume_with_trace(loaded);
        }
        (self.steps_granted, self.steps_left) = (QUICK_STEPS, QUICK_STEPS);
        match self.run_quickly(loaded) {
            Err(Halt::OutOfSteps) => self.run_long_move(loaded),
            stop => stop,
        }
    }

    /// Inlined, it would have each caller's crate compile the interpreter again.
    #[inline(never)]
    fn run_quickly(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        self.run::<false>(loaded)
    }

    #[cold]
    #[inline(never)]
    fn run_long_move(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        while self.board.cards.len() <= FEW_CARDS && self.steps_granted < self.budget >> SMALL_SHARE
        {
            self.steps_granted += QUICK_STEPS;
            self.steps_left += QUICK_STEPS;
            let stop = self.run_quickly(loaded);
            if stop != Err(Halt::OutOfSteps) {
                return stop;
            }
        }
        self.run_to_end_of_budget(loaded)
    }

    /// Since it last went on. The quick run counts too many.
    pub fn steps_taken(&self) -> i64 {
        self.steps_granted - self.steps_left
    }

    /// The budget for a search's next game. It would meet the same endless loop a thousand times.
    pub fn budget_from_now_on(&self) -> i64 {
        match self.has_run_away {
            true => SHORT_BUDGET,
            false => self.budget,
        }
    }

    /// Runs for so many more steps, if the budget has them.
    fn run_exactly(&mut self, loaded: &Loaded, steps: i64) -> Result<Stop, Halt> {
        let steps = steps.min(self.budget - self.steps_granted);
        self.steps_granted += steps;
        self.steps_left += steps;
        self.run::<true>(loaded)
    }

    #[cold]
    fn run_to_end_of_budget(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        let trace = self.trace.take();
        let stop = self.run_exactly(loaded, STEP_BUDGET);
        self.trace = trace;
        stop
    }

    #[cold]
    fn resume_with_trace(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        (self.steps_granted, self.steps_left) = (0, 0);
        let mut events = 0;
        while events < MAX_EVENTS {
            let earlier = self.trace.as_ref().map_or(0, Vec::len);
            let stop = self.run_exactly(loaded, STEPS_BETWEEN_COUNTS);
            if stop != Err(Halt::OutOfSteps) || self.steps_granted == self.budget {
                return stop;
            }
            events += condense(self.trace.get_or_insert_default(), earlier);
        }
        self.note_for_rules(Happening::Omitted);
        let turn = self.board.progress.turn;
        let stop = self.run_to_end_of_budget(loaded);
        let progress = self.board.progress;
        if let Ok(Stop::Finished(verdict)) = stop {
            self.note_for_rules(Happening::Finished(verdict));
        } else if progress.turn != turn {
            let (player, round) = (progress.active, progress.round);
            self.note_for_rules(Happening::TurnBegan { player, round });
        }
        stop
    }

    fn note_for_rules(&mut self, happening: Happening) {
        let entry = self.board.entry(happening, 0, Default::default());
        self.trace.get_or_insert_default().push(entry);
    }

    /// The designs of the cards that are to blame for a halt.
    pub fn culprits(&mut self, loaded: &Loaded, halt: &Halt) -> Vec<u32> {
        let bases = self.frames.iter().skip(1).map(|frame| frame.caller.base);
        let mut acting: Vec<u32> = (bases.chain([self.place.base]))
            .filter_map(|base| self.registers.get(base))
            .map(|&card| self.board.cards[card as usize].doer())
            .collect();
        let mut looping = None;
        if *halt == Halt::OutOfSteps {
            self.has_run_away = true;
            let Suspects { designs, depth } = self.watch(loaded);
            looping = depth.checked_sub(1).and_then(|at| acting.get(at).copied());
            acting.extend(designs);
        }
        acting.retain(|&design| design != 0);
        acting.sort_unstable();
        // A card that only began the loop is there once, and those in it many times.
        let is_in_loop = |run: &&[u32]| run.len() > 2 || Some(run[0]) == looping;
        let runs = acting.chunk_by(|a, b| a == b);
        let repeated: Vec<u32> = runs.filter(is_in_loop).map(|run| run[0]).collect();
        acting.dedup();
        if repeated.is_empty() {
            acting
        } else {
            repeated
        }
    }

    fn watch(&mut self, loaded: &Loaded) -> Suspects {
        let (trace, steps_left) = (self.trace.take(), self.steps_left);
        self.suspects = Some(Suspects {
            designs: Vec::new(),
            depth: self.frames.len(),
        });
        self.steps_left = self.budget >> SMALL_SHARE;
        // However this ends, the game is faulty already.
        let _ = self.run::<true>(loaded);
        (self.trace, self.steps_left) = (trace, steps_left);
        self.suspects.take().expect("they were being noted")
    }
}

/// Keeps one mark of each modifier among the entries from `start` on, and gives their size.
fn condense(trace: &mut Vec<Entry>, start: usize) -> usize {
    let mut entries = trace.split_off(start.min(trace.len()));
    let mut modifiers = HashSet::new();
    entries.retain(|entry| match entry.happening {
        Happening::Reacted {
            handler,
            adjustment: Some(_),
            ..
        } => modifiers.insert(handler),
        _ => true,
    });
    let size = entries.iter().map(|entry| entry.happening.size()).sum();
    trace.append(&mut entries);
    size
}
