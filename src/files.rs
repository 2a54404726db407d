//! Reading and writing files, and the games that are built in.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use evc_compiler::{BUILT_IN, Files};
use include_dir::{Dir, include_dir};

use crate::encoding::{Form, decode};
use crate::failure::Failure;

static GAMES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/games");
const TOP_SET: &str = include_str!("../cards.evc");

/// The game that is used where there is no other: the set at the top of this project.
pub const DEFAULT_GAME: &str = "evil-cards";

const MAX_FILE_SIZE: u64 = 1 << 30;

/// The disk, and the built-in games as if they lay on it.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        let Ok(inner) = path.strip_prefix(BUILT_IN) else {
            return read_with_form(path).map(|(text, _)| text);
        };
        let bytes = match inner.strip_prefix("games") {
            Ok(inner) => GAMES.get_file(inner).map(|file| file.contents()),
            Err(_) => (inner == Path::new("cards.evc")).then_some(TOP_SET.as_bytes()),
        };
        decode(bytes.ok_or(io::ErrorKind::NotFound)?).map(|(text, _)| text)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let shelf = Path::new(BUILT_IN).join("games");
        if let Ok(inner) = folder.strip_prefix(&shelf) {
            let found = if inner == Path::new("") {
                &GAMES
            } else {
                GAMES.get_dir(inner)?
            };
            return Some(
                found
                    .entries()
                    .iter()
                    .map(|entry| shelf.join(entry.path()))
                    .collect(),
            );
        }
        let entries = fs::read_dir(if folder == Path::new("") {
            Path::new(".")
        } else {
            folder
        });
        Some(
            entries
                .ok()?
                .flatten()
                .map(|entry| folder.join(entry.file_name()))
                .collect(),
        )
    }

    fn identity(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }
}

pub fn built_in_games() -> Vec<&'static str> {
    let mut names: Vec<&str> = GAMES
        .dirs()
        .filter_map(|game| game.path().to_str())
        .collect();
    names.sort_unstable();
    names
}

pub fn built_in_game(name: &str) -> Option<PathBuf> {
    (built_in_games().contains(&name)).then(|| Path::new(BUILT_IN).join("games").join(name))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn read_with_form(path: &Path) -> io::Result<(String, Form)> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_SIZE + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(io::Error::other("it is larger than 1 GB"));
    }
    decode(&bytes)
}

pub fn read(path: &Path) -> Result<String, Failure> {
    Disk.read(path)
        .map_err(|cause| Failure::unreadable(path, cause))
}

/// The old file stays whole until the new one is, and keeps its permissions.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let target = Disk.identity(path);
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device cannot be replaced.
        return fill(&mut File::options().write(true).open(&target)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = target.parent().filter(|folder| *folder != Path::new(""));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let new = (builder.tempfile_in(folder.unwrap_or(Path::new("."))))
        .map_err(|cause| io::Error::from(cause.kind()))?;
    let mut writer = BufWriter::new(new.as_file());
    let filled = fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&target)
        .map(|_| filled)
        .map_err(|failure| failure.error)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_with(path, |file| file.write_all(bytes)).map_err(|cause| cannot_write(path, &cause))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
    Failure::wrong_call(format!("cannot write {}: {cause}", path.display()))
}

/// Refuses to write a result over something that a person wrote.
pub fn refuse_source(path: &Path) -> Result<(), Failure> {
    if path.exists() && (has_extension(path, "evc") || has_extension(path, "deck")) {
        return Err(Failure::in_file(
            path,
            "this is a source, and would be overwritten",
        ));
    }
    Ok(())
}
