//! Reads a person's English as the card that it describes.
//!
//! A [`Reader`] has a `grammar`: the English of card games, which the files in `english/` hold, and
//! the game's own `vocabulary`. Each rule says what source its words stand for. The `words` of a
//! text are parsed into a `chart` of all their readings, and the likeliest `senses` are made into
//! `source`. A `trial` compiles each as the card, which settles most of what English leaves open.
//!
//! What comes of that is a typed tree like any other. So one reader serves to [suggest](Reader::suggest) a card's
//! source, to fill a [draft], to [mend] plain words that are typed as source, and to [compare] a
//! text with a card.

mod chart;
pub mod compare;
mod doubts;
pub mod draft;
mod grammar;
pub mod mend;
mod reader;
mod sense;
mod senses;
pub mod set;
mod setting;
mod source;
mod suggest;
mod synonyms;
mod tokens;
mod trial;
mod vocabulary;
mod words;

pub use reader::{LazyReader, Reader, Reading, Unread, WithSlots};
pub use setting::Setting;
pub use source::on_one_line;
