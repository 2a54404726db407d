//! The files as a change would leave them, so that it can be tried before it is made.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_load::{Asset, Files};
use evc_model::{Site, Sources};

use super::Splice;

pub struct Edited<'a> {
    files: &'a dyn Files,
    /// Of the files that change.
    pub texts: BTreeMap<PathBuf, String>,
}

impl<'a> Edited<'a> {
    /// Each edit is a site, and its new text. No two overlap.
    pub fn new(files: &'a dyn Files, sources: &Sources, edits: &[(Site, String)]) -> Self {
        let mut by_file: BTreeMap<u32, Vec<Splice>> = BTreeMap::new();
        for (site, text) in edits {
            let splice = Splice::new(sources.place(*site).range(), text);
            (by_file.entry(sources.file_index(*site)).or_default()).push(splice);
        }
        let texts = by_file.into_iter().map(|(file, splices)| {
            let source = &sources.files[file as usize];
            (
                source.path.clone(),
                Splice::apply_all(&source.text, splices),
            )
        });
        Self {
            files,
            texts: texts.collect(),
        }
    }
}

impl Files for Edited<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        (self.texts.get(path).cloned()).map_or_else(|| self.files.read(path), Ok)
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        self.files.read_asset(path)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        self.files.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }
}

/// A folder's listing, with those of an editor's open files that are not yet saved there.
pub fn listing_with<'a>(
    mut listing: Option<Vec<PathBuf>>,
    folder: &Path,
    open: impl Iterator<Item = &'a PathBuf>,
) -> Option<Vec<PathBuf>> {
    for path in open.filter(|path| path.parent() == Some(folder)) {
        let listing = listing.get_or_insert_default();
        if !listing.contains(path) {
            listing.push(path.clone());
        }
    }
    listing
}
