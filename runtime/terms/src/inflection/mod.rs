//! The forms of an English word. No other part of `evc` has rules of its own for them.

mod matching;
mod nouns;
mod numbers;
mod verbs;

pub use matching::*;
pub use nouns::*;
pub use numbers::*;
pub use verbs::*;
