//! The zones under and around the cards: their outlines, names and counts.

use egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use evc_bytecode::Shape;
use evc_terms::names::capitalised;
use evc_ui::{theme, widgets};
use evc_vm::stage::Place;

use super::well::Well;
use super::{Gesture, Showing};
use crate::client::offers::Anchor;
use crate::client::projector::Projector;
use crate::window::paint;

pub fn title(projector: &Projector, place: Place) -> String {
    capitalised(projector.rules.zone_title(projector.rules.zone(place.zone)))
}

/// "Your discard pile"
pub fn full_title(projector: &Projector, place: Place) -> String {
    capitalised(&place.words(&projector.rules, &projector.voice))
}

pub fn paint(ui: &Ui, showing: &Showing<'_>, well: &Well) {
    let (painter, faint) = (ui.painter(), Color32::from_white_alpha(14));
    let darkness = if well.is_floating { 200 } else { 46 };
    painter.rect_filled(well.rect, 9, Color32::from_black_alpha(darkness));
    let outline = |rect: Rect| painter.rect_stroke(rect, 7, (1.0, faint), StrokeKind::Inside);
    let title = title(showing.projector, well.place);
    let colour = Color32::from_white_alpha(70);
    let pieces = showing.projector.scene.pieces(well.place);
    let name = |width| painter.layout(title.to_uppercase(), theme::strong(10.0), colour, width);
    match well.shape {
        Shape::Pile => drop(outline(well.middle())),
        Shape::Slots(slots) => {
            let is_free = |slot: &u16| pieces.iter().all(|piece| piece.card.slot != Some(*slot));
            for slot in 1..=slots {
                let (rect, faint) = (well.slot(slot), Color32::from_white_alpha(22));
                outline(rect);
                let font = theme::strong(rect.width().min(100.0) * 0.3);
                painter.text(rect.center(), Align2::CENTER_CENTER, slot, font, faint);
            }
            if let Some(rect) = (1..=slots).find(is_free).map(|slot| well.slot(slot)) {
                painter.galley(rect.min + vec2(7.0, 6.0), name(rect.width() - 14.0), colour);
            }
        }
        Shape::Row | Shape::Stacks if well.lots.is_empty() || well.is_column => {
            let painter = painter.with_clip_rect(well.rect);
            painter.galley(
                well.rect.min + vec2(8.0, 5.0),
                name(well.rect.width() - 12.0),
                colour,
            );
        }
        Shape::Row | Shape::Stacks => {
            let (at, name) = (well.rect.min + vec2(8.0, 5.0), name(f32::INFINITY));
            if at.x + name.size().x < well.lot_rect(0, pieces).left() {
                painter.galley(at, name, colour);
            }
        }
    }
}

/// A pile's name and size, over its cards.
pub fn paint_label(ui: &Ui, showing: &Showing<'_>, well: &Well) {
    let (count, card) = (
        showing.projector.scene.pieces(well.place).len(),
        well.middle(),
    );
    let painter = ui.painter();
    let size = (card.width() / 5.5).clamp(8.5, 11.5);
    let strip = well.rect.with_min_y(well.rect.bottom() - size - 8.0);
    let title = title(showing.projector, well.place);
    let words = painter.layout_no_wrap(title.clone(), FontId::proportional(size), Color32::WHITE);
    let line = Rect::from_center_size(strip.center(), vec2(words.size().x + 1.0, strip.height()));
    painter.rect_filled(strip, 7, Color32::from_black_alpha(215));
    let line = line.intersect(strip.shrink2(vec2(2.0, 0.0)));
    widgets::paint_line(
        ui,
        line,
        &title,
        FontId::proportional(size),
        Color32::LIGHT_GRAY,
    );
    if count > 0 {
        paint_count(ui, card.right_top() + vec2(-size, size) * 0.7, card, count);
    }
}

/// Beside its picture, where it hides no name, cost or text.
pub fn paint_stack_count(ui: &Ui, card: Rect, count: usize) {
    paint_count(ui, card.lerp_inside([0.8, 0.36]), card, count);
}

fn paint_count(ui: &Ui, at: Pos2, card: Rect, count: usize) {
    let size = (card.width() / 5.5).clamp(8.5, 11.5);
    let colours = (Color32::from_gray(235), Color32::BLACK);
    paint::pill(ui.painter(), at, &count.to_string(), size, colours);
}

/// Lights the zone and the slots that options are at. A pile is lit as its top card is.
pub fn light(ui: &Ui, showing: &Showing<'_>, well: &Well, gesture: &mut Gesture) {
    if let Shape::Slots(slots) = well.shape {
        for slot in 1..=slots {
            let options = showing.options_at(|it| *it == Anchor::Slot(well.place, slot));
            lit_patch(ui, showing, well.slot(slot), options, gesture);
        }
    }
    for place in (1..=well.lots.len() as u16 + 1).filter(|_| well.shape == Shape::Row) {
        let options = showing.options_at(|it| *it == Anchor::Slot(well.place, place));
        if let Some(colour) = showing.light(&options) {
            let (rect, x) = well.gap(place);
            let is_pointed_at = patch(ui, showing, rect, options, gesture);
            paint_gap(ui, (rect, x), colour, is_pointed_at);
        }
    }
    let options = showing.options_at(|it| *it == Anchor::Zone(well.place));
    lit_patch(ui, showing, well.rect, options, gesture);
}

/// A part of the table that can be clicked for these options, which have buttons too.
pub fn lit_patch(
    ui: &Ui,
    showing: &Showing<'_>,
    rect: Rect,
    options: Vec<usize>,
    gesture: &mut Gesture,
) {
    let Some(colour) = showing.light(&options) else {
        return;
    };
    let is_pointed_at = patch(ui, showing, rect, options, gesture);
    paint_patch(ui, rect, colour, is_pointed_at);
}

/// Says whether it is pointed at.
fn patch(
    ui: &Ui,
    showing: &Showing<'_>,
    rect: Rect,
    options: Vec<usize>,
    gesture: &mut Gesture,
) -> bool {
    let response = ui.interact(rect, Id::unique(("patch", options[0])), Sense::CLICK);
    let name = format!("{} (on the table)", showing.label(options[0]));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    let response = response.on_hover_text(showing.label(options[0]));
    if response.clicked() {
        gesture.clicked = Some((rect, options));
    }
    response.hovered()
}

pub fn paint_patch(ui: &Ui, rect: Rect, colour: Color32, is_pointed_at: bool) {
    let fill = colour.gamma_multiply(if is_pointed_at { 0.22 } else { 0.07 });
    (ui.painter()).rect(rect, 9, fill, (2.0, colour), StrokeKind::Inside);
}

pub fn paint_gap(ui: &Ui, (rect, x): (Rect, f32), colour: Color32, is_pointed_at: bool) {
    let reach = if is_pointed_at { 6.0 } else { 2.0 };
    let bar = Rect::from_x_y_ranges(x - reach..=x + reach, rect.shrink(6.0).y_range());
    ui.painter().rect_filled(bar, 4, colour);
}
