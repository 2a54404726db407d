//! The guard of every rewrite: a file is replaced only while it still holds what was read from it.
//!
//! Our own programs take turns to compare and replace, so of two that began from the same bytes
//! only one succeeds. Any other program can slip in only between those two steps.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::writing::Staged;
use super::{identity, read_bytes, write};
use crate::{Form, decode, folder_of};

/// A turn takes a moment, so whoever holds one for this long is stuck.
const PATIENCE: Duration = Duration::from_secs(10);

/// A file as it was last read or written.
#[derive(Clone, Debug)]
pub struct Snapshot {
    path: PathBuf,
    /// None where there was no file.
    bytes: Option<Arc<[u8]>>,
}

#[derive(Debug, thiserror::Error)]
#[error("another program has changed it meanwhile, so it is left as it is")]
struct Changed;

/// The error for a file that is no longer as it was read.
pub fn changed_meanwhile() -> io::Error {
    io::Error::other(Changed)
}

pub fn is_changed_meanwhile(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<Changed>())
}

impl Snapshot {
    /// Fails if there is no such file.
    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            bytes: Some(read_bytes(path)?.into()),
        })
    }

    /// Of a file that need not exist yet. A pipe or a device holds nothing.
    pub fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(found) if found.is_file() => Self::read(path),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause),
            _ => Ok(Self::absent(path)),
        }
    }

    /// For a file that is to be made, and must not replace any other.
    pub fn absent(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            bytes: None,
        }
    }

    /// For a new file beside this one, such as `NAME.earlier-1`.
    pub fn free_beside(&self, label: &str) -> Self {
        let paths = (1..).map(|number| {
            let mut name = OsString::from(&self.path);
            name.push(format!(".{label}-{number}"));
            PathBuf::from(name)
        });
        let mut free = paths.filter(|path| path.symlink_metadata().is_err());
        Self::absent(&free.next().unwrap_or_default())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or_default()
    }

    pub fn decode(&self) -> io::Result<(String, Form)> {
        decode(self.bytes())
    }

    /// For a file that is better made again than missed, once somebody has deleted it.
    pub fn forget_if_gone(&mut self) {
        if !self.path.exists() {
            self.bytes = None;
        }
    }

    /// Writes these bytes to a new file [beside](Self::free_beside) their own, and gives its path.
    pub fn keep_copy(&self, label: &str) -> io::Result<PathBuf> {
        let mut copy = self.free_beside(label);
        copy.replace(self.bytes())?;
        Ok(copy.path)
    }

    /// Gives a text file another text, in the form in which it was saved.
    pub fn rewrite(&mut self, text: &str) -> io::Result<()> {
        self.replace(&self.decode()?.1.encode(text))
    }

    pub fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        replace_all(&[(self, bytes)]).map_err(|(_, cause)| cause)?;
        self.bytes = self.path.is_file().then(|| bytes.into());
        Ok(())
    }

    pub fn require_unchanged(&self) -> io::Result<()> {
        match Self::of(&self.path)?.bytes == self.bytes {
            true => Ok(()),
            false => Err(changed_meanwhile()),
        }
    }

    fn put_back(&self) -> io::Result<()> {
        match &self.bytes {
            Some(bytes) => write(&self.path, bytes),
            None => fs::remove_file(&self.path),
        }
    }
}

/// Replaces all the files or none. The error comes with the path that is to blame.
pub fn replace_all(changes: &[(&Snapshot, &[u8])]) -> Result<(), (PathBuf, io::Error)> {
    let mut staged = Vec::new();
    for (old, bytes) in changes {
        let new = Staged::new(&old.path, |file| file.write_all(bytes));
        staged.push(new.map_err(|cause| (old.path.clone(), cause))?.0);
    }
    // They are taken in order, so that two programs never wait for each other.
    let locks: BTreeSet<PathBuf> = changes.iter().map(|(old, _)| lock_of(&old.path)).collect();
    let mut turns = Vec::new();
    for lock in locks {
        turns.push(take_turn(&lock).map_err(|cause| (lock, cause))?);
    }
    for (old, _) in changes {
        (old.require_unchanged()).map_err(|cause| (old.path.clone(), cause))?;
    }
    for (index, new) in staged.into_iter().enumerate() {
        if let Err(cause) = new.put_in_place() {
            for (old, _) in &changes[..index] {
                old.put_back().map_err(|cause| (old.path.clone(), cause))?;
            }
            return Err((changes[index].0.path.clone(), cause));
        }
    }
    Ok(())
}

/// The file's folder, which outlasts the file. Windows cannot lock one.
fn lock_of(path: &Path) -> PathBuf {
    match cfg!(windows) {
        true => std::env::temp_dir().join("evc-rewrite.lock"),
        false => identity(folder_of(&identity(path))),
    }
}

/// The turn lasts as long as the file is open. There is none on a file system without locks.
fn take_turn(lock: &Path) -> io::Result<Option<File>> {
    let opened = match cfg!(windows) {
        true => File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(lock),
        false => File::open(lock),
    };
    let Ok(file) = opened else {
        return Ok(None);
    };
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(io::Error::other("another program keeps it locked"))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn of_writers_that_began_from_the_same_bytes_one_succeeds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shared.txt");
        for round in 0..20 {
            let (old, barrier) = (Snapshot::of(&path).unwrap(), Barrier::new(4));
            let attempt = |writer: usize| {
                let text = format!("{round} {writer}");
                barrier.wait();
                old.clone().rewrite(&text).map(|()| text).ok()
            };
            let written: Vec<String> = std::thread::scope(|scope| {
                let writers = [0, 1, 2, 3].map(|writer| scope.spawn(move || attempt(writer)));
                writers
                    .into_iter()
                    .filter_map(|it| it.join().unwrap())
                    .collect()
            });
            assert_eq!(written, [fs::read_to_string(&path).unwrap()]);
        }
        assert_eq!(crate::list(folder.path()).unwrap(), [path]);
    }

    #[test]
    fn one_file_that_has_changed_or_gone_keeps_all_from_being_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a", "b"].map(|name| {
            fs::write(folder.path().join(name), "old").unwrap();
            Snapshot::read(&folder.path().join(name)).unwrap()
        });
        let deeds: [fn(&Path) -> io::Result<()>; 2] =
            [|path| fs::write(path, "odd"), |path| fs::remove_file(path)];
        for deed in deeds {
            deed(second.path()).unwrap();
            let (path, cause) = replace_all(&[(&first, b"new"), (&second, b"new")]).unwrap_err();
            assert!(path == second.path() && is_changed_meanwhile(&cause));
            assert_eq!(fs::read(first.path()).unwrap(), b"old");
        }
    }
}
