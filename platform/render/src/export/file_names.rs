//! Names for files that are safe on any system, whatever a card is called.

use std::collections::{HashMap, HashSet};

use evc_terms::names;

pub(super) const BACK: &str = "card-back";
/// In characters, each of which may take four of the 255 bytes that a name can have.
const LONGEST: usize = 50;

/// Letters and digits in lower case, and single hyphens.
pub(super) fn slug(name: &str) -> String {
    let key = names::key(name).replace('\'', "");
    let words = key.split(|letter: char| !letter.is_alphanumeric());
    let joined = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let slug: String = joined.chars().take(LONGEST).collect();
    match slug.trim_end_matches('-') {
        "" => "card".to_owned(),
        slug if is_device(slug) => format!("{slug}-card"),
        slug => slug.to_owned(),
    }
}

/// Windows keeps these names for itself.
fn is_device(slug: &str) -> bool {
    let stem = slug.trim_end_matches(char::is_numeric);
    matches!(slug, "con" | "prn" | "aux" | "nul") || (matches!(stem, "com" | "lpt") && stem != slug)
}

/// A different one for each name. A slug has no `--`, so a numbered one is never another's own.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, String> {
    let mut taken = HashSet::from([BACK.to_owned()]);
    let mut stems = HashMap::new();
    for (index, name) in names.enumerate() {
        let stem = slug(name);
        match taken.insert(stem.clone()) {
            true => stems.insert(name, stem),
            false => stems.insert(name, format!("{stem}--{}", index + 1)),
        };
    }
    stems
}
