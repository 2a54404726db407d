//! The card editor.
//!
//! `project` holds a game's documents, their history and what the compiler says of them, and
//! `playtest` the game that is being tried. Neither knows egui. `ui` has a file for each pane,
//! which keeps only what is needed to show it. All long work is done by a worker, so that no
//! frame waits for it. The command puts an [`Editor`] in a window.
//!
//! It serves the other crates of evc, and is no interface for other programs.

mod balance;
mod export;
mod playtest;
mod project;
mod settings;
#[cfg(test)]
mod tests;
mod ui;

use std::path::PathBuf;
use std::sync::Arc;

pub use ui::Editor;

/// The disk, with the built-in games on it.
pub type Shelf = Arc<dyn evc_driver::Files + Send + Sync>;

#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// A source file or a game's folder.
    pub game: PathBuf,
    pub shelf: Shelf,
    /// Where settings and unsaved work are kept. Without one they are not.
    pub state_folder: Option<PathBuf>,
    /// The language that faces are shown in at first.
    pub language: Option<String>,
}

impl Options {
    /// The state is kept in the data folder.
    pub fn new(game: PathBuf, shelf: Shelf) -> Self {
        Self {
            game,
            shelf,
            state_folder: evc_host::data_folder(),
            language: None,
        }
    }
}
