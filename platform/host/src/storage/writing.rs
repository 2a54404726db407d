//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::identity;
use crate::folder_of;

/// For a result that owes nothing to what the file held. All else goes through a
/// [`Snapshot`](crate::Snapshot).
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// The old file stays whole until the new one is, and keeps its permissions.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let (staged, filled) = Staged::new(path, fill)?;
    staged.put_in_place().map(|()| filled)
}

/// With all the folders above it.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// A file that is not there is no error.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// A claim that lasts until it is dropped or the program ends, however it ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// None if somebody else has it, or its file cannot be made.
    pub fn take(path: &Path) -> Option<Self> {
        let file = File::create(path).ok()?;
        file.try_lock().ok().map(|()| Self { _file: file })
    }
}

/// A whole file beside the one that it is to replace.
pub(crate) struct Staged {
    target: PathBuf,
    /// None for a pipe or a device, which cannot be replaced and has been written to.
    new: Option<NamedTempFile>,
}

impl Staged {
    pub fn new<T>(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<(Self, T)> {
        let target = identity(path);
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let filled = fill(&mut File::options().write(true).open(&target)?)?;
            return Ok((Self { target, new: None }, filled));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        let builder = &mut tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let new = (builder.tempfile_in(folder_of(&target)))
            .map_err(|cause| io::Error::from(cause.kind()))?;
        let mut writer = BufWriter::new(new.as_file());
        let filled = fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        new.as_file().sync_all()?;
        let new = Some(new);
        Ok((Self { target, new }, filled))
    }

    pub fn put_in_place(self) -> io::Result<()> {
        match self.new.map(|new| new.persist(&self.target)) {
            Some(Err(failure)) => Err(failure.error),
            _ => Ok(()),
        }
    }
}
