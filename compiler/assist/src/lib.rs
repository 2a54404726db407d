//! Help for whoever is typing, in plain structs that any editor can show.
//!
//! Half-typed source is normal input. [`outline`] and [`mentions`] need only the text. A game's
//! [`Vocabulary`] highlights, completes, and reads and changes a card's [`Form`]. An [`Index`] knows where each word is
//! defined and used. Ranges are bytes, and a change is a [`Splice`] that leaves all other bytes
//! alone.

mod class;
mod clues;
mod completion;
mod definitions;
mod edited;
mod entry;
mod expectation;
mod families;
mod form;
mod form_edit;
mod highlight;
mod index;
mod kinds;
mod outline;
mod references;
mod renaming;
mod sheet;
mod splice;
#[cfg(test)]
mod tests;
mod uses;
mod vocabulary;

pub use class::Class;
pub use completion::{Completion, Completions};
pub use definitions::{Category, Definition};
pub use edited::{Edited, listing_with};
pub use entry::{Entry, Example};
pub use evc_dsl::quoted;
pub use form::{Field, FieldValue, Form};
pub use index::Index;
pub use outline::{CardOutline, ItemOutline, items, outline};
pub use references::{Mention, deck_mentions, mentions, named_cards};
pub use sheet::{
    BadCell, CardSheet, Change, Import, ImportError, card_sheet, import, is_card_table,
    may_be_card_table,
};
pub use splice::Splice;
pub use uses::Use;
pub use vocabulary::Vocabulary;
