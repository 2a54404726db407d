//! Saves one game, wherever it is to be kept.

use std::path::{Path, PathBuf};

use evc_runtime::{Event, EventKind, Game, Recording, Viewer};

use super::archive::{self, to_line};
use super::{Archive, Participant};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Keeper {
    /// The game's file in an [`Archive`].
    pub archived: Option<PathBuf>,
    /// For the record alone.
    pub record: Option<PathBuf>,
    /// For the record with its bundle.
    pub save: Option<PathBuf>,
}

impl Keeper {
    /// Gives the game a file in the archive once somebody has moved. A game that is saved somewhere
    /// else gets one only when it is over, so that it cannot be resumed in two places.
    pub fn enter(&mut self, archive: &Archive, game: &Game, is_saved_elsewhere: bool) {
        let is_move = |event: Event| matches!(event.kind, EventKind::Chose { .. });
        let has_begun = || game.events(Viewer::Referee).any(is_move);
        let is_ours = !is_saved_elsewhere && self.save.is_none();
        if self.archived.is_none() && (game.ending().is_some() || (is_ours && has_begun())) {
            self.archived = Some(archive.new_path());
        }
    }

    /// Writes the files that were asked for. The error names the one that cannot be written.
    pub fn write_files(&self, recording: &Recording, who: &[Participant]) -> Result<(), String> {
        if let Some(path) = &self.record {
            write(path, &to_line(recording.record(), recording, who, None))?;
        }
        self.save.iter().try_for_each(|path| {
            write(
                path,
                &to_line(&recording.saved_game(), recording, who, None),
            )
        })
    }

    /// The error names the file.
    pub fn archive(&self, recording: &Recording, who: &[Participant]) -> Result<(), String> {
        self.archived.iter().try_for_each(|path| {
            archive::keep(path, recording, who).map_err(|cause| unwritable(path, &cause))
        })
    }
}

/// A saved game with the player's words in it, which needs no other file.
pub(crate) fn write_report(
    path: &Path,
    recording: &Recording,
    who: &[Participant],
    words: &str,
) -> Result<(), String> {
    write(
        path,
        &to_line(&recording.saved_game(), recording, who, Some(words)),
    )
}

fn write(path: &Path, line: &str) -> Result<(), String> {
    evc_files::write(path, line.as_bytes()).map_err(|cause| unwritable(path, &cause))
}

fn unwritable(path: &Path, cause: &std::io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}
