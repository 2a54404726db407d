//! Players that are programs.
//!
//! An [`Agent`] is given a [`Seat`], which holds no more than that seat may know. [`Random`] and
//! [`Greedy`] look at the options alone. [`Lookahead`] follows the best of the turn's [`Plans`], and
//! [`Mcts`] searches a tree; both try their moves on samples. [`Learned`] plays by what a [`Training`]
//! has found. [`AgentKind`] names them all.

mod agent;
mod agent_kind;
mod key_map;
mod learning;
mod lookahead;
mod mcts;
mod plan;

pub use agent::{Agent, Greedy, Random, Seat};
pub use agent_kind::AgentKind;
pub use learning::{Crew, Job, Learned, Training};
pub use lookahead::Lookahead;
pub use mcts::Mcts;
pub use plan::{Plan, PlanStep, Plans, Prospect};
