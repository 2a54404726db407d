//! The numbers of a card, each on its badge.

use std::cmp::Ordering;

use evc_looks::{Corner, Outline};
use resvg::tiny_skia::{Path, Transform};

use super::ornament::{self, Label};
use super::regions::{Regions, Sheet};
use crate::colour::{BLACK, Colour, WHITE};
use crate::face::Badge;
use crate::geometry::{Area, Point, circle, polar, polygon, star, svg_path};
use crate::scene::{Paint, Scene};

const SIZE: f32 = 108.0;
/// With its label.
pub(super) const HEIGHT: f32 = 128.0;
/// From one to the next in a row.
pub(super) const STEP: f32 = 128.0;
/// A row in the middle stands this far above the footer.
pub(super) const ROW_LIFT: f32 = 34.0;
const COLUMN_STEP: f32 = HEIGHT + 10.0;
const LABEL_HEIGHT: f32 = 28.0;

const BETTER: Colour = Colour::hex(0x6B_F5_8A);
const WORSE: Colour = Colour::hex(0xFF_8A_7A);

/// In a square of 100.
const SHIELD: &str = "M50 0Q72 11 95 11V48C95 75 73 94 50 104C27 94 5 75 5 48V11Q28 11 50 0Z";
const HEART: &str = "M50 17C60-4 102-2 102 35C102 65 70 88 50 102C30 88-2 65-2 35C-2-2 40-4 50 17Z";
const DROP: &str = "M50-6C66 13 95 30 95 58A45 43 0 0 1 5 58C5 30 34 13 50-6Z";

pub(super) fn draw_all(scene: &mut Scene, sheet: &Sheet<'_>, regions: &Regions, badges: &[Badge]) {
    for (index, badge) in badges.iter().enumerate() {
        let beside = |others: &[Badge]| {
            let alike = others.iter().filter(|other| other.corner == badge.corner);
            alike.count() as f32
        };
        let (index, count) = (beside(&badges[..index]), beside(badges));
        let column_height = regions.stage.bottom - sheet.safe.top;
        let centre = place(sheet.safe, badge.corner, index, count);
        let crowding = crowding(sheet.safe, column_height, badge.corner, count);
        scene.transform(crowding, |scene| draw(scene, sheet, badge, centre));
    }
}

/// Badges at the top go down over the art, and those at the bottom make a row.
fn place(safe: Area, corner: Corner, index: f32, count: f32) -> Point {
    let (left, right) = (safe.left + STEP / 2.0 - 2.0, safe.right - STEP / 2.0 + 2.0);
    let high = safe.top + SIZE / 2.0 - 2.0 + index * COLUMN_STEP;
    let low = safe.bottom - HEIGHT + SIZE / 2.0 + 4.0;
    match corner {
        Corner::TopLeft => (left, high),
        Corner::TopRight => (right, high),
        Corner::BottomLeft => (left + index * STEP, low),
        Corner::BottomRight => (right - (count - 1.0 - index) * STEP, low),
        Corner::Bottom => {
            let offset = (index - (count - 1.0) / 2.0) * STEP;
            (safe.centre().0 + offset, low - ROW_LIFT)
        }
    }
}

/// Shrinks a row or a column towards its corner, if it has too many badges for its room.
fn crowding(safe: Area, column_height: f32, corner: Corner, count: f32) -> Transform {
    let (in_column, in_row) = (column_height / COLUMN_STEP, safe.width() / STEP);
    let ((x, y), most) = match corner {
        Corner::TopLeft => ((safe.left, safe.top), in_column),
        Corner::TopRight => ((safe.right, safe.top), in_column),
        Corner::BottomLeft => ((safe.left, safe.bottom), in_row / 2.0),
        Corner::BottomRight => ((safe.right, safe.bottom), in_row / 2.0),
        Corner::Bottom => ((safe.centre().0, safe.bottom - ROW_LIFT), in_row),
    };
    let scale = (most / count).min(1.0);
    Transform::from_row(scale, 0.0, 0.0, scale, x * (1.0 - scale), y * (1.0 - scale))
}

fn draw(scene: &mut Scene, sheet: &Sheet<'_>, badge: &Badge, centre: Point) {
    let area = Area::around(centre, SIZE, SIZE);
    let colour = badge.colour.under_white();
    let mark = match (badge.change, badge.is_cost) {
        (Ordering::Equal, _) => None,
        (Ordering::Greater, false) | (Ordering::Less, true) => Some(BETTER),
        _ => Some(WORSE),
    };
    let shape = outline(badge.outline, area.inset(4.0));
    let shadow = outline(badge.outline, area.inset(4.0).moved(0.0, 4.0));
    scene.stroke(shadow, BLACK.faded(0.3), 14.0);
    scene.stroke(shape.clone(), colour.darker(0.75), 14.0);
    let fill = Paint::down(area, colour.lighter(0.12), colour.darker(0.3));
    scene.fill(shape.clone(), fill);
    let rim = if mark.is_some() { 9.0 } else { 5.0 };
    scene.stroke(shape, mark.unwrap_or(sheet.trim), rim);

    let (x, y) = (
        centre.0,
        centre.1 - if badge.label.is_empty() { 0.0 } else { 3.0 },
    );
    let (size, y) = match &badge.symbol {
        Some(symbol) => {
            let place = Area::around((x, y - 22.0), 33.0, 33.0);
            let paint = colour.lighter(0.8).into();
            ornament::symbol(scene, symbol, &sheet.small_print, place, paint);
            (48.0, y + 15.0)
        }
        None => (64.0, y),
    };
    let number = Label::new(&badge.digits, &sheet.small_print, size).within(SIZE * 0.64);
    number.draw_centred(scene, (x, y), WHITE);
    if !badge.label.is_empty() {
        draw_label(scene, sheet, &badge.label, (x, area.bottom + 2.0), colour);
    }
    if let Some(mark) = mark {
        draw_change(
            scene,
            (area.right - 8.0, area.top + 14.0),
            badge.change,
            mark,
        );
    }
}

fn draw_label(scene: &mut Scene, sheet: &Sheet<'_>, words: &str, centre: Point, colour: Colour) {
    let label = Label::capitals(words, &sheet.small_print, 18.0).within(STEP - 22.0);
    let pill = Area::around(centre, label.width() + 18.0, LABEL_HEIGHT).rounded(9.0);
    scene.fill(pill.clone(), colour.darker(0.72));
    scene.stroke(pill, sheet.trim, 2.0);
    label.draw_centred(scene, centre, WHITE);
}

/// An arrow, so that a change does not show by its colour alone.
fn draw_change(scene: &mut Scene, centre: Point, change: Ordering, colour: Colour) {
    let first = if change == Ordering::Greater {
        0.0
    } else {
        0.5
    };
    let corners = [0.0, 1.0, 2.0].map(|corner| polar(centre, 15.0, first + corner / 3.0));
    scene.fill(circle(centre, 23.0), colour.darker(0.85));
    scene.stroke(circle(centre, 23.0), colour, 3.0);
    scene.fill(polygon(corners), colour);
}

fn outline(outline: Outline, area: Area) -> Option<Path> {
    let (centre, radius) = (area.centre(), area.width() / 2.0);
    let drawn = |data| svg_path(data)?.transform(area.centring((100.0, 100.0), radius / 50.0));
    match outline {
        Outline::Circle => circle(centre, radius),
        Outline::Square => area.inset(4.0).rounded(18.0),
        Outline::Diamond => star(centre, 4, radius * 1.14, radius * 0.88),
        Outline::Hexagon => star(centre, 3, radius * 1.08, radius * 1.08),
        Outline::Burst => star(centre, 12, radius * 1.08, radius * 0.9),
        Outline::Shield => drawn(SHIELD),
        Outline::Heart => drawn(HEART),
        Outline::Drop => drawn(DROP),
    }
}
