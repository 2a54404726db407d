//! The cards on the table, each gliding to where the scene has it.

use std::collections::HashMap;

use egui::{Pos2, Rect, vec2};
use evc_bytecode::Shape;
use evc_vm::stage::{Cue, Piece, PieceId, Place, Scene, Target};

use super::geometry::Geometry;

/// Deeper cards of a pile are not followed.
const PILE_DEPTH: usize = 6;
/// In this many seconds a card goes about two thirds of its way.
const GLIDE: f32 = 0.085;
/// How much of its height a card shows above its host, and how much all of one host's do.
const PEEK: f32 = 0.14;
const MOST_PEEK: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Known(PieceId),
    /// Nothing tells one hidden card from another but its index.
    Hidden(Place, usize),
}

pub struct Sprite<'a> {
    pub key: Key,
    pub place: Place,
    /// The well that it is drawn in, which for a tucked card is its host's.
    pub well: Place,
    /// Its own index in the place, or for the top card of a stack those of all its cards.
    pub lot: Vec<usize>,
    pub piece: &'a Piece,
    /// Where it is now.
    pub rect: Rect,
    /// Where it will come to rest.
    pub home: Rect,
    /// How many cards lie on it.
    pub depth: usize,
}

impl Sprite<'_> {
    pub fn is_moving(&self) -> bool {
        self.rect != self.home
    }
}

#[derive(Default)]
pub struct Sprites {
    /// Where each was in the last frame.
    last: HashMap<Key, (Place, Rect)>,
}

impl Sprites {
    /// `cue` says where a card that is new on the table has come from. `held` follows the pointer.
    pub fn advance<'a>(
        &mut self,
        (scene, geometry): (&'a Scene, &Geometry),
        cue: Option<&Cue>,
        held: Option<(PieceId, Pos2)>,
        seconds: f32,
    ) -> Vec<Sprite<'a>> {
        let mut sprites = at_home(scene, geometry);
        let origin = cue.and_then(|cue| self.origin(cue.from?, &sprites, geometry));
        let share = 1.0 - (-seconds / GLIDE).exp();
        for sprite in &mut sprites {
            let has_arrived = cue.is_some_and(|cue| cue.to == Some(sprite.place));
            let start = match self.last.get(&sprite.key) {
                Some(&(_, rect)) => rect,
                None if has_arrived => origin.unwrap_or(sprite.home.scale_from_center(0.2)),
                None => sprite.home,
            };
            let rect = start.lerp_towards(&sprite.home, share);
            let left =
                (rect.min - sprite.home.min).length() + (rect.max - sprite.home.max).length();
            sprite.rect = match held.filter(|&(id, _)| sprite.key == Key::Known(id)) {
                Some((_, pointer)) => Rect::from_center_size(pointer, sprite.home.size()),
                None if left > 1.0 => rect,
                None => sprite.home,
            };
        }
        self.last = (sprites.iter().map(|it| (it.key, (it.place, it.rect)))).collect();
        sprites
    }

    /// The card that is gone from the place, as when one is turned over on its way.
    fn origin(&self, from: Place, sprites: &[Sprite<'_>], geometry: &Geometry) -> Option<Rect> {
        let is_gone = |key: &Key| sprites.iter().all(|sprite| sprite.key != *key);
        let gone = (self.last.iter()).find(|(key, (place, _))| *place == from && is_gone(key));
        (gone.map(|(_, (_, rect))| *rect)).or_else(|| Some(geometry.well(from)?.middle()))
    }
}

fn at_home<'a>(scene: &'a Scene, geometry: &Geometry) -> Vec<Sprite<'a>> {
    let mut sprites = Vec::new();
    for well in &geometry.wells {
        let (place, pieces) = (well.place, scene.pieces(well.place));
        for (position, lot) in well.lots.iter().enumerate() {
            for (under, &index) in lot.cards.iter().enumerate().rev() {
                let depth = match well.shape {
                    Shape::Pile if pieces.len() - index > PILE_DEPTH => continue,
                    Shape::Pile => pieces.len() - 1 - index,
                    _ => under,
                };
                let (piece, home) = (&pieces[index], well.lot_rect(position, pieces));
                let home = tuck(scene, (place, index), home, &mut sprites);
                let spot = piece.card.slot.map_or(index, usize::from);
                sprites.push(Sprite {
                    key: piece.id.map_or(Key::Hidden(place, spot), Key::Known),
                    place,
                    well: place,
                    lot: if under == 0 {
                        lot.cards.clone()
                    } else {
                        Vec::new()
                    },
                    piece,
                    rect: home,
                    home,
                    depth,
                });
            }
        }
    }
    sprites
}

/// Adds the cards that lie under a host, and gives the room that they leave it.
fn tuck<'a>(
    scene: &'a Scene,
    host: (Place, usize),
    room: Rect,
    sprites: &mut Vec<Sprite<'a>>,
) -> Rect {
    let tucked = scene.ties.tucked_under(&Target::Card(host.0, host.1));
    if tucked.is_empty() {
        return room;
    }
    let rise = (PEEK * tucked.len() as f32).min(MOST_PEEK);
    let size = room.size() * (room.width() / (1.0 + rise)).floor() / room.width();
    let home = Rect::from_min_size(room.center_bottom() - vec2(size.x / 2.0, size.y), size);
    let step = size.y * rise / tucked.len() as f32;
    for (number, &card) in tucked.iter().enumerate().rev() {
        let (&Target::Card(place, index), Some(piece)) = (card, scene.piece_at(card)) else {
            continue;
        };
        let home = home.translate(vec2(0.0, -step * (number + 1) as f32));
        sprites.push(Sprite {
            key: piece.id.map_or(Key::Hidden(place, index), Key::Known),
            place,
            well: host.0,
            lot: vec![index],
            piece,
            rect: home,
            home,
            depth: 0,
        });
    }
    home
}
