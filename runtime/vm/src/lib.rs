//! Plays compiled card games.
//!
//! [`Rules`] loads a bundle and verifies it. A [`Setup`] seats [`Deck`]s or lays out a
//! [`Position`], and starts [`Game`]s from it. A game lists the options of its pending
//! [`Decision`] and applies one, until it has an [`Ending`]. Each seat gets a [`View`] and
//! [`Event`]s without what it may not know, and a [`Dealer`] makes games that fit them. A [`Record`]
//! holds a game's moves and chance, and replays them.
//!
//! The modules are layers, each of which knows only those before it: `machine`, `rules`, `game`,
//! and then all that watches a game. This crate never sees source text, knows no game, and does
//! no I/O.

pub mod deck_limits;
pub mod deck_maker;
mod event;
pub mod features;
mod follower;
mod foresight;
mod game;
mod machine;
mod observe;
mod random;
mod record;
pub mod referee;
mod rules;
mod sample;
pub mod scenario;
pub mod stage;
pub mod weights;

pub use evc_notation::{Move, Outcome, Position};
pub use event::{Bookmark, Event, EventKind, Whereabouts};
pub use follower::Follower;
pub use game::{
    CardFact, CardView, Choice, Decision, Ending, Fault, Game, MoveError, NumberRange, Setup,
    SetupError, Several, Side, View, Viewer,
};
pub use machine::{MAX_CARDS, MAX_DEPTH, STEP_BUDGET};
pub use random::{Generator, Seed};
pub use record::{Checkpoint, Difference, Record, Recording};
pub use rules::{Card, Deck, DeckLine, DeckProblem, Proofreader, Rules};
pub use sample::Dealer;
