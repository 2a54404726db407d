//! The questions that the editor asks, one at a time, and the parts that they share.

mod cards;
mod conflict;
mod export;
mod opening;
mod playtest;
mod saving;

use egui::{Context, Response, RichText, ScrollArea, TextEdit, Ui};
use evc_ui::dialog::{buttons, buttons_with};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

pub use self::cards::{Delete, NewCard, NewDeck, Rename};
pub use self::export::ExportDialog;
pub use self::opening::{Open, SaveCopy, is_game};
pub use self::playtest::SaveTest;
pub use self::saving::Unsaved;
use super::desk::Desk;
use crate::export::Exported;

pub trait Dialog {
    fn title(&self) -> String;

    /// It ends the dialog with [`Ui::close`].
    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk);

    fn width(&self) -> f32 {
        440.0
    }
}

pub fn show(context: &Context, desk: &mut Desk) {
    // A conflict comes before all else, and is only ended by a choice.
    if let Some(path) = desk
        .project
        .conflict()
        .map(|document| document.path.clone())
    {
        modal(context, &mut conflict::Conflict(path), desk);
    } else if let Some(mut dialog) = desk.dialog.take() {
        let is_over = modal(context, dialog.as_mut(), desk);
        if is_over {
            context.request_repaint();
        } else if desk.dialog.is_none() {
            desk.dialog = Some(dialog);
        }
    }
}

fn modal(context: &Context, dialog: &mut dyn Dialog, desk: &mut Desk) -> bool {
    evc_ui::dialog::modal(context, &dialog.title(), dialog.width(), |ui| {
        dialog.ui(ui, desk)
    })
}

/// A line to type in, which has the focus, with all its text selected, when the dialog opens.
#[derive(Default)]
struct NameField {
    text: String,
    has_been_shown: bool,
}

impl NameField {
    fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            has_been_shown: false,
        }
    }

    fn ui(&mut self, ui: &mut Ui, label: &str) -> Response {
        widgets::caption(ui, label);
        let id = ui.scope_id().with(label);
        if !self.has_been_shown && !ui.is_sizing_pass() {
            self.has_been_shown = true;
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::select_all_str(&self.text)));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .desired_width(f32::INFINITY);
        ui.add(field).accessible_name(label)
    }
}

fn objection(ui: &mut Ui, problem: Option<&str>) {
    if let Some(problem) = problem {
        ui.label(RichText::new(problem).size(12.5).color(palette(ui).error));
    }
}

/// Something to be read, with nothing to decide.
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
