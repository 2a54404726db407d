//! Checks card text.
//!
//! [`Text`](evc_text::prose::Text) reads a text through its markup. Each rule in the [`registry`] is given a [`Subject`]
//! and gives [`Finding`]s, whose ranges lie in the text. The [`Linter`](linter::Linter) runs those
//! that their [`levels`] switch on, and a [`placement`] turns the findings into diagnostics at the
//! very words in a source ([`cards`]) or in a table ([`rows`]).
//!
//! The checks know English, but no game: its words come from its `style` block.

mod cards;
mod finding;
mod levels;
mod linter;
mod manual;
mod mismatch;
mod options;
mod placement;
mod proof;
mod registry;
mod rows;
mod rules;
pub mod spreadsheet;
mod subject;
mod tag_uses;

pub use finding::Finding;
pub use levels::{Levels, misspelt};
pub use linter::Linter;
pub use manual::{Page, pages};
pub use mismatch::idle_synonyms;
pub use options::LintOptions;
pub use proof::Proof;
pub use rows::TextTable;
pub use subject::Subject;
