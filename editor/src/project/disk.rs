//! Saving, and noticing what other programs have saved.

use std::io;
use std::path::Path;

use evc_assist::Splice;
use evc_driver::BUILT_IN;
use evc_host::{Snapshot, is_changed_meanwhile, stamp};

use super::{Document, Project};

impl Project {
    pub fn is_unsaved(&self) -> bool {
        self.documents.values().any(Document::is_unsaved)
    }

    /// A file that cannot be saved stays whole on the disk, and keeps its edits here. So does one
    /// that is in conflict. The error has a line for each that failed.
    pub fn save(&mut self) -> Result<(), String> {
        self.check_disk();
        self.history.close_step();
        let mut failures = Vec::new();
        for document in self.documents.values_mut() {
            if document.is_unsaved()
                && !document.is_in_conflict
                && !document.is_built_in()
                && let Err(cause) = write(document)
            {
                failures.push((document.path.clone(), cause));
            }
        }
        // A change may have left the time and the size as they were, or have come just now.
        for (path, _) in failures.iter().filter(|(_, it)| is_changed_meanwhile(it)) {
            self.take_in(path);
        }
        let failures: Vec<String> = (failures.iter())
            .filter(|(path, _)| self.document(path).is_some_and(|it| !it.is_in_conflict))
            .map(|(path, cause)| format!("{}: {cause}", path.display()))
            .collect();
        self.keep_unsaved_work();
        match failures.is_empty() {
            true => Ok(()),
            false => Err(failures.join("\n")),
        }
    }

    /// Has the system tell of changes to all that the game is made of.
    pub(super) fn watch_disk(&self) {
        let paths = self.documents.keys().chain(self.watched.keys());
        let on_disk = paths.filter(|path| !path.starts_with(BUILT_IN));
        self.watcher.watch(on_disk.cloned());
    }

    /// Reloads what has changed on the disk, unless it has changed here too.
    pub fn check_disk(&mut self) {
        let documents = self.documents.values().filter(|d| !d.is_built_in());
        let changed = documents.filter(|document| document.stamp != stamp(&document.path));
        for path in changed
            .map(|document| document.path.clone())
            .collect::<Vec<_>>()
        {
            self.take_in(&path);
        }
        let count = self.watched.len();
        self.watched.retain(|path, known| *known == stamp(path));
        if self.watched.len() < count {
            self.compile();
        }
    }

    fn take_in(&mut self, path: &Path) -> Option<()> {
        let read = Document::read(path, &*self.shelf);
        let name = self.short_name(path);
        let document = self.documents.get_mut(path)?;
        let was_unsaved = document.is_unsaved();
        match read {
            Ok(theirs) => {
                (document.stamp, document.file) = (theirs.stamp, theirs.file);
                if theirs.saved == document.saved {
                    return Some(());
                }
                document.set_saved(theirs.saved);
                document.is_in_conflict = was_unsaved && document.is_unsaved();
                if !was_unsaved {
                    self.use_disk_version(path);
                    self.news
                        .push(format!("{name} changed on the disk, and was reloaded."));
                }
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && !was_unsaved => {
                self.documents.remove(path);
                self.history.forget(path);
                self.news.push(format!("{name} is no longer on the disk."));
                self.compile();
            }
            // What is here is all that is left of it, so it counts as unsaved.
            Err(cause) => {
                document.stamp = stamp(path);
                document.file = Snapshot::of(path).unwrap_or_else(|_| Snapshot::absent(path));
                document.set_saved(None);
                self.news
                    .push(format!("{name} can no longer be read: {cause}"));
            }
        }
        self.keep_unsaved_work();
        Some(())
    }

    pub fn conflict(&self) -> Option<&Document> {
        self.documents
            .values()
            .find(|document| document.is_in_conflict)
    }

    /// What the file holds on the disk.
    pub fn disk_version(&self, path: &Path) -> Option<&str> {
        Some(self.document(path)?.saved.as_ref()?)
    }

    /// The designer's own version is one undo away.
    pub fn use_disk_version(&mut self, path: &Path) -> Option<()> {
        self.keep_own_version(path);
        let splice = Splice::between(self.document(path)?.text(), self.disk_version(path)?)?;
        self.edit("the reload", vec![(path.to_owned(), vec![splice])]);
        Some(())
    }

    pub fn keep_own_version(&mut self, path: &Path) {
        if let Some(document) = self.documents.get_mut(path) {
            document.is_in_conflict = false;
        }
    }

    /// For a file that the compiler may not have asked for yet.
    pub(super) fn open_document(&mut self, path: &Path) -> &mut Document {
        if !self.documents.contains_key(path) {
            let read = Document::read(path, &*self.shelf);
            let document = read.unwrap_or_else(|_| Document::new(path));
            self.documents.insert(path.to_owned(), document);
            self.watch_disk();
        }
        self.documents.get_mut(path).expect("it is open by now")
    }
}

fn write(document: &mut Document) -> io::Result<()> {
    if let Some(folder) = document.path.parent() {
        evc_host::make_folder(folder)?;
    }
    let text = document.text().clone();
    if document.file.decode().is_ok() {
        document.file.rewrite(&text)?;
    } else {
        // Nobody has seen what this file holds.
        document.file.keep_copy("damaged")?;
        document.file.replace(text.as_bytes())?;
    }
    document.stamp = stamp(&document.path);
    document.set_saved(Some(text));
    Ok(())
}
