//! Saving a playtest as a test.

use egui::{RichText, ScrollArea, Ui};
use evc_assist::quoted;
use evc_ui::theme::palette;
use evc_ui::widgets;

use super::{Dialog, NameField, buttons};
use crate::ui::desk::Desk;

pub struct SaveTest {
    name: NameField,
    /// With whether each is wanted.
    lines: Vec<(String, bool)>,
}

impl SaveTest {
    pub fn new(desk: &Desk) -> Self {
        let lines = desk
            .playtest
            .run()
            .and_then(|run| run.test_lines(desk.playtest.cursor()));
        let card = desk.project.selected_name().unwrap_or("The playtest");
        Self {
            name: NameField::new(format!("{card} works as intended")),
            lines: lines
                .into_iter()
                .flatten()
                .map(|line| (line, true))
                .collect(),
        }
    }

    fn source(&self) -> String {
        let lines = self.lines.iter().filter(|(_, is_wanted)| *is_wanted);
        let body: String = lines.map(|(line, _)| format!("  {line}\n")).collect();
        format!("test {} {{\n{body}}}", quoted(self.name.text.trim()))
    }
}

fn is_expectation(line: &str) -> bool {
    line.starts_with("expect")
}

impl Dialog for SaveTest {
    fn title(&self) -> String {
        "Save the playtest as a test".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.name.ui(ui, "What it shows");
        widgets::caption(
            ui,
            "It expects all that the moves changed. Untick what does not matter.",
        );
        palette(ui).sheet().fill(palette(ui).field).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().item_spacing.y = 4.0;
            ScrollArea::vertical()
                .max_height(300.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    for (line, is_wanted) in &mut self.lines {
                        let text = RichText::new(line.as_str()).monospace();
                        match is_expectation(line) {
                            true => ui.checkbox(is_wanted, text),
                            false => ui.label(text.weak()),
                        };
                    }
                });
        });
        let file = desk.project.short_name(&desk.project.test_file());
        widgets::caption(ui, &format!("It is added to {file}."));
        let expects = self
            .lines
            .iter()
            .any(|(line, is_wanted)| *is_wanted && is_expectation(line));
        if buttons(
            ui,
            "Add the test",
            expects && !self.name.text.trim().is_empty(),
            "Cancel",
        ) {
            desk.project.add_test(&self.source());
            desk.tell(format!("The test is in {file}."));
            ui.close();
        }
    }
}
