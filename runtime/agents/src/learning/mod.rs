//! An agent that learns any game by playing against itself.
//!
//! The VM gives each decision as [features](evc_vm::features). A *policy* is the weights of a small
//! [network] over them, and a [`Training`] finds those by actor-critic. Only exactly rounded
//! arithmetic is used, and work is shared out in a fixed way, so every machine learns the same.

mod episode;
mod gradient;
mod network;
mod player;
mod scale;
mod tables;
mod training;

pub use self::player::Learned;
pub use self::training::{Crew, Job, Training};
