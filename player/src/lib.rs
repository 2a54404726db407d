//! Lets people play any game.
//!
//! A [`Terminal`] shows the board and the log, and asks for moves. It gets its input and output
//! from its caller, and shows each person only their seat's view.
//!
//! This crate uses the runtime, and never the compiler.

mod board;
pub mod campaign;
mod data_folder;
mod face;
mod log;
mod style;
mod terminal;

pub use data_folder::data_folder;
pub use face::{card_details, plain_text};
pub use style::printable;
pub use terminal::{Player, Terminal};
