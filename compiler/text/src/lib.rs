//! The sentences of a game.

mod describe;

pub use describe::{Slots, describe_cards, reminders};
