//! The questions that the editor asks, one at a time, and the parts that they share.

mod cards;
mod conflict;
mod deck;
mod export;
mod message;
mod opening;
mod playtest;
mod saving;

use egui::{Context, RichText, TextEdit, Ui};
use evc_ui::dialog::{buttons, buttons_with};
use evc_ui::theme::palette;
use evc_ui::widgets;

pub use self::cards::{Delete, NewCard, Rename};
pub use self::deck::NewDeck;
pub use self::export::ExportDialog;
pub use self::message::Message;
pub use self::opening::{Open, SaveCopy, is_game};
pub use self::playtest::SaveTest;
pub use self::saving::Unsaved;
use super::desk::Desk;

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

    fn ui(&mut self, ui: &mut Ui, label: &str) {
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
        ui.add(field).accessible_name(label);
    }
}

fn objection(ui: &mut Ui, problem: Option<&str>) {
    if let Some(problem) = problem {
        ui.label(RichText::new(problem).size(12.5).color(palette(ui).error));
    }
}
