//! What the table remembers of the zones, so that nothing shifts whenever one of them runs empty.

use std::collections::HashMap;

use evc_bytecode::{Shape, Visibility, ZoneId};
use evc_vm::stage::{Place, Scene, Target};
use evc_vm::{CardView, Rules};

/// It holds only what all seats know, since several people may share a screen.
#[derive(Default)]
pub(crate) struct Usage {
    /// The most room that a zone has needed between two moves, in cards side by side.
    peaks: HashMap<ZoneId, usize>,
    /// A card of each stack that an open zone has had.
    stacks: HashMap<Place, Vec<CardView>>,
}

/// One card of a row, or one stack.
pub(crate) struct Lot {
    /// Their indices in the place, from the top down.
    pub cards: Vec<usize>,
    /// What a stack that has run out was of.
    pub gone: Option<CardView>,
}

impl Usage {
    /// Of a scene that the table comes to rest in, as soon as that is known.
    pub fn reserve(&mut self, rules: &Rules, scene: &Scene) {
        for &place in scene.places.keys() {
            let needed = match has_open_stacks(rules, place) {
                true => self.lots(rules, scene, place).len(),
                false => scene.lying(place).count(),
            };
            let peak = self.peaks.entry(place.zone).or_default();
            *peak = needed.max(*peak);
        }
    }

    /// Of a scene that has been shown.
    pub fn note_stacks(&mut self, rules: &Rules, scene: &Scene) {
        for &place in (scene.places.keys()).filter(|&&it| has_open_stacks(rules, it)) {
            let mut all = Vec::from_iter(self.stacks_so_far(scene, place).into_iter().cloned());
            // An earlier viewer may have known a card that lies face down.
            if all.iter().any(|stack| stack.card.is_none()) {
                all.clear();
            }
            self.stacks.insert(place, all);
        }
    }

    pub fn peak(&self, zone: ZoneId) -> usize {
        self.peaks.get(&zone).copied().unwrap_or(0)
    }

    /// From the left.
    pub fn lots(&self, rules: &Rules, scene: &Scene, place: Place) -> Vec<Lot> {
        let cards = scene.pieces(place).iter().map(|piece| &piece.card);
        let mut spread = rules.spread(place.zone, cards);
        spread.retain(|lot| !scene.ties.is_tucked(&Target::Card(place, lot[0])));
        let lying = |cards| Lot { cards, gone: None };
        if !has_open_stacks(rules, place) {
            return spread.into_iter().map(lying).collect();
        }
        let (pieces, stacks) = (scene.pieces(place), self.stacks_so_far(scene, place));
        let lot = |stack: &CardView| {
            let found = spread
                .iter()
                .find(|it| pieces[it[0]].card.card == stack.card);
            Lot {
                cards: found.cloned().unwrap_or_default(),
                gone: found.is_none().then(|| stack.clone()),
            }
        };
        let order = rules.spread(place.zone, stacks.iter().copied());
        order
            .into_iter()
            .flatten()
            .map(|index| lot(stacks[index]))
            .collect()
    }

    fn stacks_so_far<'a>(&'a self, scene: &'a Scene, place: Place) -> Vec<&'a CardView> {
        let mut stacks = Vec::from_iter(self.stacks.get(&place).into_iter().flatten());
        for piece in scene.pieces(place) {
            if stacks.iter().rev().all(|it| it.card != piece.card.card) {
                stacks.push(&piece.card);
            }
        }
        stacks
    }
}

fn has_open_stacks(rules: &Rules, place: Place) -> bool {
    let zone = rules.zone(place.zone);
    (zone.shape, zone.visibility) == (Shape::Stacks, Visibility::Everyone)
}
