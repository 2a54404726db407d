//! Where everything lies, for one size of the window.

use egui::{Rect, Vec2, pos2, vec2};
use evc_bytecode::{Shape, Visibility};
use evc_looks::playmat::{Size, Spot};
use evc_vm::Rules;
use evc_vm::stage::{Place, Scene};

use super::well::{GAP, PADDING, Well};
use crate::client::plan::Plan;
use crate::client::projector::Projector;

const PLATE_HEIGHT: f32 = 46.0;
/// The column's share of the table's width, and the widest that it gets.
const COLUMN_SHARE: f32 = 0.16;
const WIDEST_COLUMN: f32 = 220.0;
const RIBBON_HEIGHT: f32 = 30.0;
const TALLEST_CARD: f32 = 340.0;
/// On the default table, which so has room to spare for a zone that comes into use.
const TALLEST_BY_DEFAULT: f32 = 220.0;
/// More stacks than this lie in several lines, up to a few.
const STACKS_IN_A_LINE: f32 = 10.0;
const MOST_LINES: f32 = 3.0;
/// A usual share of a row is meant for so many cards.
const CARDS_IN_A_SHARE: f32 = 4.0;

// The sizes of cards, against those of the near seat.
const SMALL: f32 = 0.62;
const FAR_HAND: f32 = 0.42;
const CROWDED_FIELD: f32 = 0.72;
const STACK_AMONG_LINES: f32 = 0.8;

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
    /// Against the height of a card of the near seat.
    height: f32,
}

struct Surveyor<'a> {
    projector: &'a Projector,
    is_default: bool,
    aspect_ratio: f32,
    /// The height of a card of the near seat.
    unit: f32,
    wells: Vec<Well>,
}

impl Geometry {
    pub fn new(projector: &Projector, plan: &Plan, aspect_ratio: f32, area: Rect) -> Self {
        let (rules, scene) = (&projector.rules, &projector.scene);
        let (zones, near_seat) = (rules.zones(), projector.seating.near_seat);
        let plan = plan.in_use(rules, &projector.usage, scene);
        let (area, column) = column(projector, &plan, aspect_ratio, area);
        let row = |spots, largest| Row::new(projector, spots, largest);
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
                true => row(spots, FAR_HAND),
                false => row(spots, if is_crowded { CROWDED_FIELD } else { 1.0 }),
            })
            .collect();
        let shared: Vec<Row<'_>> = shared.iter().map(|it| row(it, 1.0)).collect();
        let near: Vec<Row<'_>> = (plan.player_rows.iter().map(|it| row(it, 1.0))).collect();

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
        let scales: f32 = rows().map(|row| row.height).sum();
        let tallest = if plan.is_default {
            TALLEST_BY_DEFAULT
        } else {
            TALLEST_CARD
        };
        let unit = ((area.height() - fixed) / scales.max(0.1)).clamp(24.0, tallest);
        let mut surveyor = Surveyor {
            projector,
            is_default: plan.is_default,
            aspect_ratio,
            unit,
            wells: Vec::new(),
        };
        let band =
            |top: f32, height: f32| Rect::from_x_y_ranges(area.x_range(), top..=top + height);
        // The seats of the default table keep to the edges, and so stay where they are.
        let spare = ((area.height() - fixed - unit * scales) / 2.0).max(0.0);
        let (outside, inside) = if plan.is_default {
            (0.0, spare)
        } else {
            (spare, 0.0)
        };
        let mut top = area.top() + outside;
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
        top += inside;
        for row in &shared {
            surveyor.lay(row, None, band(top, row.height(unit)));
            top += row.height(unit) + GAP;
        }
        top += inside;
        let ribbon = band(top - GAP / 2.0, RIBBON_HEIGHT);
        top += RIBBON_HEIGHT;
        for row in &near {
            surveyor.lay(row, Some(near_seat), band(top, row.height(unit)));
            top += row.height(unit) + GAP;
        }
        plates.push((near_seat, band(top, PLATE_HEIGHT)));
        surveyor.wells.extend(column);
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

/// The column's wells, and the area that they leave.
fn column(projector: &Projector, plan: &Plan, aspect_ratio: f32, area: Rect) -> (Rect, Vec<Well>) {
    let place = |spot: &Spot| Place {
        zone: spot.zone,
        seat: None,
    };
    let is_there =
        |spot: &&Spot| !spot.is_optional || !projector.scene.pieces(place(spot)).is_empty();
    let spots = Vec::from_iter(plan.column.iter().filter(is_there));
    if spots.is_empty() {
        return (area, Vec::new());
    }
    let width = (area.width() * COLUMN_SHARE).min(WIDEST_COLUMN);
    let height = (area.height() + GAP) / spots.len() as f32;
    let well = |(index, spot): (usize, &Spot)| {
        let corner = area.right_top() + vec2(-width, index as f32 * height);
        let card_width = ((width - 2.0 * PADDING) * scale_of(spot)).floor().max(8.0);
        let card = vec2(card_width, card_width / aspect_ratio);
        let rect = Rect::from_min_size(corner, vec2(width, height - GAP));
        Well {
            is_column: true,
            ..Well::new(projector, place(spot), rect, card)
        }
    };
    let wells = spots.into_iter().enumerate().map(well).collect();
    (area.with_max_x(area.right() - width - GAP), wells)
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

/// In how many lines a zone lies.
fn lines_of(projector: &Projector, spot: &Spot) -> f32 {
    let zone = projector.rules.zone(spot.zone);
    let stacks = projector.usage.peak(spot.zone) as f32 * scale_of(spot);
    match (zone.shape, zone.visibility) {
        (Shape::Stacks, Visibility::Everyone) => {
            (stacks / STACKS_IN_A_LINE).ceil().clamp(1.0, MOST_LINES)
        }
        _ => 1.0,
    }
}

impl<'a> Row<'a> {
    fn new(projector: &Projector, spots: &'a [Spot], largest: f32) -> Self {
        let scale = spots.iter().map(scale_of).fold(0.0, f32::max).min(largest);
        let of_lines =
            |spot| lines_of(projector, spot) * STACK_AMONG_LINES * scale_of(spot).min(scale);
        let height = spots.iter().map(of_lines).fold(scale, f32::max);
        Self {
            spots,
            scale,
            height,
        }
    }

    fn height(&self, unit: f32) -> f32 {
        unit * self.height + 2.0 * PADDING
    }
}

impl Surveyor<'_> {
    fn shape(&self, spot: &Spot) -> Shape {
        self.projector.rules.zone(spot.zone).shape
    }

    /// Of what the piles and slots of its row leave.
    fn share(&self, spot: &Spot) -> f32 {
        let declared = if spot.size == Size::Wide {
            2.5
        } else {
            scale_of(spot)
        };
        let columns =
            (self.projector.usage.peak(spot.zone) as f32 / lines_of(self.projector, spot)).ceil();
        match self.shape(spot) {
            _ if spot.size == Size::Narrow => 0.0,
            Shape::Pile | Shape::Slots(_) => 0.0,
            Shape::Row if !self.is_default => declared,
            // One card has its room already.
            Shape::Row | Shape::Stacks => declared * (columns - 1.0).max(0.5) / CARDS_IN_A_SHARE,
        }
    }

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
        let has_cards = |spot: &Spot| self.projector.scene.lying(place(spot)).next().is_some();
        let spots = Vec::from_iter(
            row.spots
                .iter()
                .filter(|it| !it.is_optional || has_cards(it)),
        );
        let cards = |spot: &Spot| match self.shape(spot) {
            Shape::Slots(slots) => f32::from(slots),
            _ => 1.0,
        };
        let shares = |spot: &Spot| self.share(spot);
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
            let size = match self.shape(spot) {
                Shape::Stacks => vec2(width, band.height()),
                _ => vec2(width, card.y + 2.0 * PADDING),
            };
            let rect = Rect::from_min_size(pos2(left, band.center().y - size.y / 2.0), size);
            wells.push(Well::new(self.projector, place(spot), rect, card));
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
            let card = self.card(scale_of(spot));
            let count = match (self.shape(spot), self.projector.scene.pieces(place).len()) {
                (_, 0) => continue,
                (Shape::Row | Shape::Stacks, count) => count.min(3) as f32,
                (Shape::Slots(slots), _) => slots.into(),
                (Shape::Pile, _) => 1.0,
            };
            let size = vec2(count * (card.x + GAP) - GAP, card.y) + Vec2::splat(2.0 * PADDING);
            let rect = Rect::from_min_size(pos2(left, ribbon.center().y - size.y / 2.0), size);
            self.wells.push(Well {
                is_floating: true,
                ..Well::new(self.projector, place, rect, card)
            });
            left += size.x + GAP;
        }
    }
}
