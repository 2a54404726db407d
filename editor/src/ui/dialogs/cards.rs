//! Making, renaming and deleting a card.

use egui::Ui;
use evc_terms::names::{counted, tidy};
use evc_ui::widgets;

use super::{Dialog, NameField, buttons, objection};
use crate::project::{Document, Project};
use crate::ui::desk::{Desk, View};

pub struct NewCard {
    name: NameField,
    kind: String,
    kinds: Vec<String>,
}

impl NewCard {
    pub fn new(project: &Project) -> Self {
        let kinds = project
            .vocabulary()
            .into_iter()
            .flat_map(|vocabulary| vocabulary.kinds());
        let kinds: Vec<String> = kinds.map(str::to_owned).collect();
        let selected = project.selected_card().map(|(_, card)| &card.kind);
        let kind = selected
            .filter(|kind| kinds.contains(kind))
            .or(kinds.first());
        Self {
            name: NameField::default(),
            kind: kind.cloned().unwrap_or_default(),
            kinds,
        }
    }
}

impl Dialog for NewCard {
    fn title(&self) -> String {
        "New card".into()
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.name.ui(ui, "Name");
        let problem = desk.project.refuse_name(&self.name.text, None);
        objection(
            ui,
            problem.as_deref().filter(|_| !self.name.text.is_empty()),
        );
        widgets::caption(ui, "Kind");
        let kinds: Vec<(String, &str)> =
            self.kinds.iter().map(|k| (k.clone(), k.as_str())).collect();
        widgets::choice(ui, &mut self.kind, &kinds);
        if buttons(ui, "Create", problem.is_none(), "Cancel") {
            desk.project.new_card(&self.kind, &self.name.text);
            desk.listing.query.show_all();
            desk.view = View::Cards;
            ui.close();
        }
    }
}

/// "3 places in 2 files", without the card's own heading. None if there is no other.
fn other_mentions(project: &Project, name: &str) -> Option<String> {
    let own = project.selected_card().filter(|(_, card)| !card.is_family);
    let own_file = own.map(|(document, _)| &document.path);
    let found = project.mentions_of(name);
    let counts = found.iter().map(|(path, all)| {
        all.len()
            .saturating_sub(usize::from(Some(path) == own_file))
    });
    let counts: Vec<usize> = counts.filter(|&count| count > 0).collect();
    let places = counted(counts.iter().sum(), "place");
    (!counts.is_empty()).then(|| format!("{places} in {}", counted(counts.len(), "file")))
}

pub struct Rename {
    old: String,
    name: NameField,
    mentions: Option<String>,
    adds_formerly: bool,
    /// Built-in decks or cards name it, and those cannot be changed.
    is_named_elsewhere: bool,
}

impl Rename {
    pub fn new(project: &Project) -> Self {
        let old = project.selected_name().unwrap_or_default();
        let is_named_elsewhere = project
            .mentions_of(old)
            .iter()
            .any(|(p, _)| !project.is_writable(p));
        Self {
            old: old.to_owned(),
            name: NameField::new(old),
            mentions: other_mentions(project, old),
            // A player's save of a campaign names the cards that they own.
            adds_formerly: is_named_elsewhere || project.documents().any(Document::is_in_campaign),
            is_named_elsewhere,
        }
    }
}

impl Dialog for Rename {
    fn title(&self) -> String {
        format!("Rename “{}”", self.old)
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.name.ui(ui, "New name");
        let name = tidy(&self.name.text);
        let problem = (desk.project.refuse_renaming())
            .or_else(|| desk.project.refuse_name(&name, Some(&self.old)));
        objection(ui, problem.as_deref());
        ui.label(match &self.mentions {
            Some(_) if self.is_named_elsewhere => {
                "Built-in files name it too, and keep the old name.".into()
            }
            Some(mentions) => format!("The name also changes at {mentions}."),
            None => "No other card, test, deck or campaign names it.".into(),
        });
        ui.checkbox(
            &mut self.adds_formerly,
            "Keep the old name working in others' decks, records and saves",
        );
        if buttons(
            ui,
            "Rename",
            problem.is_none() && name != self.old,
            "Cancel",
        ) {
            desk.project.rename_card(&name, self.adds_formerly);
            desk.playtest.rename(&self.old, &name);
            ui.close();
        }
    }
}

pub struct Delete {
    name: String,
    mentions: String,
}

impl Delete {
    /// It asks only if something else would break.
    pub fn begin(desk: &mut Desk) {
        let name = desk.project.selected_name().unwrap_or_default().to_owned();
        if desk.project.selected_member().is_some() {
            return desk.show(DeleteMember {
                name,
                takes_family: false,
            });
        }
        match other_mentions(&desk.project, &name) {
            Some(mentions) => desk.show(Self { name, mentions }),
            None => Self::finish(desk, &name),
        }
    }

    fn finish(desk: &mut Desk, name: &str) {
        desk.project.delete_card();
        desk.tell(format!("Deleted “{name}”. Undo brings it back."));
    }
}

impl Dialog for Delete {
    fn title(&self) -> String {
        format!("Delete “{}”?", self.name)
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.label(format!(
            "It is named at {}, which will show as problems.",
            self.mentions
        ));
        if buttons(ui, "Delete", true, "Cancel") {
            Self::finish(desk, &self.name);
            ui.close();
        }
    }
}

/// A family makes all its cards or none.
struct DeleteMember {
    name: String,
    takes_family: bool,
}

impl Dialog for DeleteMember {
    fn title(&self) -> String {
        format!("Delete “{}”?", self.name)
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let cards = counted(desk.project.selected_family().len(), "card");
        ui.label(format!("It is of a family of {cards}. It can be made uncollectible, which takes it out of the pack and of all decks."));
        if desk.project.cards_of_line().is_some() {
            ui.checkbox(&mut self.takes_family, "Delete the whole family instead");
        }
        let deed = if self.takes_family {
            "Delete the family"
        } else {
            "Take it out"
        };
        if buttons(ui, deed, true, "Cancel") {
            match self.takes_family {
                true => desk.project.delete_card(),
                false => desk.project.take_out_of_pack(),
            };
            ui.close();
        }
    }
}
