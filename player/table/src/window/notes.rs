//! What the screen around a table adds to it, such as a tutorial's tips and a duel's goals.

use egui::{TextureHandle, Ui};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

#[derive(Default)]
pub struct Extras {
    /// They stand above the log.
    pub notes: Vec<Note>,
    /// One for each seat, in the place of its icon and its strength.
    pub portraits: Vec<TextureHandle>,
    /// The screen around it saves the game, and says what comes after it.
    pub is_embedded: bool,
}

pub struct Note {
    pub mark: Mark,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Tip,
    Open,
    Met,
    Failed,
}

impl Note {
    pub fn show(&self, ui: &mut Ui) {
        let colours = palette(ui);
        let (icon, colour) = match self.mark {
            Mark::Tip => return widgets::notice(ui, Icon::Lightbulb, colours.warning, &self.text),
            Mark::Open => (Icon::Circle, colours.weak),
            Mark::Met => (Icon::CircleCheck, colours.good),
            Mark::Failed => (Icon::CircleX, colours.error),
        };
        widgets::with_icon(ui, icon, colour, |ui| drop(ui.label(&self.text)));
    }
}
