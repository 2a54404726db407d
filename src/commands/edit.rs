//! `evc edit`: opens the editor.

use std::path::PathBuf;

use crate::Outcome;
use crate::failure::Failure;
use crate::game::{GameOption, Place};

/// Write, see, playtest and print cards, in a window
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc edit\n  evc edit my-game\n  evc edit --game reapers")]
pub struct Edit {
    /// A game's folder, a source file or a built-in game
    path: Option<PathBuf>,

    #[command(flatten)]
    game: GameOption,
}

impl Edit {
    pub fn run(&self) -> Outcome {
        match self.game.or(self.path.as_ref())?.place()? {
            Place::Source(path) => open(path),
            Place::Bundle(path) => Err(Failure::in_file(
                &path,
                "the editor needs a game's source: a folder or an .evc file",
            )),
        }
    }
}

#[cfg(feature = "windows")]
fn open(path: PathBuf) -> Outcome {
    let options = evc_editor::Options::new(path, std::sync::Arc::new(crate::files::Disk));
    crate::window::open_editor(options)?;
    Ok(crate::failure::Status::Well)
}

#[cfg(not(feature = "windows"))]
fn open(_: PathBuf) -> Outcome {
    Err(Failure::without_windows())
}
