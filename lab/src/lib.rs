//! Plays many games, and says how they went.
//!
//! A [`Simulation`] plays its games on any number of threads, or a [`Shard`] of them, and gives a
//! [`Summary`]. Each game's seed comes from its number, so neither changes the result. A
//! [`Sweep`] plays every combination of the set-ups that the rules declare.
//!
//! This crate uses the runtime, and never the compiler.

mod shard;
mod simulation;
mod summary;
mod sweep;
mod table;
mod workers;

pub use shard::Shard;
pub use simulation::Simulation;
pub use summary::{FaultyGame, MergeError, Summary};
pub use sweep::{CardTotals, Cell, GroupTotals, Sink, Sweep};
pub use table::MAX_MOVES;
