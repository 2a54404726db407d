//! Finds and parses the files of a game. It reads only what [`Files`] hands it, and knows no
//! vocabulary.

mod assets;
mod files;
mod format;
mod libraries;
mod links;
mod loaded;
mod loader;
mod parses;
mod role;
mod shared;
pub mod stored;
mod translations;

pub use evc_looks::Asset;

pub use assets::Assets;
pub use files::{BUILT_IN, Files, has_extension, listed, normalise};
pub use format::format;
pub use libraries::library_at;
pub use links::read_inside;
pub use loaded::{DeckFile, Item, Loaded};
pub use loader::{Tests, load};
pub use parses::Parses;
pub use role::{is_test, overrides, variant_name};
pub use shared::Shared;
pub use translations::{TRANSLATIONS, TranslationFile};
