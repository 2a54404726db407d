//! Help for whoever is typing, in plain structs that any editor can show.
//!
//! Half-typed source is normal input. [`outline`] and [`mentions`] need only the text. An
//! [`Analysis`] compiles a game around its broken cards, and its [`Vocabulary`] highlights,
//! completes, and reads and changes a card's [`Form`]. Ranges are bytes, and a change is a
//! [`Splice`] that leaves all other bytes alone.

mod analysis;
mod completion;
mod form;
mod form_edit;
mod highlight;
mod lexer;
mod outline;
mod references;
mod splice;
mod stand_ins;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use analysis::{Analysis, TestOutcome, analyse};
pub use completion::{Completion, Completions};
pub use form::{Field, FieldValue, Form};
pub use highlight::Class;
pub use lexer::quoted;
pub use outline::{CardOutline, outline};
pub use references::{Mention, deck_mentions, mentions};
pub use splice::Splice;
pub use vocabulary::Vocabulary;
