//! The table, which is one seat's client.
//!
//! It has a game's rules, and never a game. All that it shows has come as a [`Message`] over a
//! [`Link`], already without what its viewer may not know, and all that it does is a [`Request`].
//! A [`Client`] keeps what it has been sent and paces it, and `window` draws that with egui.
//!
//! It does no I/O. It serves the other crates of evc, and is no interface for other programs.
// Only the window shows a game.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod client;
mod message;
mod participant;
#[cfg(feature = "window")]
pub mod window;

pub use client::{Client, Speed};
pub use message::{Link, Message, Progress, Request, Seating, Status};
pub use participant::{Participant, Strength};
