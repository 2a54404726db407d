//! The back of a game's cards.

use super::ornament;
use super::regions::Sheet;
use crate::colour::Colour;
use crate::face::Back;
use crate::geometry::{Area, circle, polar, polygon, star};
use crate::picture::Picture;
use crate::scene::{Paint, Scene};
use crate::text::{Align, Frame, Paragraph, Span, Style};

const RAYS: u8 = 28;

pub(super) fn draw(scene: &mut Scene, sheet: &Sheet<'_>, back: &Back) {
    scene.fill(sheet.whole.outline(), sheet.border);
    if let Some(picture) = back.art.as_ref().and_then(|art| Picture::of(art).ok()) {
        return scene.clip(sheet.whole.outline(), |scene| {
            scene.cover(sheet.whole, picture)
        });
    }
    let colour = back.emblem.colour.under_white();
    let field = sheet.safe;
    let radius = field.width().min(field.height() * 0.7) * 0.29;
    let centre = (field.centre().0, field.centre().1 - radius * 0.42);
    scene.clip(field.rounded(26.0), |scene| {
        scene.fill(
            field.outline(),
            Paint::down(field, colour, colour.darker(0.6)),
        );
        for ray in 0..RAYS {
            let turns = |side: f32| (f32::from(ray) + side) / f32::from(RAYS);
            let edge = |side| polar(centre, field.width() + field.height(), turns(side));
            let outline = polygon([centre, edge(-0.25), edge(0.25)]);
            scene.fill(outline, colour.darker(0.8).faded(0.22));
        }
    });
    draw_rules(scene, field, sheet.trim);

    scene.fill(star(centre, 16, radius * 1.3, radius * 1.1), sheet.trim);
    scene.fill(circle(centre, radius * 1.04), colour.darker(0.72));
    scene.stroke(circle(centre, radius * 0.95), sheet.trim, 3.0);
    let family = &sheet.face.title_family;
    let figure = Area::around(centre, radius * 1.35, radius * 1.35);
    let shine = Paint::down(figure, sheet.trim.lighter(0.6), sheet.trim);
    ornament::symbol(scene, &back.emblem.symbol, family, figure, shine);

    let top = centre.1 + radius * 1.42;
    let frame = Frame {
        area: field
            .inset(60.0)
            .rows(top, (top + 190.0).min(field.bottom - 40.0)),
        sag: 0.0,
        align: Align::Centre,
        largest: 96.0 / sheet.point,
        smallest: 20.0 / sheet.point,
        point: sheet.point,
    };
    let title = Paragraph::set(&[Span::plain(&back.title, Style::BOLD)], family, frame);
    ornament::paragraph(scene, &title, family, sheet.trim.lighter(0.4));
}

/// A double line, with a star in each corner.
fn draw_rules(scene: &mut Scene, field: Area, trim: Colour) {
    scene.stroke(field.rounded(26.0), trim, 5.0);
    scene.stroke(field.inset(16.0).rounded(14.0), trim.faded(0.55), 2.0);
    for corner in field.inset(54.0).corners() {
        scene.fill(star(corner, 4, 22.0, 6.5), trim);
    }
}
