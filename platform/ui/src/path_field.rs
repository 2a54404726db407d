//! A path to type, with the system's own dialog beside it for those who would rather browse.

use std::path::{Path, PathBuf};

use egui::{TextEdit, Ui};
pub use evc_host::Wanted;
use evc_host::threads::{Wake, Worker};
use evc_host::{browse, typed_path};

use crate::widgets;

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

    pub fn path(&self) -> PathBuf {
        typed_path(&self.text)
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
