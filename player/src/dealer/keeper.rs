//! Saves one game, wherever it is to be kept.

use std::io;
use std::path::{Path, PathBuf};

use evc_host::{Snapshot, folder_of, is_changed_meanwhile};
use evc_vm::{Event, EventKind, Game, Record, Recording, Viewer};

use super::archive::{self, to_line};
use super::slot::Slot;
use super::{Archive, GameFile, Participant};

#[derive(Clone, Debug, Default)]
pub struct Keeper {
    /// The game's file in an [`Archive`].
    archived: Option<Slot>,
    /// For the record alone.
    record: Option<Slot>,
    /// For the record with its bundle.
    save: Option<Slot>,
}

impl Keeper {
    /// For a game that goes on from its file in an [`Archive`].
    pub(crate) fn of_archived(file: &GameFile, resumed: &Recording) -> Self {
        Self {
            archived: Slot::of(file, resumed),
            ..Self::default()
        }
    }

    /// Saves the game where it was resumed from. Other games in that file stay as they are.
    pub fn save_back_to(&mut self, file: &GameFile, resumed: &Recording) {
        self.save = Slot::of(file, resumed);
    }

    /// If the file holds other games, it gives the path of a copy of it. The error names the file.
    pub fn save_in(&mut self, path: &Path, game: &Recording) -> Result<Option<PathBuf>, String> {
        claim(&mut self.save, path, &game.saved_game())
    }

    /// As [`save_in`](Self::save_in), for the record alone.
    pub fn record_in(&mut self, path: &Path, game: &Recording) -> Result<Option<PathBuf>, String> {
        claim(&mut self.record, path, game.record())
    }

    /// Gives the game a file in the archive once somebody has moved. A game that is saved somewhere
    /// else gets one only when it is over, so that it cannot be resumed in two places.
    pub fn enter(&mut self, archive: &Archive, game: &Game, is_saved_elsewhere: bool) {
        let is_move = |event: Event| matches!(event.kind, EventKind::Chose { .. });
        let has_begun = || game.events(Viewer::Referee).any(is_move);
        let is_ours = !is_saved_elsewhere && self.save.is_none();
        if self.archived.is_none() && (game.ending().is_some() || (is_ours && has_begun())) {
            self.archived = Some(slot_in_archive(archive.folder()));
        }
    }

    /// Writes the files that were asked for. The error names the one that cannot be written.
    pub fn write_files(&mut self, game: &Recording, who: &[Participant]) -> Result<(), String> {
        let recorded = (self.record.as_mut()).map(|slot| write(slot, game.record(), game, who));
        let saved = (self.save.as_mut()).map(|slot| write(slot, &game.saved_game(), game, who));
        saved.into_iter().chain(recorded).collect()
    }

    /// A game that is resumed in two windows becomes two games. The error names the file.
    pub fn archive(&mut self, game: &Recording, who: &[Participant]) -> Result<(), String> {
        let Some(slot) = &mut self.archived else {
            return Ok(());
        };
        let mut written = archive::keep_rules(slot.path(), game)
            .and_then(|()| slot.write(game.record(), game, who));
        if written.as_ref().is_err_and(is_changed_meanwhile) {
            *slot = slot_in_archive(folder_of(slot.path()));
            written = slot.write(game.record(), game, who);
        }
        written.map_err(|cause| unwritable(slot.path(), &cause))
    }
}

fn slot_in_archive(folder: &Path) -> Slot {
    Slot::in_new_file(Snapshot::absent(&archive::new_path(folder)))
}

fn claim(slot: &mut Option<Slot>, path: &Path, first: &Record) -> Result<Option<PathBuf>, String> {
    let (claimed, copy) = Slot::claim(path, first).map_err(|cause| unwritable(path, &cause))?;
    *slot = Some(claimed);
    Ok(copy)
}

/// If another program has changed the file, both games are kept, and the error says where.
fn write(
    slot: &mut Slot,
    record: &Record,
    game: &Recording,
    who: &[Participant],
) -> Result<(), String> {
    match slot.write(record, game, who) {
        Err(cause) if is_changed_meanwhile(&cause) => {
            let problem = unwritable(slot.path(), &cause);
            slot.move_aside();
            (slot.write(record, game, who)).map_err(|cause| unwritable(slot.path(), &cause))?;
            let path = slot.path().display();
            Err(format!("{problem}; this game is now in {path}"))
        }
        written => written.map_err(|cause| unwritable(slot.path(), &cause)),
    }
}

/// A saved game with the player's words in it, which needs no other file.
pub(crate) fn write_report(
    path: &Path,
    recording: &Recording,
    who: &[Participant],
    words: &str,
) -> Result<(), String> {
    let line = to_line(&recording.saved_game(), recording, who, Some(words));
    evc_host::write(path, line.as_bytes()).map_err(|cause| unwritable(path, &cause))
}

fn unwritable(path: &Path, cause: &io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}
