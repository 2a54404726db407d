//! Lets people play any game.
//!
//! [`table`] runs and keeps a game, and `window` draws it with egui. A [`Terminal`] plays without
//! a display, with the input and output of its caller. Both show each person only their seat's view.
//!
//! This crate uses the runtime, and never the compiler.
//!
//! It serves the other crates of evc, and is no interface for other programs.

#![doc(hidden)]

mod board;
pub mod campaign;
mod face;
mod log;
mod origins;
mod style;
pub mod table;
mod terminal;
mod typed;
#[cfg(feature = "window")]
pub mod window;

use evc_runtime::Seed;

pub use face::{card_details, plain_text};
pub use style::printable;
pub use terminal::{Player, Terminal};

/// Agents that make this many moves in a row will never give a person a turn.
const MAX_AGENT_MOVES: usize = 100_000;

/// Another one each time.
pub fn fresh_seed() -> Seed {
    Seed(evc_host::fresh_seed())
}
