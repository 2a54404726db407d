//! Looks for games in the folders around, so that a check never takes one for another.

use std::path::{Path, PathBuf};

use evc_driver::Files;
use evc_host::{folder_of, identity};
use evc_terms::names::listed;

use super::{GameOption, Place};
use crate::failure::Failure;
use crate::files::{self, Disk, has_extension, repository_of};
use crate::output;
use crate::report::slashed;

/// The folders inside a game's own that have a meaning.
const PARTS: [&str; 4] = ["campaign", "decks", "tests", evc_driver::TRANSLATIONS];

/// A message names this many games.
const MAX_NAMED: usize = 6;

impl GameOption {
    /// For a check, which takes a built-in game only when it is named.
    pub fn intended_place(&self) -> Result<Place, Failure> {
        match &self.game {
            Some(game) => Place::of(game),
            None => Place::here_or_below()?.ok_or_else(|| {
                Failure::wrong_call(
                    "there is no game in this folder or below it; \
                     give its path, or a built-in game's name with `--game`",
                )
            }),
        }
    }
}

impl Place {
    /// Fails if there is none here, and several below.
    pub fn here_or_below() -> Result<Option<Self>, Failure> {
        if let Some(here) = Self::here() {
            return Ok(Some(here));
        }
        match &games_below(Path::new(""))[..] {
            [] => Ok(None),
            [only] => {
                let folder = slashed(only);
                output::note(&format!(
                    "there is no .evc file here, so this is the game in {folder}"
                ));
                Ok(Some(Self::Source(only.clone())))
            }
            several => Err(Failure::wrong_call(format!(
                "there is no .evc file here, but there are games in {}; name the one that you mean",
                named(several)
            ))),
        }
    }

    pub fn has_rules(&self) -> bool {
        is_game(self.path())
    }

    /// The nearest game that has the file in its folder. The search goes up no further than the
    /// current folder or the top of the repository.
    pub fn around(file: &Path) -> Option<Self> {
        let (start, here) = (identity(folder_of(file)), identity(Path::new(".")));
        let tops = [repository_of(&start), Some(here.clone())];
        let mut folder = start.as_path();
        while !is_game(folder) {
            let above = folder.parent()?;
            let is_in_reach = tops.iter().flatten().any(|top| above.starts_with(top));
            folder = (is_in_reach || is_part(folder)).then_some(above)?;
        }
        let path = folder.strip_prefix(&here).unwrap_or(folder);
        Some(Self::Source(path.to_owned()))
    }
}

/// The outermost folders that have a source, in order.
pub fn games_below(folder: &Path) -> Vec<PathBuf> {
    let sources = sources_below(folder);
    let mut games: Vec<PathBuf> = sources.iter().map(|it| folder_of(it).into()).collect();
    games.sort();
    games.dedup_by(|inner, outer| inner.starts_with(outer));
    games
}

/// In order. Hidden files, links and caches are left alone.
pub fn sources_below(folder: &Path) -> Vec<PathBuf> {
    let mut entries = Disk.list(folder).unwrap_or_default();
    entries.sort();
    let mut sources = Vec::new();
    for entry in entries {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || entry.is_symlink() {
            continue;
        }
        if !entry.is_dir() {
            sources.extend(has_extension(&entry, "evc").then_some(entry));
        } else if !entry.join("CACHEDIR.TAG").exists() {
            sources.extend(sources_below(&entry));
        }
    }
    sources
}

pub fn named(games: &[PathBuf]) -> String {
    let mut names: Vec<String> = games.iter().take(MAX_NAMED).map(|it| slashed(it)).collect();
    names.extend((games.len() > MAX_NAMED).then(|| "others".to_owned()));
    listed(&names, "and")
}

/// A folder whose sources only serve another game's has neither a `game` block nor borrowed rules.
fn is_game(folder: &Path) -> bool {
    let gives_rules = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().take(2).collect();
        match words[..] {
            ["use", "rules" | "game"] => true,
            ["game" | "use", name] => name.starts_with(['"', '“']),
            _ => false,
        }
    };
    let has_rules = |path: &PathBuf| {
        let text = || files::read(path).unwrap_or_default();
        has_extension(path, "evc") && path.is_file() && text().lines().any(gives_rules)
    };
    Disk.list(folder).unwrap_or_default().iter().any(has_rules)
}

fn is_part(folder: &Path) -> bool {
    PARTS.iter().any(|part| folder.ends_with(part))
}
