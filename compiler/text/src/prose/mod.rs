//! What a person wrote, as words, names and sentences. It does not ask what they mean.

pub mod card_names;
mod grammar;
mod near_names;
pub mod pattern;
pub mod sentences;
pub mod tongue;
pub mod vocabulary;
mod words;

pub use words::{Text, Token, TokenKind};
