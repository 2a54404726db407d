//! Diagnostics with their fixes: those of one piece of source, and the list of all.

use std::ops::Range;
use std::path::Path;

use egui::{AtomExt, Button, FontId, ScrollArea, Sense, Ui, vec2};
use evc_ui::theme::{BODY, SMALL, palette};
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::desk::Desk;
use super::marks;
use crate::project::{Anchor, Problem};

/// A part of a file may have hundreds. The rest show as the first are mended.
const MAX_SHOWN: usize = 30;

pub fn words(ui: &mut Ui, problem: &Problem) {
    let colours = palette(ui);
    ui.label(widgets::message(&problem.message, BODY, colours.text));
    for note in &problem.notes {
        ui.label(widgets::message(note, 12.5, colours.weak));
    }
}

/// With `has_links`, each has a link to its line.
pub fn of_part(ui: &mut Ui, desk: &mut Desk, path: &Path, part: &Range<usize>, has_links: bool) {
    let (mut taken, mut followed) = (None, None);
    for (range, problem) in desk
        .project
        .problems_in(path, part)
        .into_iter()
        .take(MAX_SHOWN)
    {
        let colour = marks::severity_colour(palette(ui), problem.severity);
        widgets::callout(ui, marks::severity_icon(problem.severity), colour, |ui| {
            words(ui, problem);
            let fix = problem
                .fix
                .as_ref()
                .filter(|_| desk.project.is_writable(path));
            if fix.is_none() && !has_links {
                return;
            }
            ui.horizontal_wrapped(|ui| {
                if let Some(fix) = fix {
                    let title =
                        widgets::message(&fix.title, BODY, palette(ui).text).atom_shrink(true);
                    let button = Button::new((widgets::glyph(Icon::WandSparkles), title)).wrap();
                    if ui
                        .add(button)
                        .accessible_name(&fix.title)
                        .on_hover_text(fix.title.replace('`', ""))
                        .clicked()
                    {
                        taken = Some(fix.clone());
                    }
                }
                let document = desk.project.document(path).filter(|_| has_links);
                let line = document.map(|document| document.line_at(range.start));
                if line.is_some_and(|line| ui.link(format!("Line {line}")).clicked()) {
                    followed = Some(problem.place.clone());
                }
            });
        });
    }
    if let Some(fix) = taken {
        desk.project.apply_fix(&fix);
    }
    if let Some(place) = followed {
        desk.reveal(place);
    }
}

/// Every problem and every failed test of the game.
pub fn overview(ui: &mut Ui, desk: &mut Desk) {
    let close = |ui: &mut Ui| {
        if widgets::tool(ui, Icon::X, "Hide the problems").clicked() {
            desk.ask(Action::Problems);
        }
    };
    widgets::bar(ui, close, |ui| drop(ui.label(widgets::strong("Problems"))));
    let colours = palette(ui);
    let mut problems: Vec<&Problem> = desk.project.problems().collect();
    problems.sort_by_key(|problem| problem.severity);
    let problems = problems.into_iter().map(|problem| {
        let look = (
            marks::severity_icon(problem.severity),
            marks::severity_colour(colours, problem.severity),
        );
        (look, &problem.message, &problem.place)
    });
    let results = desk
        .project
        .tests()
        .into_iter()
        .flat_map(|tests| &tests.results);
    let failed = results.filter(|result| result.failure.is_some());
    let failed = failed.map(|test| ((Icon::FlaskConical, colours.error), &test.name, &test.place));
    let entries: Vec<_> = problems.chain(failed).collect();
    if entries.is_empty() {
        ui.weak("Nothing is wrong.");
    }
    let mut followed = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, 26.0, entries.len(), |ui, shown| {
            for &((icon, colour), message, place) in &entries[shown] {
                let message = evc_terms::names::capitalised(&message.replace('`', ""));
                let response = widgets::list_row(ui, 26.0, false, &message, Sense::click());
                widgets::paint_icon(
                    ui,
                    response.rect.left_center() + vec2(14.0, 0.0),
                    icon,
                    colour,
                );
                let rest = response.rect.with_min_x(response.rect.left() + 30.0);
                let (left, right) = rest.split_left_right_at_fraction(0.72);
                widgets::paint_line(ui, left, &message, FontId::proportional(BODY), colours.text);
                widgets::paint_line(
                    ui,
                    right.shrink2(vec2(8.0, 0.0)),
                    &place_name(desk, place),
                    FontId::proportional(SMALL),
                    colours.weak,
                );
                if response.clicked() {
                    followed = Some(place.clone());
                }
            }
        });
    if let Some(place) = followed {
        desk.reveal(place);
    }
}

/// "Night Owl · cards.evc:12"
fn place_name(desk: &Desk, place: &Anchor) -> String {
    let file = desk.project.short_name(&place.path);
    let Some((document, range)) = desk.project.locate(place) else {
        return file;
    };
    let line = document.line_at(range.start);
    match document.card_at(range.start) {
        Some(card) => format!("{} · {file}:{line}", document.cards()[card].name),
        None => format!("{file}:{line}"),
    }
}
