//! Keeps unsaved work outside the game's folder, so that it comes back after a crash.
//!
//! Each window holds the lock of one numbered slot. A slot that has work in it and whose lock is
//! free was left by a window that did not close.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use evc_assist::Splice;
use evc_host::threads::{Wake, Worker};
use evc_host::{Lock, read_bytes};
use serde::{Deserialize, Serialize};

use super::Project;

const VERSION: u32 = 1;
const SLOTS: usize = 200;
/// The least time between two writes while the designer keeps typing.
const PAUSE: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
struct Work<Text> {
    version: u32,
    root: PathBuf,
    files: Vec<Unsaved<Text>>,
}

#[derive(Serialize, Deserialize)]
struct Unsaved<Text> {
    path: PathBuf,
    text: Text,
    /// What the disk held, which shows whether that has changed since.
    saved: Option<Text>,
}

pub struct Recovery {
    /// None once the work has been given up, after which nothing more is written.
    file: Arc<Mutex<Option<PathBuf>>>,
    writer: Worker<Work<Arc<String>>, String>,
    _lock: Lock,
}

impl Recovery {
    /// Also gives the work that was left for this game, if any was.
    fn claim(folder: &Path, root: &Path, wake: &Wake) -> io::Result<(Self, Vec<Unsaved<String>>)> {
        evc_host::make_folder(folder)?;
        let left = slots(folder).find_map(|file| {
            let work: Work<String> = serde_json::from_slice(&read_bytes(&file).ok()?).ok()?;
            let is_ours = work.version == VERSION && work.root == root;
            Some((is_ours.then(|| lock(&file))??, file, work.files))
        });
        let empty = || {
            let mut free = slots(folder).filter(|file| !evc_host::exists(file));
            free.find_map(|file| Some((lock(&file)?, file, Vec::new())))
        };
        let found = left.or_else(empty);
        let (lock, file, files) = found.ok_or_else(|| io::Error::other("it cannot be written"))?;
        let file = Arc::new(Mutex::new(Some(file)));
        let recovery = Self {
            writer: writer(file.clone(), wake),
            file,
            _lock: lock,
        };
        Ok((recovery, files))
    }

    pub fn failures(&mut self) -> Vec<String> {
        self.writer.replies()
    }

    pub fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }
}

fn slots(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (0..SLOTS).map(|slot| folder.join(format!("{slot}.json")))
}

/// Whether a later release has left work for this game. It stays where it is.
fn has_later_work(folder: &Path, root: &Path) -> bool {
    #[derive(Deserialize)]
    struct Heading {
        version: u32,
        root: PathBuf,
    }
    slots(folder)
        .filter_map(|file| serde_json::from_slice::<Heading>(&read_bytes(&file).ok()?).ok())
        .any(|work| work.version > VERSION && work.root == root)
}

fn lock(file: &Path) -> Option<Lock> {
    Lock::take(&file.with_extension("lock"))
}

fn writer(file: Arc<Mutex<Option<PathBuf>>>, wake: &Wake) -> Worker<Work<Arc<String>>, String> {
    let mut has_failed = false;
    Worker::start(wake, move |work: Work<Arc<String>>, outbox| {
        let written = match &*file.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(file) if !work.files.is_empty() => {
                evc_host::write_with(file, |to| Ok(serde_json::to_writer(to, &work)?))
            }
            Some(file) => evc_host::remove(file),
            None => Ok(()),
        };
        if let Some(cause) = written.as_ref().err().filter(|_| !has_failed) {
            outbox.send(format!(
                "Unsaved work cannot be kept safe from a crash: {cause}"
            ));
        }
        has_failed = written.is_err();
        if outbox.is_outdated() {
            outbox.rest(PAUSE);
        }
    })
}

impl Project {
    pub(super) fn recover(&mut self, state_folder: &Path, wake: &Wake) {
        let folder = state_folder.join("unsaved");
        if has_later_work(&folder, &self.root) {
            let news = "A later evc left unsaved work for this game. Update evc to get it back.";
            self.news.push(news.into());
        }
        let (recovery, files) = match Recovery::claim(&folder, &self.root, wake) {
            Ok(claimed) => claimed,
            Err(cause) => {
                let folder = folder.display();
                return (self.news)
                    .push(format!("Unsaved work cannot be kept in {folder}: {cause}"));
            }
        };
        let mut changes = Vec::new();
        for file in files {
            let document = self.open_document(&file.path);
            if let Some(splice) = Splice::between(document.text(), &file.text) {
                let on_disk = document.saved.as_deref();
                document.is_in_conflict = on_disk.is_some() && on_disk != file.saved.as_ref();
                changes.push((file.path, vec![splice]));
            }
        }
        if !changes.is_empty() {
            self.edit("the recovery", changes);
            self.news
                .push("Unsaved work from last time is back. Undo discards it.".into());
        }
        self.recovery = Some(recovery);
    }

    pub(super) fn keep_unsaved_work(&mut self) {
        let unsaved = self
            .documents
            .values()
            .filter(|document| document.is_unsaved());
        let files = unsaved.map(|document| Unsaved {
            path: document.path.clone(),
            text: document.text().clone(),
            // An open conflict must come up again.
            saved: document.saved.clone().filter(|_| !document.is_in_conflict),
        });
        if let Some(recovery) = &mut self.recovery {
            recovery.writer.request(Work {
                version: VERSION,
                root: self.root.clone(),
                files: files.collect(),
            });
        }
    }

    /// For when the designer leaves, and has saved the work or given it up.
    pub fn close(&mut self) {
        if let Some(recovery) = self.recovery.take()
            && let Some(file) = recovery
                .file
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take()
        {
            let _ = evc_host::remove(&file);
        }
    }
}
