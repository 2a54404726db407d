//! A gettext PO file, with all that a translator or a tool may have put in it.
//!
//! It is read here because a diagnostic needs the place of each entry, and an update must keep the
//! previous and the obsolete ones. No crate for PO files gives all three without touching the disk.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

pub use self::read::PoError;

const FUZZY: &str = "fuzzy";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PoFile {
    pub(crate) header: Option<Entry>,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// The translator's.
    pub comments: Vec<String>,
    /// Ours, for the translator.
    pub notes: Vec<String>,
    pub references: Vec<String>,
    pub flags: Vec<String>,
    /// What a fuzzy entry was translated from.
    pub previous: Original,
    pub original: Original,
    /// Only an entry with a plural has several, and that is none of ours.
    pub translations: Vec<String>,
    pub is_obsolete: bool,
    pub place: Place,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Original {
    pub context: Option<String>,
    pub id: Option<String>,
    pub plural: Option<String>,
}

/// The bytes of its `msgstr`. Entries that say the same are equal wherever they stand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place(pub Range<usize>);

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Entry {
    pub fn english(&self) -> &str {
        self.original.id.as_deref().unwrap_or_default()
    }

    pub fn translation(&self) -> &str {
        self.translations.first().map_or("", String::as_str)
    }

    pub fn is_translated(&self) -> bool {
        self.translations.iter().any(|it| !it.trim().is_empty())
    }

    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == FUZZY)
    }

    /// One that is fuzzy already still goes back to the English that it was translated from.
    pub fn mark_fuzzy(&mut self) {
        if !self.is_fuzzy() || self.previous.id.is_none() {
            self.previous = self.original.clone();
        }
        if !self.is_fuzzy() {
            self.flags.insert(0, FUZZY.to_owned());
        }
    }
}
