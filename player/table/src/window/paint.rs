//! The colours and the small shapes of the table, which is dark whatever the system prefers.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shadow, StrokeKind, Vec2, vec2};
use evc_ui::theme;
use evc_vm::Rules;

/// The light on what a free move can be made with.
pub const LEGAL: Color32 = Color32::from_rgb(0x5E, 0xE6, 0xA8);
/// The light on what can be chosen in the middle of a move.
pub const TARGET: Color32 = Color32::from_rgb(0xFF, 0xC8, 0x57);
/// An arrow to a target.
pub const AIM: Color32 = Color32::from_rgb(0xFF, 0x5A, 0x4E);
/// The light on what is among the picks.
pub const PICKED: Color32 = Color32::WHITE;
pub const HINT: Color32 = Color32::from_rgb(0x6C, 0xD4, 0xFF);
pub const GAIN: Color32 = Color32::from_rgb(0x1B, 0x8A, 0x4E);
pub const LOSS: Color32 = Color32::from_rgb(0xC8, 0x2A, 0x3C);
pub const FAINT: Color32 = Color32::from_gray(185);

/// A card that is to be read.
pub const LARGE_WIDTH: f32 = 280.0;

/// For letters of size 1.
const PILL_MARGIN: Vec2 = vec2(0.65, 0.25);
const USUAL_FELT: u32 = 0x1E_3A_34;

/// Lit from above its middle.
pub fn felt(painter: &Painter, area: Rect, rules: &Rules) {
    const CORNERS: u32 = 48;
    let [_, red, green, blue] = (rules.playmat().felt)
        .map_or(USUAL_FELT, |colour| colour.0)
        .to_be_bytes();
    let colour = Color32::from_rgb(red, green, blue);
    let mut mesh = Mesh::default();
    mesh.colored_vertex(area.center(), colour.lerp_to_gamma(Color32::WHITE, 0.1));
    for corner in 0..CORNERS {
        let reach = Vec2::angled(TAU * corner as f32 / CORNERS as f32) * area.size() * 0.73;
        mesh.colored_vertex(
            area.center() + reach,
            colour.lerp_to_gamma(Color32::BLACK, 0.4),
        );
        mesh.add_triangle(0, corner + 1, (corner + 1) % CORNERS + 1);
    }
    painter.with_clip_rect(area).add(mesh);
}

/// Around a card, to be painted before it.
pub fn glow(painter: &Painter, card: Rect, colour: Color32) {
    let radius = (card.width() * 0.05) as u8;
    let halo = Shadow {
        offset: [0, 0],
        blur: 14,
        spread: 3,
        color: colour.gamma_multiply(0.6),
    };
    painter.add(halo.as_shape(card, radius));
    outline(painter, card, colour);
}

pub fn outline(painter: &Painter, card: Rect, colour: Color32) {
    painter.rect_stroke(
        card,
        card.width() * 0.05,
        (2.5, colour),
        StrokeKind::Outside,
    );
}

/// A few words on a round patch, with its colour and theirs.
pub fn pill(
    painter: &Painter,
    centre: Pos2,
    words: &str,
    size: f32,
    (fill, ink): (Color32, Color32),
) -> Rect {
    let words = painter.layout_no_wrap(words.to_owned(), theme::strong(size), ink);
    let inner = Align2::CENTER_CENTER.anchor_size(centre, words.size());
    let outer = inner.expand2(PILL_MARGIN * size);
    painter.rect_filled(outer, outer.height() / 2.0, fill);
    painter.galley(inner.min, words, ink);
    outer
}

pub fn pill_size(painter: &Painter, words: &str, size: f32) -> Vec2 {
    let words = painter.layout_no_wrap(words.to_owned(), theme::strong(size), Color32::WHITE);
    words.size() + 2.0 * PILL_MARGIN * size
}
