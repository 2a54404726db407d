//! The folders that this system and its user have.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::folder_of;

/// Where games, progress, settings and unsaved work are kept: the folder that `EVC_DATA` names, or
/// else the one in which this system's programs keep data.
pub fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("EVC_DATA").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => directories::ProjectDirs::from("", "", "evc")
            .map(|folders| folders.data_local_dir().to_owned()),
    }
}

/// Where a person looks for a file that a program has made for them.
pub fn downloads_folder() -> Option<PathBuf> {
    let user = directories::UserDirs::new()?;
    let downloads = user.download_dir().filter(|folder| folder.is_dir());
    Some(downloads.unwrap_or(user.home_dir()).to_owned())
}

/// Empty if there is none.
pub fn current_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// The whole path that a person means. `~` is the home folder, and a pasted path may have quotes
/// around it.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    let path = match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.to_owned(),
    };
    std::path::absolute(&path).unwrap_or(path)
}

/// A folder for files that another program is to see. It goes when this is dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new(prefix: &str) -> io::Result<Self> {
        TempDir::with_prefix(prefix).map(Self)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Gives the path of a read-only file, which is written the first time.
    pub fn show(&self, name: &Path, text: &str) -> io::Result<PathBuf> {
        let path = self.path().join(name);
        if !path.exists() {
            fs::create_dir_all(folder_of(&path))?;
            fs::write(&path, text)?;
            let mut permissions = fs::metadata(&path)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        Ok(path)
    }
}
