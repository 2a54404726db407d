//! The side of a table that holds the game. It draws nothing.
//!
//! A [`Session`] runs one game for its participants, and a [`Review`] steps through a record. Each
//! is the other end of a table's [`Link`](evc_table::Link), and sends it only what its viewer may
//! know. A [`Keeper`] saves a game as it goes, in the [`Archive`] and in the files that were asked
//! for.

// Only the window has a start screen, and reports bugs.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod archive;
mod feed;
pub(crate) mod keeper;
pub(crate) mod lineup;
mod review;
mod session;
mod slot;
pub(crate) mod thinker;

#[cfg(feature = "window")]
pub(crate) use archive::Kept;
pub use archive::{Archive, GameFile};
pub use evc_table::Participant;
pub use keeper::Keeper;
pub use review::Review;
pub use session::Session;

/// Agents that make this many moves in a row will never give a person a turn.
pub(crate) const MAX_AGENT_MOVES: usize = 100_000;
/// After so many passes in a row that nobody was asked for, a person is asked all the same, so that
/// they can leave a game in which they have nothing to do.
pub(crate) const MAX_UNASKED_PASSES: usize = 40;
