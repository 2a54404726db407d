//! What the menus and the shortcuts offer.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::desk::{Desk, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Open,
    Save,
    Export,
    Quit,
    Undo,
    Redo,
    Search,
    Fix,
    NewCard,
    Duplicate,
    Rename,
    Delete,
    TryCard,
    PreviousCard,
    NextCard,
    Show(View),
    Problems,
}

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(Modifiers::SHIFT);

/// A menu shows an action's first shortcut. One with Shift stands before its twin without.
const SHORTCUTS: [(Action, Modifiers, Key); 21] = [
    (Action::Open, COMMAND, Key::O),
    (Action::Save, COMMAND, Key::S),
    (Action::Export, COMMAND, Key::P),
    (Action::Quit, COMMAND, Key::Q),
    (Action::Redo, COMMAND_SHIFT, Key::Z),
    (Action::Redo, COMMAND, Key::Y),
    (Action::Undo, COMMAND, Key::Z),
    (Action::Search, COMMAND, Key::F),
    (Action::Fix, COMMAND, Key::Period),
    (Action::NewCard, COMMAND, Key::N),
    (Action::Duplicate, COMMAND, Key::D),
    (Action::Rename, Modifiers::NONE, Key::F2),
    (Action::TryCard, Modifiers::NONE, Key::F5),
    (Action::PreviousCard, Modifiers::ALT, Key::ArrowUp),
    (Action::NextCard, Modifiers::ALT, Key::ArrowDown),
    (Action::Show(View::Cards), COMMAND, Key::Num1),
    (Action::Show(View::Gallery), COMMAND, Key::Num2),
    (Action::Show(View::Playtest), COMMAND, Key::Num3),
    (Action::Show(View::Decks), COMMAND, Key::Num4),
    (Action::Show(View::Files), COMMAND, Key::Num5),
    (Action::Problems, Modifiers::NONE, Key::F8),
];

impl Action {
    /// Takes the keys before any text field sees them, so that there is only one history.
    pub fn pressed(context: &Context) -> Vec<Self> {
        let pressed = SHORTCUTS.iter().flat_map(|&(action, modifiers, key)| {
            let count = context.input_mut(|input| input.count_and_consume_key(modifiers, key));
            std::iter::repeat_n(action, count)
        });
        pressed.collect()
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let found = SHORTCUTS.iter().find(|(action, ..)| *action == self);
        found.map(|&(_, modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    pub fn label(self, desk: &Desk) -> String {
        let with_step = |verb: &str, step: Option<&str>| match step {
            Some(step) => format!("{verb} {step}"),
            None => verb.to_owned(),
        };
        let label = match self {
            Self::Undo => return with_step("Undo", desk.project.undo_label()),
            Self::Redo => return with_step("Redo", desk.project.redo_label()),
            Self::Open => "Open…",
            Self::Save if desk.project.is_built_in() => "Save a copy…",
            Self::Save => "Save",
            Self::Export => "Export…",
            Self::Quit => "Quit",
            Self::Search => "Find a card",
            Self::Fix => "Take the first fix",
            Self::NewCard => "New card…",
            Self::Duplicate => "Duplicate",
            Self::Rename => "Rename…",
            Self::Delete => "Delete",
            Self::TryCard => "Playtest this card",
            Self::PreviousCard => "Previous card",
            Self::NextCard => "Next card",
            Self::Show(view) => return format!("{view:?}"),
            Self::Problems => "All problems",
        };
        label.to_owned()
    }

    pub fn is_possible(self, desk: &Desk) -> bool {
        let project = &desk.project;
        let card = project.selected_card();
        let is_writable = |path| project.is_writable(path);
        match self {
            Self::Save => project.is_unsaved() || project.is_built_in(),
            Self::Export => project.game().is_some() && desk.exporter.progress().is_none(),
            Self::Undo => project.undo_label().is_some(),
            Self::Redo => project.redo_label().is_some(),
            Self::NewCard => project
                .vocabulary()
                .is_some_and(|v| v.kinds().next().is_some()),
            Self::Duplicate => card.is_some(),
            // The files of tests have to be known before their mentions can be.
            Self::Rename => {
                card.is_some_and(|(d, _)| is_writable(&d.path)) && project.tests().is_some()
            }
            Self::Delete => {
                project.selected_member().is_some()
                    || project
                        .selected_rows()
                        .is_some_and(|(d, _)| is_writable(&d.path))
            }
            Self::TryCard => card.is_some() && project.game().is_some(),
            _ => true,
        }
    }
}
