//! The cards on the table, each gliding to where the scene has it.

use std::collections::HashMap;

use egui::Rect;
use evc_bytecode::Shape;
use evc_vm::stage::{Cue, Piece, PieceId, Place, Scene};

use super::geometry::Geometry;

/// Deeper cards of a pile are not followed.
const PILE_DEPTH: usize = 6;
/// In this many seconds a card goes about two thirds of its way.
const GLIDE: f32 = 0.085;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Known(PieceId),
    /// Nothing tells one hidden card from another but its index.
    Hidden(Place, usize),
}

pub struct Sprite<'a> {
    pub key: Key,
    pub place: Place,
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
    /// `cue` says where a card that is new on the table has come from.
    pub fn advance<'a>(
        &mut self,
        (scene, geometry): (&'a Scene, &Geometry),
        cue: Option<&Cue>,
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
            sprite.rect = if left > 1.0 { rect } else { sprite.home };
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
                let spot = piece.card.slot.map_or(index, usize::from);
                sprites.push(Sprite {
                    key: piece.id.map_or(Key::Hidden(place, spot), Key::Known),
                    place,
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
