//! Packs the zones into rows, with the largest cards at which the whole board is in view.

use egui::Vec2;
use evc_bytecode::{Zone, ZoneId};
use evc_vm::stage::{Place, Target};
use evc_vm::{CardView, Side};

use super::{Board, has_faces};
use crate::playtest::{Owner, Pile, slots};

pub const GAP: f32 = 8.0;
const CARD_WIDTHS: [f32; 7] = [150.0, 128.0, 110.0, 96.0, 84.0, 72.0, 60.0];
const NARROWEST_ZONE: f32 = 104.0;
/// What a side takes around its rows, and a zone around its cards.
pub const SIDE_FRAME: Vec2 = Vec2::new(22.0, 54.0);
pub const ZONE_FRAME: Vec2 = Vec2::new(14.0, 38.0);
const NAME_SIZE: Vec2 = Vec2::new(220.0, 25.0);

/// A zone in its row.
pub struct Cell<'a> {
    pub pile: Pile,
    pub zone: &'a Zone,
    pub spots: Vec<Spot<'a>>,
    pub width: f32,
}

/// One place in a zone.
pub struct Spot<'a> {
    /// None for an empty slot.
    pub name: Option<&'a str>,
    pub view: Option<&'a CardView>,
    /// The card, as the stage's options and ties name it.
    pub target: Option<Target>,
}

impl Cell<'_> {
    pub fn shows_faces(&self) -> bool {
        has_faces(self.zone) && !self.spots.is_empty()
    }
}

impl<'a> Board<'a> {
    pub(super) fn fit_cards(&mut self, sides: &[(Owner, Option<&'a Side>)], room: Vec2) {
        for width in CARD_WIDTHS {
            self.card_width = width;
            let heights = sides
                .iter()
                .map(|&(owner, side)| self.side_height(owner, side, room.x));
            if heights.sum::<f32>() <= room.y {
                return;
            }
        }
    }

    /// An estimate.
    fn side_height(&self, owner: Owner, side: Option<&'a Side>, width: f32) -> f32 {
        let cell_height = |cell: &Cell<'_>| match cell.spots.len() {
            0 => 0.0,
            count if has_faces(cell.zone) => {
                let lines = count as f32 * (self.card_width + 6.0) / cell.width;
                lines.ceil() * (self.card_size().y + 3.0)
            }
            _ => NAME_SIZE.y,
        };
        let rows = self.rows(owner, side, width - SIDE_FRAME.x);
        let heights = rows
            .iter()
            .map(|row| row.iter().map(cell_height).fold(0.0, f32::max) + ZONE_FRAME.y);
        if rows.is_empty() {
            0.0
        } else {
            heights.sum::<f32>() + SIDE_FRAME.y
        }
    }

    /// Zones share a row as long as they fit. Those that show faces come first.
    pub(super) fn rows(
        &self,
        owner: Owner,
        side: Option<&'a Side>,
        full: f32,
    ) -> Vec<Vec<Cell<'a>>> {
        let zones = self.game.rules.zones().iter();
        let mut zones: Vec<&'a Zone> = zones
            .filter(|z| !z.internal && z.shared == owner.is_none())
            .collect();
        zones.sort_by_key(|zone| !has_faces(zone));
        let mut rows: Vec<Vec<Cell<'a>>> = Vec::new();
        for zone in zones {
            let pile = Pile {
                owner,
                zone: zone.name.clone(),
            };
            let spots = self.spots(&pile, zone, side);
            let needed = match has_faces(zone) {
                true => spots.len() as f32 * (self.card_width + 6.0) + ZONE_FRAME.x,
                false => spots.len().min(1) as f32 * NAME_SIZE.x,
            };
            let width = needed.min(full).max(NARROWEST_ZONE);
            let suits = |row: &&mut Vec<Cell<'a>>| {
                let taken: f32 = row.iter().map(|cell| cell.width + GAP).sum();
                taken + width <= full && has_faces(row[0].zone) == has_faces(zone)
            };
            let cell = Cell {
                pile,
                zone,
                spots,
                width,
            };
            match rows.last_mut().filter(suits) {
                Some(row) => row.push(cell),
                None => rows.push(vec![cell]),
            }
        }
        rows
    }

    /// At the start they are those of the position, so that a card that cannot be laid out shows too.
    fn spots(&self, pile: &Pile, zone: &Zone, side: Option<&'a Side>) -> Vec<Spot<'a>> {
        let views = side
            .and_then(|side| side.zones.get(&zone.name))
            .map_or(&[][..], Vec::as_slice);
        let target = |view: Option<&CardView>| {
            let id = self.game.rules.zones().iter().position(|it| it == zone)?;
            let place = Place {
                zone: ZoneId::new(id),
                seat: pile.owner,
            };
            Some(Target::Card(place, views.element_offset(view?)?))
        };
        let spot = |view: Option<&'a CardView>| Spot {
            name: view.and_then(|view| view.card.as_deref()),
            view,
            target: target(view),
        };
        let mut spots: Vec<Spot<'a>> = match slots(zone) {
            _ if self.is_at_start => {
                let mut views = views.iter();
                let placed = self.run.start.piles.get(pile).into_iter().flatten();
                let names = placed.map(|slot| slot.as_ref().map(|placed| placed.card.as_str()));
                let is_known = |name: &&str| self.game.rules.find_card(name).is_some();
                names
                    .map(|name| Spot {
                        name,
                        ..spot(name.filter(is_known).and_then(|_| views.next()))
                    })
                    .collect()
            }
            Some(count) => (1..=count as u16)
                .map(|slot| spot(views.iter().find(|v| v.slot == Some(slot))))
                .collect(),
            None => views.iter().map(|view| spot(Some(view))).collect(),
        };
        spots.resize_with(spots.len().max(slots(zone).unwrap_or(0)), || spot(None));
        spots
    }
}
