//! Reading and writing files, and the games that are built in.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

use evc_driver::{Asset, BUILT_IN, Files};
pub use evc_host::{decode, has_extension, write_with};
use evc_player::campaign::SAVE_HEADING;
use include_dir::{Dir, DirEntry, include_dir};
use serde_json::Value;

use crate::failure::Failure;
use crate::workbook::is_workbook;

static GAMES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/games");
/// The one folder among them that is no game.
const TEMPLATES: &str = "templates";
const TOP_SET: &str = include_str!("../cards.evc");

/// The game that is used where there is no other: the set at the top of this project.
pub const DEFAULT_GAME: &str = "evil-cards";

/// The disk, and the built-in games as if they lay on it.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        match path.strip_prefix(BUILT_IN) {
            Ok(inner) => match evc_driver::library_at(path) {
                Some(text) => Ok(text.to_owned()),
                None => decode(built_in_file(inner)?).map(|(text, _)| text),
            },
            Err(_) => evc_host::read_text(path),
        }
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        Ok(Asset::new(match path.strip_prefix(BUILT_IN) {
            Ok(inner) => built_in_file(inner)?.to_vec(),
            Err(_) => evc_host::read_asset(path)?,
        }))
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let shelf = Path::new(BUILT_IN).join("games");
        let Ok(inner) = folder.strip_prefix(&shelf) else {
            return evc_host::list(folder);
        };
        if inner == Path::new("") {
            return Some(game_folders().map(|game| shelf.join(game.path())).collect());
        }
        let entries = game_folders().find_map(|game| match game.path() == inner {
            true => Some(game.entries()),
            false => game.get_dir(inner).map(Dir::entries),
        })?;
        Some(entries.iter().map(|it| shelf.join(it.path())).collect())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        evc_host::identity(path)
    }
}

/// What `evc new` writes. There is a folder for a game of its own, one for each built-in game that
/// has its own start, and one for all the others.
pub fn template(name: &str) -> Option<&'static DirEntry<'static>> {
    GAMES.get_entry(Path::new(TEMPLATES).join(name))
}

fn game_folders() -> impl Iterator<Item = &'static Dir<'static>> {
    GAMES
        .dirs()
        .filter(|dir| dir.path() != Path::new(TEMPLATES))
}

fn built_in_file(path: &Path) -> io::Result<&'static [u8]> {
    let bytes = match path.strip_prefix("games") {
        Ok(inner) => game_folders().find_map(|game| Some(game.get_file(inner)?.contents())),
        Err(_) => (path == Path::new("cards.evc")).then_some(TOP_SET.as_bytes()),
    };
    bytes.ok_or(io::ErrorKind::NotFound.into())
}

pub fn built_in_games() -> Vec<&'static str> {
    let mut names: Vec<&str> = game_folders()
        .filter_map(|game| game.path().to_str())
        .collect();
    names.sort_unstable();
    names
}

pub fn built_in_game(name: &str) -> Option<PathBuf> {
    (built_in_games().contains(&name)).then(|| Path::new(BUILT_IN).join("games").join(name))
}

/// Absolute and without links, as far as it exists.
pub fn whole_path(path: &Path) -> PathBuf {
    let mut whole = evc_host::identity(Path::new("."));
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(whole.pop()),
            part => whole = evc_host::identity(&whole.join(part)),
        }
    }
    whole
}

/// The top of the Git repository that a folder lies in. The path must be absolute.
pub fn repository_of(folder: &Path) -> Option<PathBuf> {
    let top = folder.ancestors().find(|top| top.join(".git").exists());
    top.map(Path::to_owned)
}

pub fn read(path: &Path) -> Result<String, Failure> {
    Disk.read(path)
        .map_err(|cause| Failure::unreadable(path, cause))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    evc_host::write(path, bytes).map_err(|cause| cannot_write(path, &cause))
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

fn first_line(path: &Path) -> Option<String> {
    let mut line = String::new();
    BufReader::new(File::open(path).ok()?)
        .read_line(&mut line)
        .ok()?;
    Some(line)
}

pub fn holds_a_bundle(path: &Path) -> bool {
    path.is_file() && first_line(path).is_some_and(|line| evc_bytecode::is_bundle(&line))
}

/// Refuses to write a result over what a person wrote or played, or plays with.
pub fn refuse_own_work(path: &Path) -> Result<(), Failure> {
    // The field `table` says who played.
    let is_saved = |line: &str| {
        let line = line.trim_start_matches('\u{FEFF}');
        let record: Value = serde_json::from_str(line).unwrap_or_default();
        let is_played = record.get("bundle").or(record.get("table")).is_some();
        line.starts_with(SAVE_HEADING) || (is_played && record.get("steps").is_some())
    };
    if !path.is_file() {
        return Ok(());
    }
    let what = match path {
        _ if has_extension(path, "evc") || has_extension(path, "deck") => "a source",
        _ if has_extension(path, "po") => "a translation",
        _ if is_workbook(path) => "a workbook",
        _ => match first_line(path) {
            Some(line) if evc_bytecode::is_bundle(&line) => "a bundle",
            Some(line) if is_saved(&line) => "a saved game",
            _ => return Ok(()),
        },
    };
    let problem = format!("this is {what}, and would be overwritten");
    Err(Failure::in_file(path, problem))
}
