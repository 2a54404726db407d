//! The choice between two versions of a file, with the lines in which they differ.

use std::path::PathBuf;
use std::time::Duration;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Label, ScrollArea, TextFormat, Ui};
use evc_terms::names::counted;
use evc_ui::theme::palette;
use evc_ui::widgets;
use similar::{DiffOp, DiffTag, TextDiff};

use super::Dialog;
use crate::ui::desk::Desk;

/// How much of each version is shown.
const MAX_ROWS: usize = 200;
const CONTEXT_ROWS: usize = 2;
/// After this long a coarser comparison will do.
const PATIENCE: Duration = Duration::from_millis(50);

pub struct Conflict(pub PathBuf);

impl Dialog for Conflict {
    fn title(&self) -> String {
        let name = self.0.file_name().unwrap_or_default().display();
        format!("{name} changed both here and on the disk")
    }

    fn width(&self) -> f32 {
        880.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let project = &mut desk.project;
        let own = project
            .document(&self.0)
            .map(|d| d.text().clone())
            .unwrap_or_default();
        let theirs = project.disk_version(&self.0).unwrap_or_default().to_owned();
        let difference = TextDiff::configure()
            .timeout(PATIENCE)
            .diff_lines(own.as_str(), &theirs);
        let places = difference.grouped_ops(CONTEXT_ROWS);
        ui.label(format!(
            "They differ in {}. Which one do you want to go on with?",
            counted(places.len(), "place")
        ));
        ui.columns_const(|[left, right]| {
            version(
                left,
                "Yours",
                difference.old_slices(),
                &places,
                DiffOp::old_range,
            );
            if left.button("Keep mine").clicked() {
                project.keep_own_version(&self.0);
            }
            widgets::caption(left, "The next save replaces the file on the disk.");
            version(
                right,
                "On the disk",
                difference.new_slices(),
                &places,
                DiffOp::new_range,
            );
            if right.button("Take the one on the disk").clicked() {
                project.use_disk_version(&self.0);
            }
            widgets::caption(right, "Undo brings yours back.");
        });
    }
}

fn version(
    ui: &mut Ui,
    title: &str,
    lines: &[&str],
    places: &[Vec<DiffOp>],
    range_of: fn(&DiffOp) -> std::ops::Range<usize>,
) {
    let colours = palette(ui);
    let format = |colour, background| TextFormat {
        background,
        ..TextFormat::simple(FontId::monospace(12.0), colour)
    };
    let (mut job, mut room) = (LayoutJob::default(), MAX_ROWS);
    for place in places {
        for part in place {
            let look = match part.tag() {
                DiffTag::Equal => format(colours.weak, Color32::TRANSPARENT),
                _ => format(colours.text, colours.selected),
            };
            for line in range_of(part).take(room) {
                let text = lines[line].trim_end_matches('\n');
                job.append(&format!("{:>4}  {text}\n", line + 1), 0.0, look.clone());
                room -= 1;
            }
        }
        if room == 0 {
            break;
        }
        job.append("\n", 0.0, format(colours.weak, Color32::TRANSPARENT));
    }
    ui.label(widgets::strong(title));
    colours.sheet().fill(colours.field).show(ui, |ui| {
        let area = ScrollArea::both().id_salt(title).auto_shrink(false);
        area.max_height(260.0)
            .min_scrolled_height(260.0)
            .show(ui, |ui| ui.vertical(|ui| ui.add(Label::new(job).extend())));
    });
}
