//! The game's files as a command first read them, which is all that it may replace.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{Asset, BUILT_IN, Files};
use evc_host::{Form, Snapshot};

use crate::failure::Failure;
use crate::files::{Disk, cannot_write};
use crate::output;

#[derive(Default)]
pub struct Sources(RefCell<BTreeMap<PathBuf, (Snapshot, Form)>>);

impl Files for Sources {
    fn read(&self, path: &Path) -> io::Result<String> {
        if path.starts_with(BUILT_IN) {
            return Disk.read(path);
        }
        let mut known = self.0.borrow_mut();
        let file = match known.get(path) {
            Some((file, _)) => file.clone(),
            None => Snapshot::read(path)?,
        };
        let (text, form) = file.decode()?;
        known.insert(path.to_owned(), (file, form));
        Ok(text)
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        Disk.read_asset(path)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        Disk.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

impl Sources {
    /// Writes all the texts or none. They were worked out from every file, so none may have changed.
    pub fn rewrite(self, texts: &BTreeMap<PathBuf, String>) -> Result<(), Failure> {
        let known = self.0.into_inner();
        let mut encoded = Vec::new();
        for (path, (file, form)) in &known {
            if let Some(text) = texts.get(path) {
                encoded.push((file, form.encode(text)));
                if let Some(encoding) = form.legacy_encoding() {
                    output::note(&format!("{} is read as {encoding}", path.display()));
                }
            } else if !texts.is_empty() {
                (file.require_unchanged()).map_err(|cause| Failure::in_file(path, cause))?;
            }
        }
        let changes: Vec<_> = encoded
            .iter()
            .map(|(file, new)| (*file, &new[..]))
            .collect();
        evc_host::replace_all(&changes).map_err(|(path, cause)| cannot_write(&path, &cause))
    }
}
