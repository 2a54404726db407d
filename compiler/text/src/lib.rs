//! The sentences of a game.
//!
//! The typed tree of a card is [written](mod@write) as a [plan], in the [voice] of its rules, and
//! that is [set] in English. No code looks inside a sentence that was set here.
//!
//! A person's English is [prose]. The `evc-read` crate reads that in full. What it cannot follow is
//! [skim]med for its [gist], which is compared with the [summary] of a plan.

mod describe;
pub mod gist;
mod house;
pub mod plan;
pub mod prose;
pub mod reach;
pub mod set;
pub mod skim;
pub mod summary;
pub mod voice;
pub mod write;

pub use describe::{Texts, ability_text, describe_card, live_text, reminders, target_prompt};
pub use house::House;
pub use voice::Voice;
