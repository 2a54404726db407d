//! Checks card text.
//!
//! [`Text`] reads a text through its markup. Each check in the [`registry`] is given a [`Subject`]
//! and gives [`Finding`]s, whose ranges lie in the text. The [`Linter`] turns those into
//! diagnostics at the very words in the source.
//!
//! The checks know English, but no game: its words come from its `style` block.
#![allow(dead_code)]

mod card_names;
mod finding;
mod linter;
mod markup;
mod mismatch;
mod placement;
mod registry;
mod subject;
mod words;

pub(crate) use finding::Finding;
pub(crate) use linter::Linter;
pub(crate) use subject::Subject;
#[allow(unused_imports)]
pub(crate) use words::{Text, Token, TokenKind};
