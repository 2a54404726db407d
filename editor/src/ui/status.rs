//! The bar at the bottom: how the game stands, what is under way, and the latest news.

use egui::{Button, Color32, Label, RichText, Ui};
use evc_driver::Severity;
use evc_terms::names::counted;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::desk::Desk;
use super::marks;

pub fn ui(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (icon, colour, text) in standing(ui, desk) {
            let atoms = (
                widgets::glyph(icon).size(13.0).color(colour),
                RichText::new(&text).size(12.0),
            );
            let button = ui.add(Button::new(atoms).frame_when_inactive(false));
            if button.accessible_name(text).clicked() {
                desk.ask(Action::Problems);
            }
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            export_progress(ui, desk);
            let place = desk.project.root().display().to_string();
            let place = if desk.project.is_built_in() {
                "A built-in game".to_owned()
            } else {
                place
            };
            let toast = desk.toast().map(|(news, time_left)| {
                ui.ctx().request_repaint_after(time_left);
                news
            });
            let text = match desk.project.failure.as_deref().or(toast) {
                Some(news) => RichText::new(news).color(palette(ui).accent),
                None => RichText::new(place).color(palette(ui).weak),
            };
            ui.add(Label::new(text.size(12.0)).truncate());
        });
    });
}

fn standing(ui: &Ui, desk: &Desk) -> Vec<(Icon, Color32, String)> {
    let (project, colours) = (&desk.project, palette(ui));
    let mut parts = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let count = project
            .problems()
            .filter(|p| p.severity == severity)
            .count();
        let (icon, colour) = (
            marks::severity_icon(severity),
            marks::severity_colour(colours, severity),
        );
        parts.extend((count > 0).then(|| (icon, colour, counted(count, severity.name()))));
    }
    if parts.is_empty() && project.report().is_some() {
        parts.push((Icon::CircleCheck, colours.good, "No problems".into()));
    }
    let results = project.tests().map_or(&[][..], |tests| &tests.results);
    let failed = results
        .iter()
        .filter(|result| result.failure.is_some())
        .count();
    let total = counted(results.len(), "test");
    parts.extend(match failed {
        _ if results.is_empty() => None,
        0 => Some((Icon::FlaskConical, colours.good, format!("{total} passed"))),
        _ => Some((
            Icon::FlaskConical,
            colours.error,
            format!("{failed} of {total} failed"),
        )),
    });
    if project.is_checking() {
        // Nothing else would draw the frame in which it turns out to be slow.
        ui.ctx().request_repaint_after_secs(0.2);
    }
    let is_slow = project.is_slow_to_compile();
    parts.extend(is_slow.then(|| (Icon::Clock, colours.weak, "Checking…".into())));
    parts
}

fn export_progress(ui: &mut Ui, desk: &mut Desk) {
    let Some(progress) = desk.exporter.progress() else {
        return;
    };
    if widgets::tool(ui, Icon::X, "Cancel the export").clicked() {
        desk.exporter.cancel();
        desk.tell("The export was cancelled.");
    }
    widgets::progress_bar(ui, progress, 160.0);
    widgets::caption(ui, "Exporting");
}
