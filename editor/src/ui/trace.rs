//! What has happened in the playtest. Each event leads to the line that caused it.

use egui::{Label, RichText, ScrollArea, Ui};
use evc_runtime::{Event, EventKind};
use evc_ui::theme::{SMALL, palette};
use evc_ui::widgets;

use super::desk::Desk;
use crate::playtest::Run;

/// A loop can make a million.
const MAX_SHOWN: usize = 400;

pub fn ui(ui: &mut Ui, desk: &mut Desk) {
    widgets::section(ui, "Trace");
    let Some(run) = desk.playtest.run().cloned() else {
        return;
    };
    let count = run
        .stages
        .get(desk.playtest.cursor())
        .map_or(0, |stage| stage.events);
    if count == 0 {
        ui.weak("Nothing has happened yet.");
    }
    ScrollArea::vertical()
        .id_salt("trace")
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            let skipped = count.saturating_sub(MAX_SHOWN);
            if skipped > 0 {
                widgets::caption(ui, &evc_runtime::names::counted(skipped, "earlier event"));
            }
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.y = 5.0;
            for event in &run.events[skipped..count] {
                row(ui, desk, &run, event);
            }
        });
}

fn row(ui: &mut Ui, desk: &mut Desk, run: &Run, event: &Event) {
    let colours = palette(ui);
    let text = match event.kind {
        EventKind::Chose { .. } => widgets::strong(&event.text).color(colours.accent),
        EventKind::TurnBegan { .. } | EventKind::Finished { .. } => widgets::strong(&event.text),
        _ if event.cause.is_some() => RichText::new(&event.text),
        _ => RichText::new(&event.text).color(colours.weak),
    };
    let origin = run
        .report
        .origin(event)
        .filter(|place| desk.project.document(&place.path).is_some());
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        ui.add_space(10.0);
        if let Some((place, line)) = origin.zip(event.line) {
            let file = place
                .path
                .file_stem()
                .unwrap_or_default()
                .display()
                .to_string();
            let link = ui.link(RichText::new(format!("{file}:{line}")).size(SMALL));
            let cause = event.cause.as_deref().unwrap_or("The rules");
            if link
                .on_hover_text(format!("{cause} did this. Show the line."))
                .clicked()
            {
                desk.reveal(place);
            }
        }
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.add(Label::new(text.size(12.5)).wrap())
        });
    });
}
