//! All that passes between a table and whoever holds its game.

use evc_vm::Viewer;
use evc_vm::stage::{Explanation, Question, Reel, Results, Still, Subject};
use serde::{Deserialize, Serialize};

use crate::participant::Participant;

/// The way to a game, in this process or another. Each direction keeps its order, and never waits.
pub trait Link {
    fn send(&mut self, request: Request);

    /// What has come since the last time.
    fn receive(&mut self) -> Vec<Message>;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// It replaces all that the table shows, and comes first of all.
    Cut { seating: Seating, still: Still },
    /// `is_own` if it was made at this table.
    Move { reel: Reel, is_own: bool },
    /// It holds once all before it has been shown.
    Status(Status),
    /// With a whole answer, as [`Request::Choose`] takes it.
    Hint { question: u64, options: Vec<usize> },
    /// Of each of its values that anything has changed.
    Explained(Subject, Vec<Explanation>),
    /// Only while a record is watched.
    Progress(Progress),
}

/// One that is not the sender's to make, or comes too late, is passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// All up to the last status has been shown, so an agent may move.
    Ready,
    /// One option, or all the picks of a question that takes several.
    Choose {
        question: u64,
        options: Vec<usize>,
    },
    TakeBack {
        question: u64,
    },
    Hint {
        question: u64,
    },
    Explain(Subject),
    /// The person who is to decide has the screen now.
    SitDown,
    /// In a record: the next move.
    Step,
    /// In a record: after so many moves.
    GoTo(usize),
    /// In a record: through other eyes.
    LookAs(Viewer),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub participants: Vec<Participant>,
    pub viewer: Viewer,
    /// The seat that is nearest on the screen.
    pub near_seat: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// For what, the viewer is not told.
    #[default]
    Waiting,
    /// Somebody else is.
    Deciding {
        seat: usize,
        prompt: String,
    },
    /// The screen is to be passed to this seat's person.
    HandingOver(usize),
    /// Questions are numbered as this table is asked them.
    Asking {
        number: u64,
        question: Question,
        can_take_back: bool,
    },
    Over(Results),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The set-up is move 0.
    pub shown: usize,
    pub moves: usize,
    /// What goes wrong in the last of them.
    pub problem: Option<String>,
}
