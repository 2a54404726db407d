//! The two questions that stand between the designer and lost work.

use std::path::PathBuf;

use egui::{RichText, ScrollArea, Ui};
use evc_compiler::assist::Splice;
use evc_runtime::names::listed;
use evc_ui::theme::palette;
use evc_ui::widgets;

use super::{Dialog, buttons_with};
use crate::ui::desk::{Command, Desk, Destination};

/// How much of each version a conflict shows.
const EXCERPT_ROWS: usize = 60;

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

pub struct Conflict(pub PathBuf);

impl Dialog for Conflict {
    fn title(&self) -> String {
        let name = self.0.file_name().unwrap_or_default().display();
        format!("{name} changed both here and on the disk")
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let project = &mut desk.project;
        let own = project
            .document(&self.0)
            .map(|d| d.text().clone())
            .unwrap_or_default();
        let theirs = project.disk_version(&self.0).unwrap_or_default().to_owned();
        let difference = Splice::between(&own, &theirs).unwrap_or(Splice::insert(0, ""));
        let start = own[..difference.range.start]
            .rfind('\n')
            .map_or(0, |at| at + 1);
        let line = own[..start].matches('\n').count() + 1;
        ui.label(format!(
            "They differ from line {line} on. Which one do you want to go on with?"
        ));
        ui.columns_const(|[left, right]| {
            version(left, "Yours", &own, start..difference.range.end);
            if left.button("Keep mine").clicked() {
                project.keep_own_version(&self.0);
            }
            widgets::caption(left, "The next save replaces the file on the disk.");
            version(
                right,
                "On the disk",
                &theirs,
                start..difference.range.start + difference.text.len(),
            );
            if right.button("Take the one on the disk").clicked() {
                project.use_disk_version(&self.0);
            }
            widgets::caption(right, "Undo brings yours back.");
        });
    }
}

fn version(ui: &mut Ui, title: &str, text: &str, part: std::ops::Range<usize>) {
    let row_count = text[part.clone()].matches('\n').count() + 1;
    let rows: Vec<&str> = text[part.start..]
        .lines()
        .take(row_count.min(EXCERPT_ROWS))
        .collect();
    ui.label(widgets::strong(title));
    palette(ui).sheet().fill(palette(ui).field).show(ui, |ui| {
        let area = ScrollArea::both().id_salt(title).auto_shrink(false);
        area.max_height(200.0)
            .min_scrolled_height(200.0)
            .show(ui, |ui| {
                let rows = egui::Label::new(RichText::new(rows.join("\n")).monospace().size(12.0));
                ui.vertical(|ui| ui.add(rows.extend()));
            });
    });
}
