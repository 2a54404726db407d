//! The question that stands between the designer and lost work.

use egui::{RichText, Ui};
use evc_terms::names::listed;
use evc_ui::theme::palette;

use super::{Dialog, buttons_with};
use crate::ui::desk::{Command, Desk, Destination};

pub struct Unsaved(pub Destination);

impl Dialog for Unsaved {
    fn title(&self) -> String {
        "Save your changes?".into()
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let unsaved = desk
            .project
            .documents()
            .filter(|document| document.is_unsaved());
        let names: Vec<String> = unsaved.map(|d| desk.project.short_name(&d.path)).collect();
        ui.label(format!(
            "There are unsaved changes in {}.",
            listed(&names, "and")
        ));
        let discard = |ui: &mut Ui| {
            if ui
                .button(RichText::new("Discard them").color(palette(ui).error))
                .clicked()
            {
                desk.commands.push(Command::LeaveNow(self.0.clone()));
                ui.close();
            }
        };
        if buttons_with(ui, "Save them", true, "Cancel", discard) {
            desk.save(Some(self.0.clone()));
            ui.close();
        }
    }
}
