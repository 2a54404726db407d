//! The results of the tests that name the selected card.

use egui::{Label, RichText, Sense, Ui};
use evc_terms::names::counted;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::desk::Desk;
use crate::project::TestResult;

/// A plain card may take part in hundreds.
const MAX_SHOWN: usize = 12;

pub fn ui(ui: &mut Ui, desk: &mut Desk) {
    let Some(name) = desk.project.selected_name() else {
        return;
    };
    widgets::section(ui, "Tests");
    let Some(tests) = desk.project.tests() else {
        ui.weak("Running…");
        return;
    };
    let about = tests
        .results
        .iter()
        .filter(|test| test.cards.iter().any(|card| card == name));
    let mut about: Vec<&TestResult> = about.collect();
    about.sort_by_key(|test| (test.failure.is_none(), !test.name.contains(name)));
    if about.is_empty() {
        ui.weak("No test names this card. Try it, and save the playtest as one.");
    }
    let mut followed = None;
    for test in about.iter().take(MAX_SHOWN) {
        if result(ui, test) {
            followed = Some(test.place.clone());
        }
    }
    if about.len() > MAX_SHOWN {
        widgets::caption(ui, &counted(about.len() - MAX_SHOWN, "more test"));
    }
    if let Some(place) = followed {
        desk.reveal(place);
    }
}

/// Says whether it was clicked.
fn result(ui: &mut Ui, test: &TestResult) -> bool {
    let colours = palette(ui);
    let (icon, colour, verdict) = match test.failure {
        Some(_) => (Icon::CircleX, colours.error, "Failed"),
        None => (Icon::CircleCheck, colours.good, "Passed"),
    };
    let mut is_clicked = false;
    widgets::with_icon(ui, icon, colour, |ui| {
        let name = ui.add(Label::new(RichText::new(&test.name).size(12.5)).sense(Sense::click()));
        name.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Link, true, format!("{verdict}: {}", test.name))
        });
        is_clicked = name
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked();
        if let Some(failure) = &test.failure {
            ui.label(RichText::new(failure).size(12.0).color(colours.error));
        }
    });
    is_clicked
}
