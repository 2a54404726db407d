//! Plays compiled card games.
//!
//! [`Rules`] loads a bundle and verifies it. A [`Setup`] seats [`Deck`]s or lays out a
//! [`Position`], and starts [`Game`]s from it. A game lists the options of its pending
//! [`Decision`] and applies one, until it has an [`Ending`]. Each seat gets a [`View`] and
//! [`Event`]s without what it may not know, and an [`Agent`] gets no more than that. A [`Record`]
//! holds a game's moves and chance, and replays them. An [`Engine`] offers all this as JSON.
//!
//! This crate never sees source text, knows no game, and does no I/O.

mod agent;
mod agent_kind;
mod bundle;
#[doc(hidden)]
pub mod bytecode;
mod card;
mod chance;
mod decision;
mod deck;
#[doc(hidden)]
pub mod deck_limits;
mod engine;
mod event;
mod expectation;
mod fault;
mod foresight;
mod game;
mod keys;
mod lookahead;
#[doc(hidden)]
pub mod markup;
mod mcts;
mod menu;
#[doc(hidden)]
pub mod names;
mod observe;
mod plan;
mod position;
mod record;
#[doc(hidden)]
pub mod referee;
mod replay;
mod rules;
mod sample;
mod saved_game;
#[doc(hidden)]
pub mod scenario;
mod setup;
#[doc(hidden)]
pub mod stage;
mod values;
mod variant;
mod view;
mod vm;

pub use agent::{Agent, Greedy, Random, Seat};
pub use agent_kind::AgentKind;
pub use bundle::{BundleError, is_bundle};
pub use bytecode::Variant;
pub use card::Card;
pub use chance::{Generator, Outcome, Seed};
pub use decision::{Choice, Decision, Move};
pub use deck::{Deck, DeckLine, DeckProblem};
pub use engine::Engine;
pub use event::{Bookmark, Event, EventKind, Whereabouts};
pub use fault::Fault;
pub use game::{Ending, Game, MoveError};
pub use lookahead::Lookahead;
pub use mcts::Mcts;
pub use plan::{Plan, PlanStep, Plans, Prospect};
pub use position::Position;
pub use record::{Checkpoint, Record, Recording};
pub use replay::Difference;
pub use rules::Rules;
pub use setup::{Setup, SetupError};
pub use view::{CardView, Side, View, Viewer};
pub use vm::{MAX_CARDS, MAX_DEPTH, STEP_BUDGET};
