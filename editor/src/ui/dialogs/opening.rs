//! Opening another game, and making a built-in one the designer's own.

use std::path::{Path, PathBuf};

use egui::Ui;
use evc_driver::BUILT_IN;
use evc_host::has_extension;
use evc_ui::path_field::{PathField, Wanted};
use evc_ui::theme::palette;
use evc_ui::widgets;

use super::{Dialog, buttons, objection};
use crate::Options;
use crate::settings::Settings;
use crate::ui::desk::{Command, Desk, Destination};

pub fn is_game(path: &Path) -> bool {
    let is_source = |path: &Path| has_extension(path, "evc") && evc_host::is_file(path);
    is_source(path) || evc_host::list(path).is_some_and(|all| all.iter().any(|p| is_source(p)))
}

fn last_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

pub struct Open {
    path: PathField,
    recent: Vec<PathBuf>,
    built_in: Vec<PathBuf>,
}

impl Open {
    pub fn new(desk: &Desk, options: &Options, settings: &Settings) -> Self {
        let mut built_in = options
            .shelf
            .list(&Path::new(BUILT_IN).join("games"))
            .unwrap_or_default();
        built_in.retain(|game| options.shelf.list(game).is_some());
        built_in.sort();
        Self {
            path: PathField::new(Path::new(""), &desk.wake),
            recent: settings
                .recent
                .iter()
                .filter(|path| evc_host::exists(path))
                .cloned()
                .collect(),
            built_in,
        }
    }
}

impl Dialog for Open {
    fn title(&self) -> String {
        "Open a game".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut chosen = None;
        self.path
            .ui(ui, "A game's folder, or an .evc file", Wanted::FileOrFolder);
        let is_found = !self.path.is_empty() && is_game(&self.path.path());
        objection(
            ui,
            (!is_found && !self.path.is_empty()).then_some("There is no .evc file there."),
        );
        if !self.recent.is_empty() {
            widgets::section(ui, "Recent");
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for path in &self.recent {
                let folder = path.parent().unwrap_or(path).display().to_string();
                let folder = &folder[folder.ceil_char_boundary(folder.len().saturating_sub(50))..];
                if widgets::named_row(
                    ui,
                    false,
                    &last_name(path),
                    Some((folder, palette(ui).weak)),
                )
                .clicked()
                {
                    chosen = Some(path.clone());
                }
            }
        });
        widgets::section(ui, "Built in");
        ui.horizontal_wrapped(|ui| {
            for path in &self.built_in {
                if ui.button(last_name(path)).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
        if buttons(ui, "Open", is_found, "Cancel") {
            chosen = Some(self.path.path());
        }
        if let Some(path) = chosen {
            desk.commands.push(Command::Leave(Destination::Game(path)));
            ui.close();
        }
    }
}

pub struct SaveCopy {
    name: String,
    folder: PathField,
    /// Where to go when it is saved, if not to the copy.
    destination: Option<Destination>,
    failure: Option<String>,
}

impl SaveCopy {
    pub fn new(desk: &Desk, destination: Option<Destination>) -> Self {
        let name = last_name(desk.project.root());
        let here = evc_host::current_folder();
        let numbered = (2..100).map(|number| format!("my-{name}-{number}"));
        let mut folders = [format!("my-{name}")]
            .into_iter()
            .chain(numbered)
            .map(|name| here.join(name));
        Self {
            folder: PathField::new(
                &folders
                    .find(|folder| !evc_host::exists(folder))
                    .unwrap_or_default(),
                &desk.wake,
            ),
            name,
            destination,
            failure: None,
        }
    }
}

impl Dialog for SaveCopy {
    fn title(&self) -> String {
        format!("Make “{}” your own", self.name)
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.label("This game is built in. You can change anything here, but the changes can only be kept in a copy.");
        self.folder.ui(ui, "Folder for the copy", Wanted::Folder);
        objection(ui, self.failure.as_deref());
        if !buttons(ui, "Save a copy", !self.folder.is_empty(), "Not now") {
            return;
        }
        let folder = self.folder.path();
        match desk.project.save_copy(&folder) {
            Ok(()) => {
                let destination = self.destination.take().unwrap_or(Destination::Game(folder));
                desk.commands.push(Command::LeaveNow(destination));
                ui.close();
            }
            Err(cause) => self.failure = Some(format!("It cannot be saved there: {cause}.")),
        }
    }
}
