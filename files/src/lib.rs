//! The disk, as the command, the editor and the player use it. Text is read however it was saved
//! ([`read_with_form`]), and a file is replaced whole or not at all ([`write_with`]).
//!
//! It serves the other crates of evc, and is no interface for other programs.

#![doc(hidden)]

mod encoding;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

pub use encoding::{Form, decode};

const MAX_FILE_SIZE: u64 = 1 << 30;
const MAX_ASSET_SIZE: u64 = 64 << 20;

pub fn read_with_form(path: &Path) -> io::Result<(String, Form)> {
    decode(&read_bytes(path)?)
}

/// Leaves each line end as it was saved, and so does the form.
pub fn read_exactly(path: &Path) -> io::Result<(String, Form)> {
    encoding::decode_exactly(&read_bytes(path)?)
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

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// Gives a text file another text, in the form in which it was saved.
pub fn rewrite(path: &Path, text: &str) -> io::Result<()> {
    let old = read_bytes(path)?;
    write(path, &decode(&old)?.1.encode_over(&old, text))
}

/// The old file stays whole until the new one is, and keeps its permissions.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let target = identity(path);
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
