//! The files as the compiler sees them: the editor's text first, and then the disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use evc_assist::listing_with;
use evc_driver::{Asset, Files};
use evc_host::{Stamp, stamp};

use super::document::{Anchor, Document};
use crate::Shelf;

/// Pictures and fonts, so that a keystroke neither reads nor hashes them again.
pub type Assets = Arc<Mutex<HashMap<PathBuf, (Option<Stamp>, Asset)>>>;

pub struct Buffers {
    shelf: Shelf,
    assets: Assets,
    /// With each one's revision.
    texts: HashMap<PathBuf, (Arc<String>, usize)>,
    found: RefCell<Found>,
}

/// What the compiler asked for beyond the open documents.
#[derive(Default)]
pub struct Found {
    pub documents: HashMap<PathBuf, Document>,
    /// Folders, pictures and files that could not be read.
    pub watched: HashMap<PathBuf, Option<Stamp>>,
}

impl Buffers {
    pub fn new<'a>(
        shelf: &Shelf,
        assets: &Assets,
        documents: impl Iterator<Item = &'a Document>,
    ) -> Self {
        let texts = documents
            .filter(|document| document.exists())
            .map(|document| {
                let state = (document.text().clone(), document.revision());
                (document.path.clone(), state)
            });
        Self {
            shelf: shelf.clone(),
            assets: assets.clone(),
            texts: texts.collect(),
            found: RefCell::default(),
        }
    }

    pub fn anchor(&self, path: &Path, range: std::ops::Range<usize>) -> Anchor {
        Anchor {
            path: path.to_owned(),
            range,
            revision: self.texts.get(path).map_or(0, |(_, revision)| *revision),
        }
    }

    pub fn revisions(&self) -> HashMap<PathBuf, usize> {
        let revisions = self
            .texts
            .iter()
            .map(|(path, (_, revision))| (path.clone(), *revision));
        revisions.collect()
    }

    pub fn take_found(&self) -> Found {
        self.found.take()
    }

    fn watch(&self, path: &Path) {
        let watched = &mut self.found.borrow_mut().watched;
        watched
            .entry(path.to_owned())
            .or_insert_with(|| stamp(path));
    }
}

impl Files for Buffers {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.read_shared(path).map(Arc::unwrap_or_clone)
    }

    fn read_shared(&self, path: &Path) -> io::Result<Arc<String>> {
        if let Some((text, _)) = self.texts.get(path) {
            return Ok(text.clone());
        }
        if let Some(document) = self.found.borrow().documents.get(path) {
            return Ok(document.text().clone());
        }
        let document = Document::read(path, &*self.shelf).inspect_err(|_| self.watch(path))?;
        let text = document.text().clone();
        (self.found.borrow_mut().documents).insert(path.to_owned(), document);
        Ok(text)
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        self.watch(path);
        let now = stamp(path);
        let mut assets = self.assets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, asset)) = assets.get(path).filter(|(then, _)| *then == now) {
            return Ok(asset.clone());
        }
        let asset = self.shelf.read_asset(path)?;
        assets.insert(path.to_owned(), (now, asset.clone()));
        Ok(asset)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        if !self.texts.contains_key(folder) {
            self.watch(folder);
        }
        listing_with(self.shelf.list(folder), folder, self.texts.keys())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.shelf.identity(path)
    }
}
