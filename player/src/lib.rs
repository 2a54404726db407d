//! Lets people play any game.
//!
//! [`dealer`] runs and keeps a game, and sends one seat's share of it to a table, which is the crate
//! `evc-table`. `window` puts that table among the start screen and the [`campaign`]'s screens. A
//! [`Terminal`] plays without a display, with the input and output of its caller.
//!
//! This crate uses the runtime, and never the compiler.
//!
//! It serves the other crates of evc, and is no interface for other programs.

pub mod campaign;
pub mod dealer;
mod terminal;
#[cfg(feature = "window")]
pub mod window;

use evc_vm::Seed;

pub use terminal::face::{card_details, plain_text};
pub use terminal::style::printable;
pub use terminal::{Player, Terminal};

/// Another one each time.
pub fn fresh_seed() -> Seed {
    Seed(evc_host::fresh_seed())
}
