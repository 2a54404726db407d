//! What has happened in the playtest. It reads as a player's log does, with each move, or else
//! lists every event. Each row leads to the line that caused it.

use egui::{Id, Label, RichText, ScrollArea, Ui};
use evc_terms::sentence::Voice;
use evc_ui::theme::{SMALL, palette};
use evc_ui::widgets;
use evc_vm::stage::{Line, Weight};
use evc_vm::{Event, EventKind};

use super::desk::Desk;
use crate::playtest::Run;

/// A loop can make a million.
const MAX_SHOWN: usize = 400;
/// For each event that a line is part of, up to a few.
const INDENT: f32 = 10.0;
const MAX_INDENTS: u8 = 4;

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
        return;
    }
    let id = Id::unique("every event");
    let mut shows_all = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    (ui.checkbox(&mut shows_all, "Every event"))
        .on_hover_text("Also those that a player's log leaves out");
    ui.data_mut(|data| data.insert_temp(id, shows_all));
    let rows = (run.events[..count].iter()).filter_map(|(event, line)| match event.kind {
        _ if shows_all => Some((event, None)),
        EventKind::Chose { .. } => Some((event, line.as_ref())),
        _ => Some((event, Some(line.as_ref()?))),
    });
    let rows: Vec<_> = rows.collect();
    ScrollArea::vertical()
        .id_salt("trace")
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            let skipped = rows.len().saturating_sub(MAX_SHOWN);
            if skipped > 0 {
                widgets::caption(ui, &evc_terms::names::counted(skipped, "earlier event"));
            }
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.y = 5.0;
            for &(event, line) in &rows[skipped..] {
                row(ui, desk, &run, event, line);
            }
        });
}

fn row(ui: &mut Ui, desk: &mut Desk, run: &Run, event: &Event, line: Option<&Line>) {
    let colours = palette(ui);
    let words = line.map_or_else(
        || event.text.clone(),
        |it| Voice::default().say(&it.sentence),
    );
    let is_major = line.is_some_and(|line| line.weight == Weight::Major);
    let text = match event.kind {
        EventKind::Chose { .. } => widgets::strong(&words).color(colours.accent),
        EventKind::TurnBegan { .. } | EventKind::Finished { .. } => widgets::strong(&words),
        _ if event.cause.is_some() || is_major => RichText::new(words),
        _ => RichText::new(words).color(colours.weak),
    };
    let indent = INDENT * f32::from(line.map_or(0, |line| line.depth.min(MAX_INDENTS)));
    let origin = run
        .linked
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
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| {
            ui.add_space(indent);
            ui.add(Label::new(text.size(12.5)).wrap())
        });
    });
}
