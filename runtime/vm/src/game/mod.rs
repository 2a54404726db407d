//! A game, as a value.

mod decision;
mod ending;
mod fault;
mod live_text;
pub(crate) mod menu;
mod position;
mod random_decks;
mod setup;
mod several;
mod view;

use evc_bytecode::{AttributeId, Entry, FunctionId, Holder, SourceLine};

pub(crate) use self::decision::quoted_list;
pub use self::decision::{Choice, Decision};
pub use self::ending::Ending;
pub use self::fault::Fault;
pub use self::setup::{Setup, SetupError};
pub use self::several::{NumberRange, Several};
pub use self::view::{CardFact, CardView, Side, View, Viewer};
use crate::machine::{Datum, Halt, Happening, Machine, Stop};
use crate::{Generator, Rules, Seed};

/// A move that was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[deny(missing_docs)]
pub enum MoveError {
    /// The game has an ending.
    #[error("the game is over")]
    GameOver,
    /// This seat is not asked.
    #[error("seat {0} has nothing to decide")]
    OutOfTurn(usize),
    /// The index is too high.
    #[error("there is no option {option}: there are {count}")]
    NoSuchOption {
        /// The one that was asked for.
        option: usize,
        /// How many there are.
        count: usize,
    },
}

/// A game that waits for a decision, perhaps in the middle of an effect, or has ended. The same
/// seed and moves always give the same game. [`Clone::clone_from`] allocates nothing.
#[derive(Debug)]
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) machine: Machine,
    pub(crate) ending: Option<Ending>,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            machine: self.machine.clone(),
            ending: self.ending.clone(),
        }
    }

    fn clone_from(&mut self, other: &Self) {
        self.adopt(&other.rules, &other.machine);
        self.ending.clone_from(&other.ending);
    }
}

impl Game {
    pub(crate) fn idle(rules: Rules, machine: Machine) -> Self {
        Self {
            rules,
            machine,
            ending: None,
        }
    }

    /// A copy that has no events and keeps none, so it costs the same however long the game is.
    pub fn without_events(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            machine: self.machine.without_trace(),
            ending: self.ending.clone(),
        }
    }

    /// About how much work the last move took, as [`STEP_BUDGET`](crate::STEP_BUDGET) counts it.
    pub fn steps_of_last_move(&self) -> i64 {
        self.machine.steps_taken()
    }

    fn adopt(&mut self, rules: &Rules, machine: &Machine) {
        // Threads would fight over the count of handles.
        if !self.rules.is(rules) {
            self.rules = rules.clone();
        }
        self.machine.clone_from(machine);
    }

    /// Becomes what [`Setup::start`] would give, in the memory that it already has.
    pub fn restart(&mut self, setup: &Setup, seed: Seed) {
        let keeps_trails = self.machine.board.memory.keeps_trails();
        match setup.random_decks.is_some() {
            true => self.adopt(&setup.rules, &setup.for_game(seed).machine),
            false => self.adopt(&setup.rules, &setup.machine),
        }
        if !keeps_trails {
            self.stop_trailing_cards();
        }
        self.ending = None;
        self.machine.chance.generator = Generator::new(seed);
        self.play_from(setup.entry);
    }

    /// Saves the work of noting where hidden cards can have gone, also after a restart. The game
    /// plays the same, but a sample of it may put a hidden card where it cannot be.
    pub fn stop_trailing_cards(&mut self) {
        self.machine.board.memory.trails.clear();
    }

    pub(crate) fn play_from(&mut self, entry: Entry) {
        let loaded = self.rules.loaded();
        let active = self.machine.board.progress.active.into();
        let stop = (self.machine).call(loaded, loaded.program.main, &[0, active, entry.value()]);
        self.settle(stop);
        self.end_if_idle();
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn seats(&self) -> usize {
        self.machine.board.progress.seats.into()
    }

    /// From 1, or 0 during the set-up.
    pub fn round(&self) -> u32 {
        self.machine.board.progress.round
    }

    /// The seat whose turn it is, which need not be the one that decides.
    pub fn active_seat(&self) -> usize {
        usize::from(self.machine.board.progress.active) - 1
    }

    #[inline]
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The pending decision. Where several seats decide at once, it is the first that is open.
    #[inline]
    pub fn decision(&self) -> Option<Decision<'_>> {
        let question = self.machine.questions.first_open()?;
        Some(Decision::new(self, question))
    }

    pub fn decision_of(&self, seat: usize) -> Option<Decision<'_>> {
        let question = self.open_question_of(seat)?;
        Some(Decision::new(self, question))
    }

    #[inline]
    fn open_question_of(&self, seat: usize) -> Option<usize> {
        (self.machine.questions.asked.iter())
            .position(|question| !question.is_answered && usize::from(question.player) - 1 == seat)
    }

    /// Takes one option of a seat's decision, and plays on to the next decision or the end.
    #[inline]
    pub fn apply(&mut self, seat: usize, option: usize) -> Result<(), MoveError> {
        self.answer(seat, option)?;
        self.end_if_idle();
        Ok(())
    }

    #[inline]
    pub(crate) fn answer(&mut self, seat: usize, option: usize) -> Result<(), MoveError> {
        let Some(question) = self.open_question_of(seat) else {
            return Err(match self.ending {
                Some(_) => MoveError::GameOver,
                None => MoveError::OutOfTurn(seat),
            });
        };
        let offers = self.machine.questions.offers(question);
        let count = offers.len();
        let &offer = (offers.get(option)).ok_or(MoveError::NoSuchOption { option, count })?;
        self.machine.questions.answer(question, offer);
        let moves = &mut self.machine.board.progress.moves;
        *moves = moves.saturating_add(1);
        if self.machine.trace.is_some() {
            self.trace_answer(question, offer);
        }
        let questions = &self.machine.questions;
        if !questions.are_simultaneous() {
            if questions.asked[question].is_answered {
                self.go_on();
            }
        } else if questions.first_open().is_none() {
            self.go_on_with_picks();
        }
        Ok(())
    }

    #[inline(always)]
    fn go_on(&mut self) {
        self.machine.questions.clear();
        let stop = self.machine.resume(self.rules.loaded());
        self.settle(stop);
    }

    /// Cards that were picked at the same time leave their hands as if at the same time.
    #[cold]
    fn go_on_with_picks(&mut self) {
        let (labels, board) = (&self.rules.program().labels, &mut self.machine.board);
        let cards = (self.machine.questions.simultaneous_answers())
            .filter(|offer| labels[offer.label.index()].value == Some(evc_bytecode::Sort::Card));
        board
            .memory
            .picked
            .cards
            .extend(cards.map(|offer| offer.value as usize));
        board.memory.picked.clock = board.progress.clock;
        self.go_on();
        self.machine.board.memory.picked.cards.clear();
    }

    #[cold]
    fn trace_answer(&mut self, question: usize, offer: crate::machine::Offer) {
        let question = self.machine.questions.asked[question];
        let depth = self.machine.present_line(self.rules.loaded(), 0).2;
        let board = &self.machine.board;
        let sort = self.rules.program().labels[offer.label.index()].value;
        let mut value = sort.map(|sort| board.datum(sort, offer.value));
        // Those who know what a hand holds still cannot see which of its cards is picked.
        if let Some(Datum::Card(card)) = &mut value
            && let pile = &self.rules.loaded().piles[card.pile]
            && pile.is_private
            && pile.holder == question.player
        {
            card.known &= pile.viewers;
        }
        let happening = Happening::Chose {
            player: question.player,
            prompt: question.prompt,
            label: offer.label,
            value,
        };
        let entry = board.entry(happening, question.cause as usize, SourceLine(0, 0, depth));
        self.machine.trace.get_or_insert_default().push(entry);
    }

    #[inline]
    pub(crate) fn settle(&mut self, stop: Result<Stop, Halt>) {
        match stop {
            Ok(Stop::Asked) if self.machine.questions.has_sealed() => self.give_sealed_answers(),
            Ok(Stop::Asked) if self.machine.is_insisting() => {
                self.machine.drop_dead_ends(self.rules.loaded())
            }
            Ok(Stop::Asked | Stop::Returned(_)) => {}
            Ok(Stop::Finished(verdict)) => self.finish(verdict),
            Err(halt) => {
                let fault = Fault::new(&self.rules, &mut self.machine, halt);
                self.end(Ending::Faulty(fault));
            }
        }
    }

    /// Plays on for as long as the questions are those that were answered in a secret turn.
    #[cold]
    fn give_sealed_answers(&mut self) {
        while self.machine.questions.answer_as_sealed() {
            if self.machine.questions.first_open().is_none() {
                self.machine.questions.clear();
                match self.machine.resume(self.rules.loaded()) {
                    Ok(Stop::Asked) => {}
                    stop => return self.settle(stop),
                }
            }
        }
    }

    /// A main function that returns has nothing left to ask.
    #[inline]
    fn end_if_idle(&mut self) {
        if self.ending.is_none() && self.machine.questions.first_open().is_none() {
            self.end(Ending::Drawn);
        }
    }

    #[cold]
    fn end(&mut self, ending: Ending) {
        self.machine.unwind(self.rules.loaded());
        self.ending = Some(ending);
    }

    /// Seat by seat, the values of [`Rules::shown_numbers`].
    pub fn shown_numbers(&mut self) -> Vec<i64> {
        let ids: Vec<AttributeId> = self.rules.shown_number_ids().collect();
        let cells = (1..=self.seats()).flat_map(|player| ids.iter().map(move |&id| (id, player)));
        cells.map(|(id, player)| self.current(id, player)).collect()
    }

    /// Runs a function that changes nothing. If it does not return, the game ends.
    pub(crate) fn evaluate(&mut self, function: FunctionId, arguments: &[i64]) -> i64 {
        let trace = self.machine.trace.take();
        let stop = self.machine.call(self.rules.loaded(), function, arguments);
        self.machine.trace = trace;
        match stop {
            Ok(Stop::Returned(value)) => return value,
            Ok(_) => self.end(Ending::Drawn),
            halted => self.settle(halted),
        }
        0
    }

    /// The value with its modifiers, or as it is stored if those never come to an end. The row is
    /// of the attribute's holder.
    pub(crate) fn current(&mut self, id: AttributeId, row: usize) -> i64 {
        let attribute = &self.rules.program().attributes[id.index()];
        let stored = self.machine.board.stored(self.rules.loaded(), id, row);
        let Some(getter) = attribute.getter else {
            return stored;
        };
        let (arguments, count) = self.getter_arguments(attribute.holder, row);
        let value = self.evaluate(getter, &arguments[..count]);
        match self.machine.steps_taken() > self.machine.budget {
            true => stored,
            false => value,
        }
    }

    /// The source, the player and, unless that is the game, the holder; and how many those are.
    pub(crate) fn getter_arguments(&self, holder: Holder, row: usize) -> ([i64; 3], usize) {
        let (board, subject) = (&self.machine.board, row as i64);
        match holder {
            Holder::Card => ([0, board.cards[row].controller.into(), subject], 3),
            Holder::Player => ([0, subject, subject], 3),
            Holder::Game => ([0, board.progress.active.into(), 0], 2),
        }
    }
}
