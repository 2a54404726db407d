//! A path to type, with the system's own dialog beside it for those who would rather browse.

use std::path::{Path, PathBuf};

use egui::{TextEdit, Ui};

use crate::widgets;
use crate::worker::{Wake, Worker};

#[derive(Clone, Copy)]
pub enum Wanted {
    Folder,
    NewFile,
    /// A game as a folder, or as one file.
    FileOrFolder,
    File,
}

pub struct PathField {
    pub text: String,
    /// The system's dialog does not return until it is closed.
    browser: Worker<(Wanted, PathBuf), PathBuf>,
}

impl PathField {
    pub fn new(path: &Path, wake: &Wake) -> Self {
        Self {
            text: path.display().to_string(),
            browser: Worker::start(wake, |(wanted, near): (Wanted, PathBuf), outbox| {
                if let Some(path) = browse(wanted, &near) {
                    outbox.send(path);
                }
            }),
        }
    }

    /// `~` is the home folder, and a pasted path may have quotes around it.
    pub fn path(&self) -> PathBuf {
        let path = Path::new(self.text.trim().trim_matches('"'));
        let path = match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => path.to_owned(),
        };
        std::path::absolute(&path).unwrap_or(path)
    }

    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn ui(&mut self, ui: &mut Ui, label: &str, wanted: Wanted) {
        if let Some(path) = self.browser.replies().pop() {
            self.text = path.display().to_string();
        }
        widgets::caption(ui, label);
        let near = self.path();
        // No system's dialog picks both files and folders.
        let ways: &[_] = match wanted {
            Wanted::FileOrFolder => &[(Wanted::File, "File…"), (Wanted::Folder, "Folder…")],
            _ => &[(wanted, "Browse…")],
        };
        let buttons = |ui: &mut Ui| {
            for &(wanted, label) in ways {
                if ui
                    .add_enabled(!self.browser.is_busy(), egui::Button::new(label))
                    .clicked()
                {
                    self.browser.request((wanted, near.clone()));
                }
            }
        };
        widgets::bar(ui, buttons, |ui| {
            ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
                .accessible_name(label);
        });
    }
}

#[cfg(feature = "window")]
fn browse(wanted: Wanted, near: &Path) -> Option<PathBuf> {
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

/// Without a window there is no system to ask.
#[cfg(not(feature = "window"))]
fn browse(_: Wanted, _: &Path) -> Option<PathBuf> {
    None
}
