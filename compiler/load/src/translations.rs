//! Finds the translators' files of a game.

use std::path::{Path, PathBuf};

use crate::{Files, listed, read_inside};

/// The folder in a game's own that has a PO file for each language.
pub const TRANSLATIONS: &str = "translations";

#[derive(Clone, PartialEq)]
pub struct TranslationFile {
    pub path: PathBuf,
    /// Or why it cannot be read.
    pub text: Result<String, String>,
}

impl TranslationFile {
    /// `compiled` is the game's folder, or one of its files.
    pub fn all(files: &dyn Files, compiled: &Path) -> Vec<Self> {
        let game = match files.list(compiled) {
            Some(_) => compiled,
            None => compiled.parent().unwrap_or(compiled),
        };
        let read = |path: PathBuf| Self {
            text: read_inside(files, game, &path).map_err(|cause| cause.to_string()),
            path,
        };
        let paths = listed(files, &game.join(TRANSLATIONS), "po");
        paths.into_iter().map(read).collect()
    }

    /// The code of its language, as it is written in its name.
    pub fn language(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }
}
