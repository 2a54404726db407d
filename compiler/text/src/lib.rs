//! The sentences of a game.
//!
//! The typed tree of a card is [written](write) as a [plan], in the [voice] of its rules, and that
//! is [set] in English. No code looks inside a sentence that was set here.

mod describe;
pub mod plan;
pub mod set;
pub mod voice;
pub mod write;

pub use describe::{Texts, describe_card, reminders};
