//! Rules that many games have in common, written in the language. A game asks for them by name.

use std::path::Path;

use crate::BUILT_IN;

macro_rules! libraries {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../libraries/", $name, ".evc")))),*]
    };
}

pub const LIBRARIES: &[(&str, &str)] = libraries![
    "attachments",
    "betting",
    "poker-hands",
    "stack",
    "standard-pack",
    "tricks",
    "turns"
];

/// The source of the library that seems to lie at this path.
pub fn library_at(path: &Path) -> Option<&'static str> {
    let file = path
        .strip_prefix(Path::new(BUILT_IN).join("libraries"))
        .ok()?;
    let name = file.to_str()?.strip_suffix(".evc")?;
    let (_, text) = LIBRARIES.iter().find(|(known, _)| *known == name)?;
    Some(text)
}
