//! Something to be read, with nothing to decide.

use egui::{ScrollArea, Ui};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::{Dialog, buttons};
use crate::export::Exported;
use crate::ui::desk::Desk;

pub struct Message {
    title: String,
    introduction: String,
    lines: Vec<String>,
}

impl Message {
    pub fn failure(title: &str, introduction: &str, causes: &str) -> Self {
        Self {
            title: title.to_owned(),
            introduction: introduction.to_owned(),
            lines: causes.lines().map(str::to_owned).collect(),
        }
    }

    pub fn flaws(exported: Exported) -> Self {
        Self {
            title: "Some cards will not print well".into(),
            introduction: exported.summary,
            lines: exported.flaws,
        }
    }
}

impl Dialog for Message {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Desk) {
        if !self.introduction.is_empty() {
            ui.label(&self.introduction);
        }
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for line in &self.lines {
                widgets::notice(ui, Icon::CircleX, palette(ui).error, line);
            }
        });
        if buttons(ui, "OK", true, "") {
            ui.close();
        }
    }
}
