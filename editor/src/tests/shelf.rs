//! The disk, with this repository's games as the built-in ones.

use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{Asset, BUILT_IN, Files};

pub struct Repository;

pub fn real_path(path: &Path) -> PathBuf {
    match path.strip_prefix(BUILT_IN) {
        Ok(inner) => Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(inner),
        Err(_) => path.to_owned(),
    }
}

impl Files for Repository {
    fn read(&self, path: &Path) -> io::Result<String> {
        evc_host::read_text(&real_path(path))
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        evc_host::read_asset(&real_path(path)).map(Asset::new)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let entries = evc_host::list(&real_path(folder))?;
        Some(
            entries
                .iter()
                .filter_map(|entry| Some(folder.join(entry.file_name()?)))
                .collect(),
        )
    }

    fn identity(&self, path: &Path) -> PathBuf {
        evc_host::identity(path)
    }
}
