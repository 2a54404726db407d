//! The patch of felt on which a zone lies, and where each of its cards is.

use egui::{Rect, Vec2, vec2};
use evc_bytecode::Shape;
use evc_vm::stage::{Piece, Place};

use crate::client::projector::Projector;
use crate::client::usage::Lot;

pub const GAP: f32 = 6.0;
/// Between a well's edge and its cards.
pub const PADDING: f32 = 5.0;
/// Above the cards of a column.
const TITLE_HEIGHT: f32 = 22.0;

pub struct Well {
    pub place: Place,
    pub shape: Shape,
    /// From the bottom or the left.
    pub lots: Vec<Lot>,
    pub rect: Rect,
    pub card: Vec2,
    /// It lies over the others, and is there only while it has cards.
    pub is_floating: bool,
    /// Its cards lie from the top down.
    pub is_column: bool,
}

impl Well {
    pub fn new(projector: &Projector, place: Place, rect: Rect, card: Vec2) -> Self {
        let rules = &projector.rules;
        Self {
            place,
            shape: rules.zone(place.zone).shape,
            lots: projector.usage.lots(rules, &projector.scene, place),
            rect,
            card,
            is_floating: false,
            is_column: false,
        }
    }

    pub fn middle(&self) -> Rect {
        Rect::from_center_size(self.rect.center(), self.card)
    }

    /// From 1.
    pub fn slot(&self, slot: u16) -> Rect {
        let offset = f32::from(slot.saturating_sub(1)) * (self.card.x + GAP);
        Rect::from_min_size(self.rect.min + vec2(PADDING + offset, PADDING), self.card)
    }

    /// In a row, all that is nearer to the gap before this place than to another, and the gap's x.
    pub fn gap(&self, place: u16) -> (Rect, f32) {
        let index = usize::from(place.saturating_sub(1)).min(self.lots.len());
        let before = index.checked_sub(1).map(|it| self.in_row(it));
        let after = (index < self.lots.len()).then(|| self.in_row(index));
        let left = before.map_or(self.rect.left(), |card| card.center().x);
        let right = after.map_or(self.rect.right(), |card| card.center().x);
        let x = (after.map(|card| card.left() - GAP / 2.0))
            .or(before.map(|card| card.right() + GAP / 2.0));
        let rect = Rect::from_x_y_ranges(left..=right, self.rect.y_range());
        (rect, x.unwrap_or(rect.center().x))
    }

    /// Each later card overlaps the one before, as far as it must, and leaves its name free.
    fn in_column(&self, index: usize) -> Rect {
        let room = self.rect.height() - TITLE_HEIGHT - PADDING - self.card.y;
        let step =
            (room / (self.lots.len() as f32 - 1.0).max(1.0)).clamp(0.0, self.card.y + 2.0 * GAP);
        let offset = vec2(-self.card.x / 2.0, TITLE_HEIGHT + index as f32 * step);
        Rect::from_min_size(self.rect.center_top() + offset, self.card)
    }

    pub fn lot_rect(&self, lot: usize, pieces: &[Piece]) -> Rect {
        match self.shape {
            Shape::Pile => self.middle(),
            Shape::Slots(_) => self.slot(pieces[self.lots[lot].cards[0]].card.slot.unwrap_or(1)),
            Shape::Row if self.is_column => self.in_column(lot),
            Shape::Row => self.in_row(lot),
            Shape::Stacks => self.in_grid(lot),
        }
    }

    /// The cards of a full row shrink a little, and then overlap.
    fn in_row(&self, index: usize) -> Rect {
        let (count, room) = (self.lots.len() as f32, self.rect.width() - 2.0 * PADDING);
        let fits = |scale: &f32| count * (self.card.x * scale + GAP) - GAP <= room + 0.5;
        let card = self.scaled([1.0, 0.87].into_iter().find(fits).unwrap_or(0.75));
        let step = ((room - card.x) / (count - 1.0).max(1.0)).min(card.x + GAP);
        let offset = (index as f32 - (count - 1.0) / 2.0) * step;
        Rect::from_center_size(self.rect.center() + vec2(offset, 0.0), card)
    }

    /// Stacks never overlap. They lie in as many lines as makes them largest.
    fn in_grid(&self, index: usize) -> Rect {
        let (count, room) = (
            self.lots.len(),
            self.rect.size() - Vec2::splat(2.0 * PADDING - GAP),
        );
        let grid_of = |lines: usize| vec2(count.div_ceil(lines) as f32, lines as f32);
        let scale_in = |grid: Vec2| {
            ((room / grid - Vec2::splat(GAP)) / self.card)
                .min_elem()
                .min(1.0)
        };
        let grids = (1..=count.isqrt() + 1).rev().map(grid_of);
        let best = grids.max_by(|&one, &other| scale_in(one).total_cmp(&scale_in(other)));
        let grid = best.unwrap_or(Vec2::ONE);
        let (card, columns) = (self.scaled(scale_in(grid)), grid.x as usize);
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        let offset = (cell - (grid - Vec2::ONE) / 2.0) * (card + Vec2::splat(GAP));
        Rect::from_center_size(self.rect.center() + offset, card)
    }

    fn scaled(&self, scale: f32) -> Vec2 {
        self.card * (self.card.x * scale).floor().max(4.0) / self.card.x
    }
}
