//! A game at the table, without any drawing.
//!
//! A [`Session`] runs one game for its [`Participant`]s: it lets the AI think on another thread,
//! knows whose eyes are on the screen, and offers that person their options. Its projector shows
//! each move event by event, and writes the log. A [`Keeper`] saves the game as it goes, in the
//! [`Archive`] and in the files that were asked for.

// Only the window shows a game.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod archive;
pub(crate) mod beat;
pub(crate) mod counters;
pub(crate) mod journal;
pub(crate) mod keeper;
pub(crate) mod lineup;
pub(crate) mod offers;
mod participant;
pub(crate) mod plan;
pub(crate) mod preferences;
pub(crate) mod projector;
pub(crate) mod reasons;
pub(crate) mod review;
pub(crate) mod session;
mod slot;
mod thinker;

#[cfg(feature = "window")]
pub(crate) use archive::Kept;
pub use archive::{Archive, GameFile};
pub use keeper::Keeper;
pub use participant::Participant;
pub(crate) use participant::{Names, Strength};
pub use session::Session;
