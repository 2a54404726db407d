//! Making a deck, empty or as a copy of another.

use std::path::PathBuf;

use egui::Ui;

use super::{Dialog, NameField, buttons, objection};
use crate::ui::desk::Desk;

pub struct NewDeck {
    name: NameField,
    original: Option<PathBuf>,
}

impl NewDeck {
    pub fn new(original: Option<PathBuf>) -> Self {
        Self {
            name: NameField::default(),
            original,
        }
    }
}

impl Dialog for NewDeck {
    fn title(&self) -> String {
        if self.original.is_some() {
            "Duplicate the deck"
        } else {
            "New deck"
        }
        .into()
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.name.ui(ui, "Name");
        let path = desk.project.deck_path(&self.name.text);
        objection(
            ui,
            path.as_ref()
                .err()
                .filter(|_| !self.name.text.is_empty())
                .map(String::as_str),
        );
        if buttons(ui, "Create", path.is_ok(), "Cancel")
            && let Ok(path) = path
        {
            let original = self
                .original
                .as_ref()
                .and_then(|path| desk.project.document(path));
            let list = original.map(|deck| deck.text().clone()).unwrap_or_default();
            desk.project.new_deck(&path, &list);
            desk.deck = Some(path);
            ui.close();
        }
    }
}
