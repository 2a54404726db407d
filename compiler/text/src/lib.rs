//! The sentences of a game.
//!
//! The typed tree of a card is [written](mod@write) as a [plan], in the [voice] of its rules, and
//! that is [set] in English. No code looks inside a sentence that was set here.
//!
//! A person's English goes the other way: its [prose] is [read] as a [gist]. A plan has a gist too,
//! which is its [summary], and a mismatch is a difference between the two.

mod describe;
pub mod gist;
mod house;
pub mod plan;
pub mod prose;
pub mod reach;
pub mod read;
pub mod set;
pub mod summary;
pub mod voice;
pub mod write;

pub use describe::{Texts, ability_text, describe_card, live_text, reminders, target_prompt};
pub use house::House;
pub use voice::Voice;
