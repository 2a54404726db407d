//! Reading and writing files, and the games that are built in.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_compiler::{Asset, BUILT_IN, Files};
pub use evc_files::{decode, has_extension, read_with_form, write_with};
use include_dir::{Dir, include_dir};

use crate::failure::Failure;

static GAMES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/games");
const TOP_SET: &str = include_str!("../cards.evc");

/// The game that is used where there is no other: the set at the top of this project.
pub const DEFAULT_GAME: &str = "evil-cards";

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

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        let bytes = match path.strip_prefix(Path::new(BUILT_IN).join("games")) {
            Ok(inner) => GAMES
                .get_file(inner)
                .ok_or(io::ErrorKind::NotFound)?
                .contents()
                .to_vec(),
            Err(_) => evc_files::read_asset(path)?,
        };
        Ok(Asset::new(bytes))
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
        evc_files::list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        evc_files::identity(path)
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

pub fn read(path: &Path) -> Result<String, Failure> {
    Disk.read(path)
        .map_err(|cause| Failure::unreadable(path, cause))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    evc_files::write(path, bytes).map_err(|cause| cannot_write(path, &cause))
}

pub fn rewrite(path: &Path, text: &str) -> Result<(), Failure> {
    evc_files::rewrite(path, text).map_err(|cause| cannot_write(path, &cause))
}

/// If one of the files cannot be written, those before it are put back as they were.
pub fn rewrite_all(texts: &BTreeMap<PathBuf, String>) -> Result<(), Failure> {
    let mut done: Vec<(&Path, Vec<u8>)> = Vec::new();
    for (path, text) in texts {
        let old = evc_files::read_bytes(path).map_err(|cause| Failure::unreadable(path, cause));
        match old.and_then(|old| rewrite(path, text).map(|()| old)) {
            Ok(old) => done.push((path, old)),
            Err(failure) => {
                done.iter().try_for_each(|(path, old)| write(path, old))?;
                return Err(failure);
            }
        }
    }
    Ok(())
}

/// What to add to the complaint about a text that is no JSON. A word processor may be to blame.
pub fn json_hint(text: &str) -> &'static str {
    let bare: String = text.split('"').step_by(2).collect();
    match (
        bare.contains(['“', '”']),
        bare.contains(['\u{A0}', '\u{202F}']),
    ) {
        (true, _) => "; it has curly quotes, and JSON needs straight ones",
        (_, true) => "; it has non-breaking spaces, and JSON needs plain ones",
        _ => "",
    }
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
