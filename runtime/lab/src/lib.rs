//! Plays many games, and says how they went.
//!
//! A [`Simulation`] plays one match-up, and a [`Sweep`] every combination of the set-ups that the
//! rules declare. A [`Balance`] measures what each card does for the chance of winning, or what an
//! edit changed; [`measure_card`] does so for one card. An [`Optimizer`] searches for the strongest
//! deck. A [`Challenge`] measures the [`Odds`] against a campaign's opponent.
//!
//! [`Workers`] play the games on any number of threads, and a machine may play just a [`Shard`].
//! Each game's seed comes from its number and all totals are whole numbers, so neither changes the
//! result. A run whose games keep failing gives up, at the same game on any number of threads.
//!
//! This crate uses the runtime, and never the compiler.

mod balance;
mod decks;
mod faults;
mod merge;
mod move_limit;
mod odds;
mod optimize;
mod outcome;
mod patience;
mod runner;
mod shard;
mod sheet;
mod simulation;
mod spread;
mod stats;
mod summary;
mod sweep;
mod sweep_summary;
mod teams;
mod workers;

pub use balance::{
    Balance, BalanceOptions, CardFigures, Changes, GameLength, Matchup, Measurements, Method,
    Report, SilentAbility, measure_card,
};
pub use faults::FaultyGame;
pub use merge::{MergeError, result_format};
pub use odds::{Challenge, Challenger, Odds};
pub use optimize::{BestDeck, Copies, OptimizeOptions, Optimizer, Rival};
pub use outcome::{Outcomes, SharedWins};
pub use shard::Shard;
pub use sheet::{Cell, Sheet, Sink};
pub use simulation::Simulation;
pub use spread::Spread;
pub use stats::{Effect, Rate};
pub use summary::{Summary, TeamTotals};
pub use sweep::Sweep;
pub use sweep_summary::{CardTotals, GroupTotals, SweepSummary};
pub use teams::seating;
pub use workers::Workers;
