//! A running game: its board, and the functions that are under way.

use super::calls::Frame;
use super::hooks::Reaction;
use super::lower::Code;
use super::questions::Questions;
use super::{Board, Entry, Happening, STEP_BUDGET, Tables};
use crate::bytecode::FunctionId;
use crate::chance::Chance;

/// Why the machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Asked,
    /// With the winner, or 0.
    Finished(u8),
    /// The function that was called from outside gave this.
    Returned(i64),
}

/// Why the machine cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfSteps,
    TooDeep,
    TooManyCards,
    /// The script does not fit what the game needs.
    Chance(String),
}

/// Where the running function is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub pc: usize,
    /// Its first register.
    pub base: usize,
    /// The first register and the first list that it does not use.
    pub register_top: usize,
    pub list_top: usize,
}

#[derive(Debug)]
pub(crate) struct Machine {
    pub board: Board,
    pub questions: Questions,
    pub chance: Chance,
    pub trace: Option<Vec<Entry>>,
    pub(super) registers: Vec<i64>,
    pub(super) frames: Vec<Frame>,
    /// The handlers that have yet to be called, the next one last.
    pub(super) reactions: Vec<Reaction>,
    pub(super) place: Place,
    /// It was started with a trace. Its places are in that code, even once the trace is dropped.
    pub(super) runs_traceable_code: bool,
    pub(super) steps_left: i64,
    /// The designs that have reacted since the step budget ran out.
    pub(super) suspects: Option<Vec<u32>>,
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            questions: self.questions.clone(),
            chance: self.chance.clone(),
            trace: self.trace.clone(),
            registers: self.registers.clone(),
            frames: self.frames.clone(),
            reactions: self.reactions.clone(),
            suspects: self.suspects.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, other: &Self) {
        self.board.clone_from(&other.board);
        self.questions.clone_from(&other.questions);
        self.chance.clone_from(&other.chance);
        self.trace.clone_from(&other.trace);
        // The registers above these are written before they are read.
        let used = other.place.register_top;
        if self.registers.len() < other.registers.len() {
            self.registers.resize(other.registers.len(), 0);
        }
        self.registers[..used].copy_from_slice(&other.registers[..used]);
        self.frames.clone_from(&other.frames);
        self.reactions.clone_from(&other.reactions);
        self.suspects.clone_from(&other.suspects);
        self.place = other.place;
        self.runs_traceable_code = other.runs_traceable_code;
        self.steps_left = other.steps_left;
    }
}

/// The steps for which a runaway game goes on, to find the cards that keep it going.
const STEPS_TO_FIND_SUSPECTS: i64 = 100_000;

/// The steps of one move that leave events, each of which is a step too. Those of a runaway game
/// would fill the memory.
const TRACED_STEPS: i64 = 100_000;

impl Machine {
    pub fn new(tables: &Tables, board: Board) -> Self {
        let mut machine = Self {
            board,
            questions: Questions::default(),
            chance: Chance::new(0),
            trace: None,
            registers: Vec::new(),
            frames: Vec::new(),
            reactions: Vec::new(),
            place: Place::default(),
            runs_traceable_code: false,
            steps_left: STEP_BUDGET,
            suspects: None,
        };
        machine.unwind(tables);
        machine
    }

    #[inline]
    pub(super) fn code<'a>(&self, tables: &'a Tables) -> &'a Code {
        tables.code(self.runs_traceable_code)
    }

    /// Drops whatever is under way, and keeps the board.
    pub fn unwind(&mut self, tables: &Tables) {
        self.frames.clear();
        self.reactions.clear();
        self.questions.clear();
        self.place = Place {
            list_top: tables.piles.len(),
            ..Place::default()
        };
    }

    /// Runs a function on top of whatever is under way. The arguments are of its types.
    pub fn call(
        &mut self,
        tables: &Tables,
        function: FunctionId,
        arguments: &[i64],
    ) -> Result<Stop, Halt> {
        self.steps_left = STEP_BUDGET;
        self.call_from_outside(tables, function, arguments)?;
        self.resume(tables)
    }

    /// Goes on from where it stopped, with a fresh budget. Inlined, it would have each caller's
    /// crate compile the interpreter again.
    #[inline(never)]
    pub fn resume(&mut self, tables: &Tables) -> Result<Stop, Halt> {
        if self.trace.is_some() {
            return self.resume_with_trace(tables);
        }
        self.steps_left = STEP_BUDGET;
        self.run::<false>(tables)
    }

    #[cold]
    fn resume_with_trace(&mut self, tables: &Tables) -> Result<Stop, Halt> {
        self.steps_left = TRACED_STEPS;
        let early = self.run::<true>(tables);
        if early != Err(Halt::OutOfSteps) {
            return early;
        }
        self.steps_left += STEP_BUDGET - TRACED_STEPS;
        let trace = self.trace.take();
        let stop = self.run::<false>(tables);
        self.trace = trace;
        if let Ok(Stop::Finished(winner)) = stop {
            self.note(tables, Happening::Finished(winner));
        }
        stop
    }

    /// The designs of the cards that are to blame for a halt.
    pub fn culprits(&mut self, tables: &Tables, halt: &Halt) -> Vec<u32> {
        let bases = self.frames.iter().skip(1).map(|frame| frame.caller.base);
        let mut acting: Vec<u32> = (bases.chain([self.place.base]))
            .filter_map(|base| self.registers.get(base))
            .map(|&card| self.board.cards[card as usize].design)
            .collect();
        if *halt == Halt::OutOfSteps {
            self.suspects = Some(Vec::new());
            self.steps_left = STEPS_TO_FIND_SUSPECTS;
            // However this ends, the game is faulty already.
            let _ = self.run::<false>(tables);
            acting.extend(self.suspects.take().unwrap_or_default());
        }
        acting.retain(|&design| design != 0);
        acting.sort_unstable();
        // A card that only began the loop is there once, and those in it many times.
        let repeated: Vec<u32> = (acting.chunk_by(|a, b| a == b))
            .filter(|run| run.len() > 2)
            .map(|run| run[0])
            .collect();
        acting.dedup();
        if repeated.is_empty() {
            acting
        } else {
            repeated
        }
    }
}
