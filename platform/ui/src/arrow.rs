//! A curved arrow from one thing on a table to another.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

const SEGMENTS: usize = 20;
/// How far it bends aside, against its length.
const BEND: f32 = 0.12;

/// It begins and ends a little inside the rects, so that it hides little of them.
pub fn arrow(painter: &Painter, from: Rect, to: Rect, Stroke { width, color }: Stroke) {
    let (start, tip) = (towards(from, to.center()), towards(to, from.center()));
    let head = 4.0 * width + 4.0;
    if start.distance(tip) < 4.0 {
        return;
    }
    let aside = (tip - start).rot90() * BEND;
    // It bends upwards, or where it is upright to the left.
    let bend = start.lerp(tip, 0.5)
        + if aside.y + 0.01 * aside.x > 0.0 {
            -aside
        } else {
            aside
        };
    let direction = (tip - bend).normalized();
    let neck = tip - direction * head;
    let point = |step: usize| {
        let share = step as f32 / SEGMENTS as f32;
        start.lerp(bend, share).lerp(bend.lerp(neck, share), share)
    };
    let shaft = Vec::from_iter((0..=SEGMENTS).map(point));
    let barb = direction.rot90() * head * 0.5;
    let edge = Color32::from_black_alpha(170);
    painter.add(Shape::line(shaft.clone(), (width + 3.0, edge)));
    painter.add(Shape::convex_polygon(
        vec![tip, neck - barb, neck + barb],
        color,
        (1.5, edge),
    ));
    painter.add(Shape::line(shaft, (width, color)));
    painter.circle(start, width + 1.0, color, (1.5, edge));
}

/// Where the way from the rect's middle to the point leaves its inner part.
fn towards(rect: Rect, point: Pos2) -> Pos2 {
    let (way, reach) = (point - rect.center(), rect.size() * 0.3);
    let share = (reach / way.abs().max(Vec2::splat(1.0))).min_elem();
    rect.center() + way * share.min(0.4)
}
