//! The virtual machine.
//!
//! Loading a verified program gives a [`Loaded`] one. When it is first played, its functions are
//! optimised and lowered to [`op::Op`]s, which are never stored. A [`Machine`] runs them on a
//! [`Board`] until a question is put or the game ends. Nothing here knows any game, and nothing
//! here does I/O.

mod board;
mod budget;
mod calls;
mod chance;
mod dispatch;
mod fuse;
mod hook_index;
mod hooks;
mod key;
mod listeners;
mod lists;
mod loaded;
mod lower;
mod melds;
mod memory;
mod op;
mod optimise;
mod progress;
mod questions;
mod rare;
mod reacted;
mod route;
mod run;
mod several;
mod sieve;
mod state;
mod steps;
mod surroundings;
mod teams;
mod trace;
mod trial;

pub use evc_bytecode::MAX_CARDS;

pub(crate) use board::Board;
pub(crate) use chance::Tape;
pub(crate) use key::mix;
pub(crate) use loaded::{Loaded, Pile, seat_bit, seats_in};
pub use melds::MAX_MELDED;
pub(crate) use memory::{Claim, Slip};
pub(crate) use questions::{Offer, Question, Questions};
pub(crate) use state::{Halt, Machine, Stop};
pub(crate) use teams::Verdict;
pub(crate) use trace::{Adjustment, Datum, Entry, Happening, Sighting};

/// The work that one move may set off. A step is one simple operation, or one card of a list.
pub const STEP_BUDGET: i64 = 200_000_000;
/// How many verbs and reactions may be under way, one within the other.
pub const MAX_DEPTH: usize = 20_000;
