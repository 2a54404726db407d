//! The line across the middle of the table: what is happening, or what the player is to do.

use egui::{Color32, CursorIcon, Id, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use super::{Gesture, Showing};
use crate::client::offers::Question;
use crate::window::choices;
use crate::window::paint::{self, LEGAL, TARGET};

const SIZE: f32 = 14.0;
const GAP: f32 = 8.0;

/// The options that are no cards follow the question, if they fit.
pub fn show(ui: &Ui, showing: &Showing<'_>, rect: Rect, gesture: &mut Gesture) {
    let (projector, dark) = (showing.projector, Color32::from_black_alpha(190));
    let last_line =
        (projector.journal.lines.last()).map(|(it, _)| projector.voice.say(&it.sentence));
    let (words, colours) = match (showing.question, last_line.as_deref()) {
        (_, Some(line)) if !projector.is_settled() => (line, (dark, Color32::WHITE)),
        (Some(question), _) if !question.is_free => (showing.status, (TARGET, Color32::BLACK)),
        (Some(_), _) => (showing.status, (dark, LEGAL)),
        _ if !projector.is_settled() || showing.status.is_empty() => return,
        _ => (showing.status, (dark, Color32::WHITE)),
    };
    let painter = ui.painter().with_clip_rect(rect);
    let width = |words: &str| paint::pill_size(&painter, words, SIZE).x + GAP;
    let mut options = showing.question.map(buttons).unwrap_or_default();
    let mut taken: f32 = options.iter().map(|(_, words)| width(words)).sum();
    if width(words) + taken > rect.width() {
        (options, taken) = (Vec::new(), 0.0);
    }
    let mut left = rect.center().x - (width(words) + taken) / 2.0;
    let mut next = |words: &str| {
        left += width(words);
        let centre = pos2(left - width(words) / 2.0, rect.center().y);
        Rect::from_center_size(centre, paint::pill_size(&painter, words, SIZE))
    };
    let label = next(words);
    paint::pill(&painter, label.center(), words, SIZE, colours);
    let response = ui.interact(label, Id::unique("ribbon"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    for (option, words) in options {
        let light = showing.light(option.as_slice()).unwrap_or(LEGAL);
        let button = next(words);
        let response = ui.interact(button, Id::unique(("ribbon", option)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, words));
        let colours = match response.hovered() {
            true => (light, Color32::BLACK),
            false => (dark, Color32::WHITE),
        };
        paint::pill(&painter, button.center(), words, SIZE, colours);
        painter.rect_stroke(
            button,
            button.height() / 2.0,
            (1.5, light),
            egui::StrokeKind::Inside,
        );
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            (gesture.chosen, gesture.has_confirmed) = (option, option.is_none());
        }
    }
}

/// Each with its option. The one without confirms the picks.
fn buttons(question: &Question) -> Vec<(Option<usize>, &str)> {
    let mut options = question.buttons();
    // Ending the turn is too easily done by mistake here.
    options.extend(question.pass().filter(|_| !question.is_free));
    options.sort_by_key(|&option| question.key_of(option));
    // The number would be missing among them, and abilities are on their card.
    options.retain(|_| question.ranges.is_empty() && !question.is_about_abilities);
    let labelled = |option: usize| (Some(option), question.offers[option].label.as_str());
    let confirmation = question
        .whole_answer()
        .map(|it| (None, choices::confirmation(&it)));
    options
        .into_iter()
        .map(labelled)
        .chain(confirmation)
        .collect()
}
