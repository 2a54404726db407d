//! The questions that the editor asks, one at a time, and the parts that they share.

mod cards;
mod export;
mod opening;
mod path_field;
mod playtest;
mod saving;

use egui::{Context, Id, Key, Modal, Response, RichText, ScrollArea, TextEdit, Ui};

pub use self::cards::{Delete, NewCard, NewDeck, Rename};
pub use self::export::ExportDialog;
pub use self::opening::{Open, SaveCopy, is_game};
pub use self::playtest::SaveTest;
pub use self::saving::Unsaved;
use super::desk::Desk;
use super::theme::{self, palette};
use super::widgets::{self, Icon};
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
        modal(context, &mut saving::Conflict(path), desk);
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
    let frame = egui::Frame::popup(&context.global_style())
        .inner_margin(22)
        .corner_radius(12);
    let title = dialog.title();
    let shown = Modal::new(Id::unique(&title))
        .frame(frame)
        .show(context, |ui| {
            ui.set_width(dialog.width());
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.label(RichText::new(title).font(theme::strong(17.0)));
            dialog.ui(ui, desk);
        });
    // A stray click beside it must not cost what was typed in it.
    shown.should_close() && !shown.backdrop_response.clicked()
}

/// The row at the bottom. Says whether the first button, or Enter, was pressed.
fn buttons(ui: &mut Ui, confirm: &str, is_enabled: bool, cancel: &str) -> bool {
    buttons_with(ui, confirm, is_enabled, cancel, |_| {})
}

fn buttons_with(
    ui: &mut Ui,
    confirm: &str,
    is_enabled: bool,
    cancel: &str,
    left: impl FnOnce(&mut Ui),
) -> bool {
    ui.add_space(8.0);
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let mut is_confirmed = is_enabled && is_free && ui.input(|input| input.key_pressed(Key::Enter));
    let right = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 14.0;
        is_confirmed |= widgets::primary(ui, is_enabled, confirm).clicked();
        if !cancel.is_empty() && ui.button(cancel).clicked() {
            ui.close();
        }
    };
    widgets::bar(ui, right, left);
    is_confirmed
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
