//! The disk, as the command, the editor and the player use it. Text is read however it was saved
//! ([`decode`]), a file is replaced whole or not at all ([`write_with`]), and one that was read is
//! replaced only if nobody else has changed it ([`Snapshot`]).
//!
//! It serves the other crates of evc, and is no interface for other programs.

#![doc(hidden)]

mod encoding;
mod snapshot;
mod writing;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use encoding::{Encoding, Form, decode, decode_as, decode_exactly};
pub use snapshot::{Snapshot, changed_meanwhile, is_changed_meanwhile, replace_all};
pub use writing::{write, write_with};

const MAX_FILE_SIZE: u64 = 1 << 30;
const MAX_ASSET_SIZE: u64 = 64 << 20;

pub fn read_text(path: &Path) -> io::Result<String> {
    decode(&read_bytes(path)?).map(|(text, _)| text)
}

/// A picture or a font. A pipe is refused, since opening one can wait for ever.
pub fn read_asset(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        found if !found.is_file() => Err(io::Error::other("it is not a file")),
        found if found.len() > MAX_ASSET_SIZE => Err(io::Error::other("it is larger than 64 MB")),
        _ => read_bytes(path),
    }
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_SIZE + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(io::Error::other("it is larger than 1 GB"));
    }
    Ok(bytes)
}

/// What a folder holds, each as the folder's path and a name.
pub fn list(folder: &Path) -> Option<Vec<PathBuf>> {
    let is_here = folder == Path::new("");
    let entries = fs::read_dir(if is_here { Path::new(".") } else { folder }).ok()?;
    let paths = entries
        .flatten()
        .map(|entry| folder.join(entry.file_name()));
    Some(paths.collect())
}

/// The same for every path that leads to one file.
pub fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Where games, progress, settings and unsaved work are kept: the folder that `EVC_DATA` names, or
/// else the one in which this system's programs keep data.
pub fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("EVC_DATA").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => directories::ProjectDirs::from("", "", "evc")
            .map(|folders| folders.data_local_dir().to_owned()),
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The folder that a file lies in, which for a bare name is `.`.
pub fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}
