//! The doors and stairs between the rooms, with their locks.

use egui::{
    Color32, Id, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use evc_table::window::paint::{self, LOSS, TARGET};
use evc_ui::widgets::{self, Icon};

use super::plan::{Passage, Plan};
use super::scenery::{ARCH, BRASS, MASONRY};
use crate::campaign::{Campaign, Door};

const SHUT: Color32 = Color32::from_rgb(0x3B, 0x33, 0x4D);

pub(super) fn show(ui: &Ui, campaign: &Campaign, plan: &Plan) {
    let (story, painter) = (campaign.story(), ui.painter());
    for (index, door) in story.doors.iter().enumerate() {
        let Some((one, other)) = story.room(&door.from).zip(story.room(&door.to)) else {
            continue;
        };
        let lock = campaign.lock(door);
        let colour = if lock.is_none() && campaign.is_open(&door.from) {
            TARGET
        } else {
            SHUT
        };
        let middle = match plan.passage(one, other) {
            Passage::Door(foot) => {
                let leaf = Rect::from_min_max(
                    foot - vec2(7.0, (plan.cell.y * 0.24).min(38.0)),
                    foot + vec2(7.0, 0.0),
                );
                painter.rect(leaf, ARCH, colour, (2.0, MASONRY), StrokeKind::Outside);
                leaf.center()
            }
            Passage::Stairs(middle) => ladder(painter, middle, colour),
            Passage::Path(from, to) => {
                painter.extend(Shape::dotted_line(
                    &[from, to],
                    colour.gamma_multiply(0.6),
                    10.0,
                    1.5,
                ));
                from.lerp(to, 0.5)
            }
        };
        if let Some(lock) = lock {
            padlock(ui, Id::unique(("door", index)), middle, door, &lock);
        }
    }
}

fn ladder(painter: &Painter, middle: Pos2, colour: Color32) -> Pos2 {
    let rect = Rect::from_center_size(middle, vec2(14.0, 26.0));
    painter.rect_filled(rect.expand(3.0), 4, MASONRY);
    let stroke = Stroke::new(2.0, colour);
    for x in [rect.left(), rect.right()] {
        painter.vline(x, rect.y_range(), stroke);
    }
    for rung in [-8.0, 0.0, 8.0] {
        painter.hline(rect.x_range(), middle.y + rung, stroke);
    }
    middle
}

fn padlock(ui: &Ui, id: Id, middle: Pos2, door: &Door, lock: &str) {
    ui.painter().circle(middle, 14.0, LOSS, (2.0, BRASS));
    widgets::paint_icon(ui, middle, Icon::Lock, Color32::WHITE);
    if door.stamp_count > 1 {
        paint::pill(
            ui.painter(),
            middle + vec2(14.0, 11.0),
            &door.stamp_count.to_string(),
            11.0,
            (TARGET, MASONRY),
        );
    }
    let words = format!("The door to {} {lock}.", door.to);
    let response = ui.interact(
        Rect::from_center_size(middle, Vec2::splat(28.0)),
        id,
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &words));
    response.on_hover_text(words);
}

/// Names a locked door on the way to a room.
pub(super) fn obstacle(campaign: &Campaign, room: &str) -> String {
    let (mut behind, mut next) = (vec![room], 0);
    while let Some(&here) = behind.get(next) {
        for door in &campaign.story().doors {
            for (near, far) in [(&door.from, &door.to), (&door.to, &door.from)] {
                if near != here || behind.contains(&far.as_str()) {
                    continue;
                }
                let is_inward = *near == door.to || campaign.is_open(far);
                match campaign.lock(door) {
                    Some(lock) if is_inward => return format!("The door to {here} {lock}."),
                    Some(_) => {}
                    None => behind.push(far),
                }
            }
        }
        next += 1;
    }
    format!("The way to {room} is locked.")
}
