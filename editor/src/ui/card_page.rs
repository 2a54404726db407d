//! The selected card: its source with its problems, its form and its texts.

use egui::{Id, Label, RichText, ScrollArea, Ui};
use evc_driver::Severity;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::code::{CodeEditor, Excerpt};
use super::desk::Desk;
use super::form::FormPane;
use super::{problems, texts};
use crate::project::Problem;

/// From this width on, the form stands beside the source and not under it.
const TWO_COLUMNS: f32 = 1000.0;

#[derive(Default)]
pub struct CardPage {
    pub code: CodeEditor,
    form: FormPane,
}

impl CardPage {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if desk.project.selected_rows().is_none() {
            return no_card(ui, desk);
        }
        heading(ui, desk);
        let area = ScrollArea::vertical().id_salt(desk.project.selection_serial());
        area.auto_shrink(false).show(ui, |ui| {
            if ui.available_width() >= TWO_COLUMNS {
                let (spacing, width) = (ui.spacing().item_spacing, ui.available_width());
                ui.horizontal_top(|ui| {
                    column(ui, width * 0.58, |ui| self.titled_source(ui, desk, 20));
                    ui.add_space(spacing.x);
                    column(ui, ui.available_width(), |ui| self.form.ui(ui, desk));
                });
            } else {
                self.titled_source(ui, desk, 6);
                self.form.ui(ui, desk);
            }
            texts::ui(ui, desk, &mut self.form);
        });
    }

    fn titled_source(&mut self, ui: &mut Ui, desk: &mut Desk, least_rows: usize) {
        widgets::section(ui, "Source");
        self.source(ui, desk, least_rows);
    }

    pub fn source(&mut self, ui: &mut Ui, desk: &mut Desk, least_rows: usize) {
        let Some((document, range)) = desk.project.selected_rows() else {
            return;
        };
        let path = document.path.clone();
        let excerpt = Excerpt {
            id: Id::unique(("source", desk.project.selection_serial())),
            name: "Source",
            path: &path,
            range,
            least_rows,
        };
        self.code.ui(ui, &mut desk.project, &excerpt);
        if !desk.project.is_writable(&path) {
            let text = match desk.project.selected_member() {
                Some(_) => {
                    "This family is built in. A change to the card's attributes or text puts an override in your own file."
                }
                None => "This card is part of a built-in game. Duplicate it to make your own.",
            };
            widgets::notice(ui, Icon::Lock, palette(ui).weak, text);
        }
        if let Some((_, range)) = desk.project.selected_rows() {
            problems::of_part(ui, desk, &path, &range, false);
        }
        if desk.project.has_broken_rule() {
            broken_rules(ui, desk);
        }
    }
}

fn column(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(width);
        contents(ui);
    });
}

fn heading(ui: &mut Ui, desk: &mut Desk) {
    let name = desk.project.selected_name().unwrap_or_default().to_owned();
    let place = desk.project.selected_card().map(|(document, card)| {
        let kind = desk
            .project
            .selected_member()
            .map(|member| format!("{} of a family", member.kind));
        format!(
            "{} in {}",
            kind.as_ref().unwrap_or(&card.kind),
            document.path.file_name().unwrap_or_default().display()
        )
    });
    let tools = |ui: &mut Ui| {
        if widgets::button_if(ui, Action::TryCard.is_possible(desk), Icon::Play, "Try it").clicked()
        {
            desk.ask(Action::TryCard);
        }
        ui.spacing_mut().item_spacing.x = 2.0;
        for (action, icon, name) in [
            (Action::Delete, Icon::Trash2, "Delete the card"),
            (Action::Duplicate, Icon::Copy, "Duplicate the card"),
            (Action::Rename, Icon::Pencil, "Rename the card"),
        ] {
            if widgets::tool_if(ui, action.is_possible(desk), icon, name).clicked() {
                desk.ask(action);
            }
        }
    };
    widgets::bar(ui, tools, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.add(Label::new(RichText::new(name).heading()).truncate());
        ui.add(Label::new(RichText::new(place.unwrap_or_default()).weak()).truncate());
    });
}

fn broken_rules(ui: &mut Ui, desk: &mut Desk) {
    widgets::callout(ui, Icon::CircleX, palette(ui).error, |ui| {
        ui.label("The rules have a mistake. Faces and playtests wait until it is mended.");
        let is_outside_cards = |problem: &&Problem| {
            let found = desk.project.locate(&problem.place);
            problem.severity == Severity::Error
                && found.is_some_and(|(document, range)| document.card_at(range.start).is_none())
        };
        let mistake = desk.project.problems().find(is_outside_cards).cloned();
        if let Some(mistake) = mistake.filter(|_| ui.link("Show the mistake").clicked()) {
            desk.reveal(mistake.place);
        }
    });
}

fn no_card(ui: &mut Ui, desk: &mut Desk) {
    if desk.project.has_broken_rule() {
        broken_rules(ui, desk);
    }
    widgets::nothing_here(
        ui,
        Icon::SquarePen,
        "No cards yet",
        "Every set begins with one.",
    );
    ui.vertical_centered(|ui| {
        if widgets::primary(
            ui,
            Action::NewCard.is_possible(desk),
            "Write the first card",
        )
        .clicked()
        {
            desk.ask(Action::NewCard);
        }
    });
}
