//! Plays card games that `evc build` has compiled. It never sees source text, and does no I/O.
//!
//! [`Rules`] loads a bundle. A [`Setup`] seats [`Deck`]s, and starts [`Game`]s. A game lists the
//! options of its pending [`Decision`] and applies one, until it has an [`Ending`]. Each
//! [`Viewer`] gets a [`View`] and [`Event`]s without what it may not know, and an [`Agent`] gets no
//! more than that. An [`Engine`] offers all this and more as JSON.
//!
//! ```no_run
//! use evc_runtime::{Agent, Greedy, Rules, Seed, Setup};
//!
//! let rules = Rules::from_bundle(&std::fs::read_to_string("game.evb")?)?;
//! let setup = Setup::new(&rules, vec![rules.deck("bees")?, rules.deck("clowns")?])?;
//! let (mut game, mut agent) = (setup.start(Seed(1)), Greedy::new(Seed(2)));
//! while let Some(decision) = game.decision() {
//!     game.apply(decision.seat(), agent.choose(decision.into()))?;
//! }
//! println!("{:?}", game.ending());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What is documented here keeps working in later releases. The crates behind it are internal, and
//! change freely: that is why its types wrap theirs.

#![deny(missing_docs)]

mod agent;
mod engine;
mod game;
mod rules;

pub use agent::{Agent, Greedy, Seat};
pub use engine::Engine;
pub use evc_bytecode::BundleError;
pub use evc_vm::{
    CardFact, CardView, Choice, Ending, Fault, Generator, Move, MoveError, Seed, SetupError, Side,
    View, Viewer,
};
pub use game::{Decision, Event, Game, Setup};
pub use rules::{Deck, Rules};
