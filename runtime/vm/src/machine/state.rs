//! A running game: its board, and the functions that are under way.

use evc_bytecode::FunctionId;

use super::Verdict;
use super::budget::Suspects;
use super::calls::Frame;
use super::chance::Chance;
use super::hooks::Reaction;
use super::lower::Code;
use super::questions::Questions;
use super::surroundings::Surroundings;
use super::{Board, Entry, Loaded, STEP_BUDGET};

/// Why the machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Asked,
    Finished(Verdict),
    /// The function that was called from outside gave this.
    Returned(i64),
}

/// Why the machine cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfSteps,
    TooDeep,
    TooManyCards,
    TooManyMelds,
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
    /// Of the first frames, as far as a trace has needed them.
    pub(super) known_surroundings: Vec<Surroundings>,
    /// The handlers that have yet to be called, the next one last.
    pub(super) reactions: Vec<Reaction>,
    pub(super) place: Place,
    /// It was started with a trace. Its places are in that code, even once the trace is dropped.
    pub(super) runs_traceable_code: bool,
    /// For each move.
    pub budget: i64,
    /// The part of the budget that this move has been given so far, and what is left of that part.
    pub(super) steps_granted: i64,
    pub(super) steps_left: i64,
    pub(super) has_run_away: bool,
    pub(super) insistence: Option<super::trial::Insistence>,
    /// How many trials it is a copy for, one within the other.
    pub(super) trials_around: u8,
    /// Only while the culprits of a runaway are being found.
    pub(super) suspects: Option<Suspects>,
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self {
            trace: self.trace.clone(),
            ..self.without_trace()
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
        self.known_surroundings.clear();
        self.reactions.clone_from(&other.reactions);
        self.place = other.place;
        self.runs_traceable_code = other.runs_traceable_code;
        self.budget = other.budget;
        self.steps_granted = other.steps_granted;
        self.steps_left = other.steps_left;
        self.has_run_away = other.has_run_away;
        self.insistence = other.insistence;
    }
}

impl Machine {
    pub fn new(loaded: &Loaded, board: Board) -> Self {
        let mut machine = Self {
            board,
            questions: Questions::default(),
            chance: Chance::new(0),
            trace: None,
            registers: Vec::new(),
            frames: Vec::new(),
            known_surroundings: Vec::new(),
            reactions: Vec::new(),
            place: Place::default(),
            runs_traceable_code: false,
            budget: STEP_BUDGET,
            steps_granted: 0,
            steps_left: 0,
            has_run_away: false,
            insistence: None,
            trials_around: 0,
            suspects: None,
        };
        machine.unwind(loaded);
        machine
    }

    #[inline]
    pub(super) fn code<'a>(&self, loaded: &'a Loaded) -> &'a Code {
        loaded.code(self.runs_traceable_code)
    }

    /// Drops whatever is under way, and keeps the board.
    pub fn unwind(&mut self, loaded: &Loaded) {
        self.frames.clear();
        self.known_surroundings.clear();
        self.reactions.clear();
        self.questions.clear();
        self.insistence = None;
        self.place = Place {
            list_top: loaded.piles.len(),
            ..Place::default()
        };
    }

    /// Runs a function on top of whatever is under way. The arguments are of its types.
    pub fn call(
        &mut self,
        loaded: &Loaded,
        function: FunctionId,
        arguments: &[i64],
    ) -> Result<Stop, Halt> {
        self.call_from_outside(loaded, function, arguments)?;
        self.resume(loaded)
    }

    /// A copy that keeps no trace from here on, and has not paid for copying the old one.
    pub fn without_trace(&self) -> Self {
        Self {
            board: self.board.clone(),
            questions: self.questions.clone(),
            chance: self.chance.clone(),
            trace: None,
            registers: self.registers.clone(),
            frames: self.frames.clone(),
            known_surroundings: Vec::new(),
            reactions: self.reactions.clone(),
            suspects: None,
            ..*self
        }
    }
}
