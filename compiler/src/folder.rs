//! A game's folder in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{Asset, Files, normalise};

pub struct Folder(BTreeMap<PathBuf, Vec<u8>>);

impl Folder {
    pub fn new(files: impl Iterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        Self(
            files
                .map(|(path, bytes)| (normalise(&path), bytes))
                .collect(),
        )
    }

    fn bytes(&self, path: &Path) -> io::Result<&Vec<u8>> {
        self.0.get(path).ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Files for Folder {
    fn read(&self, path: &Path) -> io::Result<String> {
        evc_host::decode(self.bytes(path)?).map(|(text, _)| text)
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        self.bytes(path).cloned().map(Asset::new)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let entry =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        let mut entries: Vec<PathBuf> = self.0.keys().filter_map(entry).collect();
        entries.dedup();
        (!entries.is_empty() || folder == Path::new("")).then_some(entries)
    }
}
