//! Where games and progress are kept.

use std::path::PathBuf;

/// The folder that `EVC_DATA` names, or else the one in which this system's programs keep data.
pub fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("EVC_DATA").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => directories::ProjectDirs::from("", "", "evc")
            .map(|folders| folders.data_local_dir().to_owned()),
    }
}
