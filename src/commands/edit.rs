//! `evc edit`: opens the editor.

use std::path::PathBuf;

use evc_driver::Tests;

use crate::Outcome;
use crate::failure::Failure;
use crate::game::{GameOption, Place};
use crate::language::LanguageOption;

/// Write, see, playtest and print cards, in a window
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc edit\n  evc edit my-game\n  evc edit --game reapers")]
pub struct Edit {
    /// A game's folder, a source file or a built-in game
    path: Option<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    language: LanguageOption,
}

impl Edit {
    pub fn run(&self) -> Outcome {
        let place = self.game.or(self.path.as_ref())?.place()?;
        // A game that does not compile is opened all the same, since that is where it is mended.
        if self.language.language.is_some()
            && let Some(rules) = place.compile(Tests::None)?.rules()
        {
            self.language.apply(rules)?;
        }
        match place {
            Place::Source(path) => open(path, self.language.language.clone()),
            Place::Bundle(path) => Err(Failure::in_file(
                &path,
                "the editor needs a game's source: a folder or an .evc file",
            )),
        }
    }
}

#[cfg(feature = "windows")]
fn open(path: PathBuf, language: Option<String>) -> Outcome {
    let mut options = evc_editor::Options::new(path, std::sync::Arc::new(crate::files::Disk));
    options.language = language;
    crate::window::open_editor(options)?;
    Ok(crate::failure::Status::Well)
}

#[cfg(not(feature = "windows"))]
fn open(_: PathBuf, _: Option<String>) -> Outcome {
    Err(Failure::without_windows())
}
