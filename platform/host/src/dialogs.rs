//! The system's own dialogs.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Wanted {
    Folder,
    NewFile,
    /// A game as a folder, or as one file.
    FileOrFolder,
    File,
}

/// Lets a person pick a path. It does not return until the dialog is closed.
#[cfg(feature = "dialogs")]
pub fn browse(wanted: Wanted, near: &Path) -> Option<PathBuf> {
    let folder = near.ancestors().find(|folder| folder.is_dir());
    let dialog = rfd::FileDialog::new().set_directory(folder.unwrap_or(Path::new(".")));
    match wanted {
        Wanted::Folder | Wanted::FileOrFolder => dialog.pick_folder(),
        Wanted::File => dialog.pick_file(),
        Wanted::NewFile => dialog
            .set_file_name(near.file_name()?.to_string_lossy())
            .save_file(),
    }
}

/// Without the feature `dialogs` there is no system to ask.
#[cfg(not(feature = "dialogs"))]
pub fn browse(_: Wanted, _: &Path) -> Option<PathBuf> {
    None
}
