//! The disk. Text is read however it was saved, a file is replaced whole or not at all
//! ([`write_with`]), and one that was read is replaced only if nobody else has changed it
//! ([`Snapshot`]).

mod places;
mod snapshot;
mod writing;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

pub use self::places::{Scratch, current_folder, data_folder, downloads_folder, typed_path};
pub use self::snapshot::{Snapshot, changed_meanwhile, is_changed_meanwhile, replace_all};
pub use self::writing::{Lock, make_folder, remove, write, write_with};
use crate::{Time, decode};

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

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// It changes when a file or a folder does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub modified: Time,
    size: u64,
}

/// None if there is nothing at the path.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    let since_epoch = metadata.modified().ok()?.duration_since(UNIX_EPOCH);
    Some(Stamp {
        modified: Time(since_epoch.unwrap_or_default()),
        size: metadata.len(),
    })
}
