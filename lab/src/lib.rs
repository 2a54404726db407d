//! Plays many games, and says how they went.
//!
//! A [`Simulation`] plays its games on any number of threads, or a [`Shard`] of them, and gives a
//! [`Summary`]. Each game's seed comes from its number, so neither changes the result.
//!
//! This crate uses the runtime, and never the compiler.

mod agents;
mod shard;
mod simulation;
mod summary;
mod workers;

pub use agents::AgentKind;
pub use shard::Shard;
pub use simulation::{MAX_MOVES, Simulation};
pub use summary::{FaultyGame, MergeError, Summary};
