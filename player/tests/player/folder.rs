//! A temporary folder for what a player keeps.

use std::path::PathBuf;

use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        evc_host::read_text(&self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        evc_host::make_folder(evc_host::folder_of(&path)).unwrap();
        evc_host::write(&path, contents.as_ref()).unwrap();
    }
}
