//! All around the rooms: a night sky, a skyline, walls, roofs and the name in lights.

use egui::{
    Align2, Color32, CornerRadius, Mesh, Painter, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2,
};
use evc_table::window::paint::TARGET;
use evc_ui::theme;
use evc_vm::{Generator, Seed};

use super::plan::{Plan, WALL};
use crate::window::campaign::stage::Stage;

const ZENITH: Color32 = Color32::from_rgb(0x0B, 0x0D, 0x24);
const HORIZON: Color32 = Color32::from_rgb(0x45, 0x2B, 0x5E);
const CITY: Color32 = Color32::from_rgb(0x1C, 0x16, 0x36);
const GROUND: Color32 = Color32::from_rgb(0x0D, 0x0B, 0x18);
const ROOF: Color32 = Color32::from_rgb(0x33, 0x29, 0x52);
pub(super) const MASONRY: Color32 = Color32::from_rgb(0x14, 0x10, 0x21);
pub(super) const BRASS: Color32 = Color32::from_rgb(0xC9, 0xA8, 0x62);
pub(super) const ARCH: CornerRadius = CornerRadius {
    nw: 9,
    ne: 9,
    sw: 0,
    se: 0,
};

pub(super) fn paint(ui: &Ui, stage: &Stage<'_>, plan: &Plan) {
    let (painter, story) = (&ui.painter_at(plan.area), stage.story());
    let mut random = Generator::new(Seed(0));
    let mut share = || random.below(1000) as f32 / 1000.0;
    let sky = plan.area.with_max_y(plan.house.bottom());
    gradient(painter, sky, ZENITH, HORIZON);
    for _ in 0..110 {
        let at = sky.min + vec2(share(), share() * 0.7) * sky.size();
        painter.circle_filled(
            at,
            0.5 + share(),
            Color32::WHITE.gamma_multiply(0.15 + share() * 0.6),
        );
    }
    let moon = sky.min + vec2(0.9, 0.14) * sky.size();
    for (radius, opacity) in [(60.0, 0.03), (44.0, 0.05), (28.0, 1.0)] {
        painter.circle_filled(
            moon,
            radius,
            Color32::from_rgb(0xF6, 0xEE, 0xCF).gamma_multiply(opacity),
        );
    }
    skyline(painter, sky, &mut share);
    painter.rect_filled(plan.area.with_min_y(sky.bottom()), 0, GROUND);
    let outlines: Vec<Rect> = story.rooms.iter().map(|room| plan.outline(room)).collect();
    for &outline in &outlines {
        let is_covered = outlines.iter().any(|other| {
            other.bottom() <= outline.top()
                && other.x_range().shrink(1.0).intersects(outline.x_range())
        });
        if !is_covered {
            let is_wide = outline.width() > plan.cell.x;
            roof(
                painter,
                outline,
                plan.cell.y * if is_wide { 0.3 } else { 0.2 },
            );
        }
    }
    for (margin, colour) in [(WALL / 2.0 + 2.5, ROOF), (WALL / 2.0 + 0.5, MASONRY)] {
        for outline in &outlines {
            painter.rect_filled(outline.expand(margin), 2, colour);
        }
    }
    let middle = pos2(
        sky.center().x,
        (sky.top() + plan.house.top() - plan.cell.y * 0.3) / 2.0,
    );
    for (offset, colour) in [(2.0, Color32::BLACK), (0.0, TARGET)] {
        painter.text(
            middle + Vec2::DOWN * offset,
            Align2::CENTER_CENTER,
            &story.title,
            theme::strong(sky.width().min(1200.0) / 36.0),
            colour,
        );
    }
}

pub(super) fn gradient(painter: &Painter, rect: Rect, top: Color32, bottom: Color32) {
    let mut mesh = Mesh::default();
    for (corner, colour) in [
        (rect.left_top(), top),
        (rect.right_top(), top),
        (rect.right_bottom(), bottom),
        (rect.left_bottom(), bottom),
    ] {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(0, 2, 3);
    painter.add(mesh);
}

fn skyline(painter: &Painter, sky: Rect, share: &mut impl FnMut() -> f32) {
    let mut left = sky.left();
    while left < sky.right() {
        let size = vec2(34.0 + share() * 46.0, sky.height() * (0.3 + share() * 0.4));
        let tower = Rect::from_min_size(pos2(left, sky.bottom() - size.y), size);
        painter.rect_filled(tower, 0, CITY);
        for _ in 0..12 {
            let cell = (vec2(share(), share()) * (size - vec2(12.0, 20.0)) / 11.0).floor();
            let window =
                Rect::from_min_size(tower.min + vec2(6.0, 9.0) + cell * 11.0, vec2(3.0, 5.0));
            painter.rect_filled(window, 0, TARGET.gamma_multiply(0.25));
        }
        left = tower.right() + share() * 8.0;
    }
}

fn roof(painter: &Painter, room: Rect, height: f32) {
    let (eaves, slope) = (room.expand(WALL), height * 0.6);
    let ridge = (
        eaves.left() + slope..=eaves.right() - slope,
        eaves.top() - height,
    );
    let corners = vec![
        eaves.left_top(),
        pos2(*ridge.0.start(), ridge.1),
        pos2(*ridge.0.end(), ridge.1),
        eaves.right_top(),
    ];
    painter.add(Shape::convex_polygon(
        corners,
        ROOF,
        Stroke::new(1.0, MASONRY),
    ));
    let count = (room.width() / 80.0).max(1.0) as usize;
    for index in 0..count {
        let x = room.left() + room.width() * (index as f32 + 1.0) / (count as f32 + 1.0);
        let dormer = Rect::from_center_size(
            pos2(x, eaves.top() - height * 0.45),
            vec2(0.3, 0.42) * height,
        );
        painter.rect_filled(dormer, ARCH, TARGET.gamma_multiply(0.55));
    }
    painter.hline(ridge.0, ridge.1, (2.0, BRASS));
}
