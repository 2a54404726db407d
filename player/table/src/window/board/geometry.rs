//! Where everything lies, for one size of the window.

use egui::{Rect, Vec2, pos2, vec2};
use evc_bytecode::{Shape, Visibility, Zone};
use evc_looks::playmat::{Size, Spot};
use evc_vm::Rules;
use evc_vm::stage::{Piece, Place, Scene};

use crate::client::plan::Plan;

const GAP: f32 = 6.0;
/// Between a well's edge and its cards.
const PADDING: f32 = 5.0;
const PLATE_HEIGHT: f32 = 46.0;
const RIBBON_HEIGHT: f32 = 30.0;
const TALLEST_CARD: f32 = 340.0;

// The sizes of cards, against those of the near seat.
const SMALL: f32 = 0.62;
const FAR_HAND: f32 = 0.42;
const CROWDED_FIELD: f32 = 0.72;

/// The patch of felt on which a zone lies.
pub struct Well {
    pub place: Place,
    pub shape: Shape,
    pub rect: Rect,
    pub card: Vec2,
    /// It lies over the others, and is there only while it has cards.
    pub is_floating: bool,
}

pub struct Geometry {
    pub wells: Vec<Well>,
    pub plates: Vec<(usize, Rect)>,
    /// Between the near seat and all else.
    pub ribbon: Rect,
}

/// A row, with the size of its largest cards.
struct Row<'a> {
    spots: &'a [Spot],
    scale: f32,
}

struct Surveyor<'a> {
    zones: &'a [Zone],
    scene: &'a Scene,
    aspect_ratio: f32,
    /// The height of a card of the near seat.
    unit: f32,
    wells: Vec<Well>,
}

impl Geometry {
    pub fn new(
        (rules, plan): (&Rules, &Plan),
        scene: &Scene,
        near_seat: usize,
        aspect_ratio: f32,
        area: Rect,
    ) -> Self {
        let zones = rules.zones();
        let far_seats = far_seats(rules, scene, near_seat);
        let (floating, shared): (Vec<_>, Vec<_>) =
            (plan.shared_rows.iter()).partition(|row| row.iter().all(|spot| spot.is_optional));
        let is_hand = |spot: &Spot| {
            let zone = &zones[spot.zone.index()];
            zone.visibility == Visibility::Holder && !zone.in_play
        };
        let is_crowded = far_seats.len() > 1 || !shared.is_empty();
        let far_rows = (plan.player_rows.iter().rev()).filter(|_| !far_seats.is_empty());
        let far: Vec<Row<'_>> = far_rows
            .map(|spots| match spots.iter().any(is_hand) {
                true => Row::new(spots, FAR_HAND),
                false => Row::new(spots, if is_crowded { CROWDED_FIELD } else { 1.0 }),
            })
            .collect();
        let shared: Vec<Row<'_>> = shared.iter().map(|it| Row::new(it, 1.0)).collect();
        let near: Vec<Row<'_>> = (plan.player_rows.iter().map(|it| Row::new(it, 1.0))).collect();

        // A lone opponent's plate has room beside their hand.
        let is_beside = far_seats.len() == 1 && far.first().is_some_and(|it| it.scale == FAR_HAND);
        let plates = if far_seats.is_empty() || is_beside {
            1.0
        } else {
            2.0
        };
        let rows = || far.iter().chain(&shared).chain(&near);
        let fixed = plates * (PLATE_HEIGHT + GAP)
            + (RIBBON_HEIGHT - GAP)
            + rows().count() as f32 * (2.0 * PADDING + GAP);
        let scales: f32 = rows().map(|row| row.scale).sum();
        let unit = ((area.height() - fixed) / scales.max(0.1)).clamp(24.0, TALLEST_CARD);
        let mut surveyor = Surveyor {
            zones,
            scene,
            aspect_ratio,
            unit,
            wells: Vec::new(),
        };
        let band =
            |top: f32, height: f32| Rect::from_x_y_ranges(area.x_range(), top..=top + height);
        let mut top = area.top() + ((area.height() - fixed - unit * scales) / 2.0).max(0.0);
        let mut plates = Vec::new();
        let far_top = top;
        for (column, &seat) in far_seats.iter().enumerate() {
            let width = (area.width() + 2.0 * GAP) / far_seats.len() as f32;
            let left = area.left() + column as f32 * width;
            let span = left..=left + width - 2.0 * GAP;
            let mut plate = Rect::from_x_y_ranges(span.clone(), far_top..=far_top + PLATE_HEIGHT);
            top = if is_beside {
                far_top
            } else {
                plate.bottom() + GAP
            };
            for (index, row) in far.iter().enumerate() {
                let mut rect = Rect::from_x_y_ranges(span.clone(), top..=top + row.height(unit));
                if is_beside && index == 0 {
                    (plate, rect) = rect.split_left_right_at_fraction(0.56);
                    plate.max.x -= GAP;
                }
                surveyor.lay(row, Some(seat), rect);
                top = rect.bottom() + GAP;
            }
            plates.push((seat, plate));
        }
        for row in &shared {
            surveyor.lay(row, None, band(top, row.height(unit)));
            top += row.height(unit) + GAP;
        }
        let ribbon = band(top - GAP / 2.0, RIBBON_HEIGHT);
        top += RIBBON_HEIGHT;
        for row in &near {
            surveyor.lay(row, Some(near_seat), band(top, row.height(unit)));
            top += row.height(unit) + GAP;
        }
        plates.push((near_seat, band(top, PLATE_HEIGHT)));
        surveyor.float(floating.into_iter().flatten(), ribbon);
        Self {
            wells: surveyor.wells,
            plates,
            ribbon,
        }
    }

    pub fn well(&self, place: Place) -> Option<&Well> {
        self.wells.iter().find(|well| well.place == place)
    }
}

/// In the order of play. A seat that the rules play may be there only to win or lose.
fn far_seats(rules: &Rules, scene: &Scene, near_seat: usize) -> Vec<usize> {
    let seats = scene.seats.len();
    let has_cards_in_play = |seat: usize| {
        scene.places.iter().any(|(place, pieces)| {
            place.seat == Some(seat) && rules.zone(place.zone).in_play && !pieces.is_empty()
        })
    };
    let others = (1..seats).map(|step| (near_seat + step) % seats);
    (others.filter(|&seat| seat == 0 || !rules.is_solo() || has_cards_in_play(seat))).collect()
}

fn scale_of(spot: &Spot) -> f32 {
    if spot.size == Size::Small { SMALL } else { 1.0 }
}

impl<'a> Row<'a> {
    fn new(spots: &'a [Spot], largest: f32) -> Self {
        let scale = spots.iter().map(scale_of).fold(0.0, f32::max).min(largest);
        Self { spots, scale }
    }

    fn height(&self, unit: f32) -> f32 {
        unit * self.scale + 2.0 * PADDING
    }
}

impl Surveyor<'_> {
    fn card(&self, scale: f32) -> Vec2 {
        let width = (self.unit * scale * self.aspect_ratio).floor().max(8.0);
        vec2(width, width / self.aspect_ratio)
    }

    /// Piles and slots take what they need, and the other zones share the rest.
    fn lay(&mut self, row: &Row<'_>, seat: Option<usize>, band: Rect) {
        let place = |spot: &Spot| Place {
            zone: spot.zone,
            seat,
        };
        let is_there =
            |spot: &&Spot| !spot.is_optional || !self.scene.pieces(place(spot)).is_empty();
        let spots: Vec<&Spot> = row.spots.iter().filter(is_there).collect();
        let shape = |spot: &Spot| self.zones[spot.zone.index()].shape;
        let (cards, shares) = (
            |spot: &Spot| match shape(spot) {
                Shape::Slots(slots) => f32::from(slots),
                _ => 1.0,
            },
            |spot: &Spot| match (shape(spot), spot.size) {
                (Shape::Row, Size::Wide) => 2.5,
                (Shape::Row, _) => scale_of(spot),
                _ => 0.0,
            },
        );
        let scale = |spot: &Spot| scale_of(spot).min(row.scale);
        let sum = |each: &dyn Fn(&Spot) -> f32| spots.iter().map(|spot| each(spot)).sum::<f32>();
        let room = band.width() + GAP - sum(&|spot| cards(spot) * GAP + 2.0 * PADDING);
        let needed = sum(&|spot| cards(spot) * self.card(scale(spot)).x);
        let squeeze = (room / needed).clamp(0.1, 1.0);
        let (spare, all_shares) = ((room - needed).max(0.0), sum(&shares));
        let mut left = band.left() + if all_shares == 0.0 { spare / 2.0 } else { 0.0 };
        let mut wells = Vec::new();
        for spot in &spots {
            let card = self.card(scale(spot) * squeeze);
            let width = cards(spot) * (card.x + GAP) - GAP
                + 2.0 * PADDING
                + spare * shares(spot) / all_shares.max(0.01);
            let size = vec2(width, card.y + 2.0 * PADDING);
            wells.push(Well {
                place: place(spot),
                shape: shape(spot),
                rect: Rect::from_min_size(pos2(left, band.center().y - size.y / 2.0), size),
                card,
                is_floating: false,
            });
            left += width + GAP;
        }
        self.wells.extend(wells);
    }

    /// From the left end of the ribbon.
    fn float<'s>(&mut self, spots: impl Iterator<Item = &'s Spot>, ribbon: Rect) {
        let mut left = ribbon.left();
        for spot in spots {
            let place = Place {
                zone: spot.zone,
                seat: None,
            };
            let (card, shape) = (
                self.card(scale_of(spot)),
                self.zones[spot.zone.index()].shape,
            );
            let count = match (shape, self.scene.pieces(place).len()) {
                (_, 0) => continue,
                (Shape::Row | Shape::Stacks, count) => count.min(3) as f32,
                (Shape::Slots(slots), _) => slots.into(),
                (Shape::Pile, _) => 1.0,
            };
            let size = vec2(count * (card.x + GAP) - GAP, card.y) + Vec2::splat(2.0 * PADDING);
            self.wells.push(Well {
                place,
                shape,
                rect: Rect::from_min_size(pos2(left, ribbon.center().y - size.y / 2.0), size),
                card,
                is_floating: true,
            });
            left += size.x + GAP;
        }
    }
}

impl Well {
    pub fn middle(&self) -> Rect {
        Rect::from_center_size(self.rect.center(), self.card)
    }

    /// From 1.
    pub fn slot(&self, slot: u16) -> Rect {
        let offset = f32::from(slot.saturating_sub(1)) * (self.card.x + GAP);
        Rect::from_min_size(self.rect.min + vec2(PADDING + offset, PADDING), self.card)
    }

    /// The cards of a full row shrink a little, and then overlap.
    pub fn card_rect(&self, index: usize, pieces: &[Piece]) -> Rect {
        let count = pieces.len() as f32;
        match self.shape {
            Shape::Pile => self.middle(),
            Shape::Slots(_) => self.slot(pieces[index].card.slot.unwrap_or(1)),
            Shape::Row | Shape::Stacks => {
                let room = self.rect.width() - 2.0 * PADDING;
                let fits = |scale: &f32| count * (self.card.x * scale + GAP) - GAP <= room + 0.5;
                let scale = [1.0, 0.87].into_iter().find(fits).unwrap_or(0.75);
                let card = self.card * (self.card.x * scale).floor() / self.card.x;
                let step = ((room - card.x) / (count - 1.0).max(1.0)).min(card.x + GAP);
                let offset = (index as f32 - (count - 1.0) / 2.0) * step;
                Rect::from_center_size(self.rect.center() + vec2(offset, 0.0), card)
            }
        }
    }
}
