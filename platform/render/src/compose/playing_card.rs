//! The front of a card with an index: large marks in two corners, and pips between them.

use resvg::tiny_skia::Transform;

use super::ornament::{self, Label};
use super::regions::{INDEX_WIDTH, Regions, Sheet};
use crate::colour::Colour;
use crate::face::{Front, Index, Middle};
use crate::geometry::{Area, Point};
use crate::icons::Symbol;
use crate::picture::Picture;
use crate::scene::Scene;

/// From one mark of the index to the next.
const MARK_STEP: f32 = 158.0;

/// The bare card, its index, and its art or its pips.
pub(super) fn draw(
    scene: &mut Scene,
    sheet: &Sheet<'_>,
    regions: &Regions,
    front: &Front,
    index: &Index,
) {
    let ink = ink(sheet, front);
    scene.fill(sheet.whole.outline(), sheet.paper);
    // It parts the cards of a hand, which would otherwise be one white shape.
    scene.stroke(sheet.card.inset(14.0).rounded(26.0), ink.faded(0.45), 5.0);
    draw_index(scene, sheet, index, ink);
    let (x, y) = sheet.card.centre();
    scene.transform(Transform::from_rotate_at(180.0, x, y), |scene| {
        draw_index(scene, sheet, index, ink)
    });

    let stage = regions.stage;
    if let Some(picture) = front.art.as_ref().and_then(|art| Picture::of(art).ok()) {
        scene.clip(stage.rounded(18.0), |scene| scene.cover(stage, picture));
        return scene.stroke(stage.rounded(18.0), ink, 5.0);
    }
    let draw = |scene: &mut Scene, symbol: &Symbol, centre: Point, size: f32| {
        ornament::symbol(
            scene,
            symbol,
            &sheet.small_print,
            Area::around(centre, size, size),
            ink.into(),
        );
    };
    let side = stage.width().min(stage.height());
    match &index.middle {
        Middle::Pips(pip, 1) => draw(scene, pip, stage.centre(), side),
        Middle::Pips(pip, count) => {
            let size = (stage.width() * 0.44).min(stage.height() / 4.8);
            let field = stage.inset_by(size / 2.0, size / 2.0 + stage.height() * 0.06);
            for (across, down) in pip_places(*count) {
                let centre = (
                    field.left + across * field.width(),
                    field.top + down * field.height(),
                );
                draw(scene, pip, centre, size);
            }
        }
        Middle::Court(figure, suit) => {
            scene.fill(stage.rounded(18.0), ink.faded(0.1));
            scene.stroke(stage.rounded(18.0), ink, 5.0);
            draw(
                scene,
                figure,
                stage.centre(),
                (side * 0.94).min(stage.height() * 0.6),
            );
            let size = stage.height() * 0.17;
            let [first, _, last, _] = stage.inset(size * 0.62).corners();
            if let Some(suit) = suit {
                draw(scene, suit, first, size);
                draw(scene, suit, last, size);
            }
        }
    }
}

/// The card's colour, in a shade that stands out from its paper.
pub(super) fn ink(sheet: &Sheet<'_>, front: &Front) -> Colour {
    let colour = front.colours[0];
    match sheet.paper.brightness() > 0.5 {
        true => colour.under_white(),
        false => colour.lighter((0.55 - colour.brightness()).max(0.0)),
    }
}

fn draw_index(scene: &mut Scene, sheet: &Sheet<'_>, index: &Index, ink: Colour) {
    let step = MARK_STEP.min(sheet.safe.height() * 0.6 / index.marks.len() as f32);
    let x = sheet.safe.left + INDEX_WIDTH / 2.0;
    for (place, mark) in index.marks.iter().enumerate() {
        let centre = (x, sheet.safe.top + step * (place as f32 + 0.48));
        match mark {
            // Narrowed and not shrunk, so that 10 is as tall as 9.
            Symbol::Letters(letters) => {
                let label =
                    Label::new(letters, &sheet.small_print, step * 1.12).within(INDEX_WIDTH * 1.5);
                let narrowing = (INDEX_WIDTH / label.width()).min(1.0);
                let narrowed =
                    Transform::from_row(narrowing, 0.0, 0.0, 1.0, x * (1.0 - narrowing), 0.0);
                scene.transform(narrowed, |scene| label.draw_centred(scene, centre, ink));
            }
            _ => {
                let area = Area::around(centre, step * 0.88, step * 0.88);
                ornament::symbol(scene, mark, &sheet.small_print, area, ink.into());
            }
        }
    }
}

/// Two columns, and what is left over between them. Each place is from 0 to 1, across and down.
fn pip_places(count: usize) -> Vec<Point> {
    let (rows, between): (u8, &[f32]) = match count {
        2 => (0, &[0.0, 1.0]),
        3 => (0, &[0.0, 0.5, 1.0]),
        4 => (2, &[]),
        5 => (2, &[0.5]),
        6 => (3, &[]),
        7 => (3, &[0.25]),
        8 => (3, &[0.25, 0.75]),
        9 => (4, &[0.5]),
        _ => (4, &[1.0 / 6.0, 5.0 / 6.0]),
    };
    let heights = (0..rows).map(|row| f32::from(row) / f32::from(rows - 1));
    let columns = heights.flat_map(|down| [(0.0, down), (1.0, down)]);
    columns
        .chain(between.iter().map(|&down| (0.5, down)))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_card_has_as_many_pips_as_its_number() {
        for count in 2..=10 {
            assert_eq!(super::pip_places(count).len(), count);
        }
    }
}
