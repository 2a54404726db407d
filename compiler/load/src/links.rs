//! A link in a game from a stranger may lead to any file, whose lines a message would then show.

use std::io;
use std::path::Path;

use crate::{Files, has_extension};

/// Of a path whose name lies in the folder: whether the file does too.
pub fn stays_inside(files: &dyn Files, folder: &Path, path: &Path) -> bool {
    let real = files.identity(path);
    real == path || real.starts_with(files.identity(&folder.join(".")))
}

/// For a file that is read only because it lies in the folder.
pub fn read_inside(files: &dyn Files, folder: &Path, path: &Path) -> io::Result<String> {
    match stays_inside(files, folder, path) {
        true => files.read(path),
        false => Err(leads_out()),
    }
}

pub fn leads_out() -> io::Error {
    io::Error::other("a link leads from it out of the game's folder")
}

/// For a file that `use` names, which may lie anywhere.
pub fn require_source(files: &dyn Files, path: &Path) -> io::Result<()> {
    match has_extension(&files.identity(path), "evc") {
        true => Ok(()),
        false => Err(io::Error::other(
            "it is a link to a file that is no .evc file",
        )),
    }
}
