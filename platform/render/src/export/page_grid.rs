//! Where cards and cut marks go on a page. Lengths are in points.

use evc_looks::{DOTS_PER_INCH, Stock};
use resvg::tiny_skia::Transform;

use super::{Export, Paper};
use crate::colour::{BLACK, Colour};
use crate::geometry::{Area, Point, line};
use crate::scene::Scene;

pub(super) const POINTS_PER_DOT: f32 = 72.0 / DOTS_PER_INCH as f32;
/// Home printers leave about 5 mm of the edge blank.
const MARGIN: f32 = 14.0;
const MARK_GAP: f32 = 2.0;
const MARK_LENGTH: f32 = 14.0;
const MARK_WIDTH: f32 = 0.4;
/// The arm of the cross at a card's corner, which is lost when the corner is rounded.
const CROSS_ARM: f32 = 3.5;
const CROSS_COLOUR: Colour = Colour::hex(0x9A_9A_9A);

/// Cards side by side in the middle of an upright page.
pub(super) struct Grid {
    pub page: Point,
    /// Of an upright card, when it is cut.
    pub card: Point,
    /// On each side.
    pub bleed: f32,
    /// The cards lie on their sides, because more fit that way.
    is_turned: bool,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn new(export: &Export, stock: Stock) -> Self {
        let page = match export.paper {
            Paper::A4 => (595.276, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let points = |dots: u32| dots as f32 * POINTS_PER_DOT;
        let card = (points(stock.width), points(stock.height));
        let bleed = points(export.bleed_in_dots()) / 2.0;
        let count = |room: f32, side: f32| ((room - 2.0 * MARGIN) / (side + 2.0 * bleed)) as usize;
        let upright = (count(page.0, card.0), count(page.1, card.1));
        let turned = (count(page.0, card.1), count(page.1, card.0));
        let is_turned = turned.0 * turned.1 > upright.0 * upright.1;
        let (columns, rows) = if is_turned { turned } else { upright };
        Self {
            page,
            card,
            bleed,
            is_turned,
            columns: columns.max(1),
            rows: rows.max(1),
        }
    }

    /// Where a card is cut.
    fn cut(&self, slot: usize) -> Area {
        let (width, height) = match self.is_turned {
            true => (self.card.1, self.card.0),
            false => self.card,
        };
        let offset = |index: usize, count: usize, side: f32| {
            (index as f32 - (count - 1) as f32 / 2.0) * (side + 2.0 * self.bleed)
        };
        let x = self.page.0 / 2.0 + offset(slot % self.columns, self.columns, width);
        let y = self.page.1 / 2.0 + offset(slot / self.columns, self.rows, height);
        Area::around((x, y), width, height)
    }

    pub fn front(&self, slot: usize) -> Transform {
        let (x, y) = self.cut(slot).centre();
        Transform::from_translate(x, y).pre_rotate(if self.is_turned { -90.0 } else { 0.0 })
    }

    /// Behind its front, once the page is turned on its long edge.
    pub fn back(&self, slot: usize) -> Transform {
        let (x, y) = self.cut(slot).centre();
        let turn = if self.is_turned { 90.0 } else { 0.0 };
        Transform::from_translate(self.page.0 - x, y).pre_rotate(turn)
    }

    /// Lines in the margin for the first cuts, and crosses at the corners for those that follow.
    pub fn cut_marks(&self, count: usize) -> Scene {
        let mut scene = Scene::default();
        for slot in 0..count {
            let cut = self.cut(slot);
            let column = slot % self.columns;
            let mut mark = |(x, y): Point, (right, down): Point| {
                let along = |by: f32| (x + right * by, y + down * by);
                let start = self.bleed + MARK_GAP;
                scene.stroke(
                    line(along(start), along(start + MARK_LENGTH)),
                    BLACK,
                    MARK_WIDTH,
                );
            };
            for x in [cut.left, cut.right] {
                if slot < self.columns {
                    mark((x, cut.top), (0.0, -1.0));
                }
                if slot + self.columns >= count {
                    mark((x, cut.bottom), (0.0, 1.0));
                }
            }
            for y in [cut.top, cut.bottom] {
                if column == 0 {
                    mark((cut.left, y), (-1.0, 0.0));
                }
                if column + 1 == self.columns || slot + 1 == count {
                    mark((cut.right, y), (1.0, 0.0));
                }
            }
        }
        for cut in (0..count).map(|slot| self.cut(slot)) {
            for (x, y) in cut.corners() {
                for (right, down) in [(CROSS_ARM, 0.0), (0.0, CROSS_ARM)] {
                    let arms = line((x - right, y - down), (x + right, y + down));
                    scene.stroke(arms, CROSS_COLOUR, MARK_WIDTH);
                }
            }
        }
        scene
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;

    fn grids() -> impl Iterator<Item = Grid> {
        let settings = [Paper::A4, Paper::Letter].map(|paper| [(paper, false), (paper, true)]);
        settings.into_iter().flatten().map(|(paper, bleed)| {
            let export = Export {
                paper,
                bleed,
                ..Export::new(Format::Pdf)
            };
            Grid::new(&export, Stock::default())
        })
    }

    #[test]
    fn cards_keep_their_true_size_and_stay_on_the_page() {
        for grid in grids() {
            for cut in (0..grid.columns * grid.rows).map(|slot| grid.cut(slot)) {
                let (short, long) = (cut.width().min(cut.height()), cut.width().max(cut.height()));
                assert!((short - 2.5 * 72.0).abs() < 0.01 && (long - 3.5 * 72.0).abs() < 0.01);
                let inked = cut.inset(-grid.bleed - MARGIN);
                assert!(inked.left >= 0.0 && inked.right <= grid.page.0);
                assert!(inked.top >= 0.0 && inked.bottom <= grid.page.1);
            }
        }
    }

    #[test]
    fn a_back_lies_behind_its_front_and_the_same_way_up() {
        for grid in grids() {
            for slot in 0..grid.columns * grid.rows {
                let mut tops = [(0.0, -100.0).into(); 2];
                grid.front(slot).map_point(&mut tops[0]);
                grid.back(slot).map_point(&mut tops[1]);
                assert!((tops[0].x - (grid.page.0 - tops[1].x)).abs() < 0.01);
                assert!((tops[0].y - tops[1].y).abs() < 0.01);
            }
        }
    }
}
