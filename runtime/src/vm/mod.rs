//! The virtual machine.
//!
//! Loading a verified program builds its [`Tables`]. When it is first played, its functions are
//! optimised and lowered to [`op::Op`]s, which are never stored. A [`Machine`] runs them on a
//! [`Board`] until a question is put or the game ends. Nothing here knows any game, and nothing
//! here does I/O.

mod board;
mod budget;
mod calls;
mod dispatch;
mod fuse;
mod hook_table;
mod hooks;
mod key;
mod listeners;
mod lists;
mod lower;
mod machine;
mod op;
mod optimise;
mod progress;
mod questions;
mod rare;
mod reacted;
mod route;
mod run;
mod sieve;
mod steps;
mod tables;
mod trace;

pub(crate) use board::Board;
pub(crate) use key::{KeyMap, KeySet, mix};
pub(crate) use machine::{Halt, Machine, Stop};
pub(crate) use questions::{Offer, Question};
pub(crate) use tables::{Tables, seat_bit};
pub(crate) use trace::{Adjustment, Datum, Entry, Happening, Sighting};

/// The work that one move may set off. A step is one simple operation, or one card of a list.
pub const STEP_BUDGET: i64 = 200_000_000;
/// How many verbs and reactions may be under way, one within the other.
pub const MAX_DEPTH: usize = 20_000;
/// The most cards in one game, those that have left it included.
pub const MAX_CARDS: usize = 20_000;
