//! A game in other languages, each kept in a gettext PO file.
//!
//! The game gives its [`Messages`]. They [`update`] a translator's [`PoFile`], and with that file
//! they [`compile`] to the translation that a bundle carries. An entry that is missing, stale or
//! wrong is left out of it, so the English shows.
//!
//! No rule of English is applied to a translation, and no word of one is written here.

mod compile;
mod fit;
mod language;
mod messages;
mod numbers;
mod po;
mod update;
mod verdict;

pub use compile::{Compiled, Progress, compile};
pub use language::Language;
pub use messages::Messages;
pub use po::{PoError, PoFile};
pub use update::update;
