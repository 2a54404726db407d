//! Guesses the cards that a seat has never seen.
//!
//! In a game with one pack they are what is left of that. Where players bring decks they are legal
//! cards like those seen of the same player, or else from the pool that the rules name.

use std::sync::Arc;

use evc_bytecode::{DesignId, Program, Standing};

use super::places::{Hidden, Identity};
use crate::Generator;
use crate::deck_limits::{DeckLimits, GrowingDeck};
use crate::machine::{Board, Loaded};

/// How often a guess is tried again because it does not fit.
const GUESSES: usize = 12;

#[derive(Default)]
pub(super) struct Guesser {
    /// The copies in the pack that the seat cannot account for, and those not yet dealt.
    unseen_pack: Vec<DesignId>,
    pack_left: Vec<DesignId>,
    /// Nobody's, and then each player's. None for a side without unseen cards.
    sides: Vec<Option<Side>>,
    /// What a card is taken to be when there is nothing to go by.
    stand_ins: Vec<DesignId>,
    /// For a card of which the seat was told something that no stand-in fits.
    all: Vec<DesignId>,
}

struct Side {
    /// All that the seat has seen of this player's deck, wherever it is now.
    seen: Vec<DesignId>,
    /// Each sort of card in `seen`, with the cards like it.
    models: Vec<(DesignId, Arc<[DesignId]>)>,
    deck: GrowingDeck<Arc<DeckLimits>>,
}

impl Guesser {
    pub fn new(board: &Board, loaded: &Loaded, seat: u8, hidden: &Hidden) -> Self {
        let program = &loaded.program;
        let unseen = || hidden.identities.iter().filter(|it| !it.is_seen);
        if unseen().next().is_none() {
            return Self::default();
        }
        let placed = board.cards.iter().filter(|card| card.pile != 0);
        let seen = placed.filter(|card| (card.seen | card.known) & seat != 0);
        let mut seen = Vec::from_iter(seen.map(|card| (DesignId(card.design - 1), card.owner)));
        seen.retain(|(design, _)| {
            program.designs[design.index()].standing == Standing::Collectible
        });
        seen.sort_unstable();
        let side = |player: u8| {
            let own = seen
                .iter()
                .filter(|&&(_, owner)| owner == player && player != 0);
            let is_needed = unseen().any(|identity| identity.owner == player);
            is_needed.then(|| Side::new(loaded, own.map(|&(design, _)| design).collect()))
        };
        Self {
            unseen_pack: unseen_pack(program, seen.iter().map(|&(design, _)| design)),
            pack_left: Vec::new(),
            sides: (0..=board.progress.seats).map(side).collect(),
            stand_ins: stand_ins(program),
            all: (0..program.designs.len())
                .filter(|&index| program.designs[index].standing.is_of_the_set())
                .map(DesignId::new)
                .collect(),
        }
    }

    pub fn begin(&mut self) {
        self.pack_left.clone_from(&self.unseen_pack);
        for side in self.sides.iter_mut().flatten() {
            side.deck.start_with(&side.seen);
        }
    }

    pub fn guess(
        &mut self,
        identity: Identity,
        fits: &dyn Fn(DesignId) -> bool,
        random: &mut Generator,
    ) -> DesignId {
        if let Some(index) = any_that_fits(&self.pack_left, fits, random) {
            return self.pack_left.swap_remove(index);
        }
        let side = self.sides[usize::from(identity.owner)].as_mut();
        let side = side.expect("a side with unseen cards has been made");
        let mut design = self.stand_ins[0];
        let is_free = identity.owner == 0;
        for attempt in 0..3 * GUESSES {
            design = match attempt < GUESSES && !side.models.is_empty() {
                true => side.card_like_one_seen(random),
                false => self.stand_ins[random.below(self.stand_ins.len())],
            };
            if fits(design) && (is_free || side.deck.has_room(design)) {
                break;
            }
        }
        // Where rules depend on one another, few cards may have room, and chance can miss them.
        let is_crowded = || !side.deck.limits().are_plain() && !side.deck.has_room(design);
        if !is_free && (side.deck.rules_out(design) || is_crowded()) {
            let has_room = |design| fits(design) && side.deck.has_room(design);
            let suits = |design| fits(design) && !side.deck.rules_out(design);
            let found = (any_that_fits(&self.all, &has_room, random).map(|it| self.all[it]))
                .or_else(|| Some(self.stand_ins[any_that_fits(&self.stand_ins, &suits, random)?]));
            design = found.unwrap_or(design);
        }
        if !fits(design) {
            let index = any_that_fits(&self.all, fits, random);
            design = index.map_or(design, |index| self.all[index]);
        }
        side.deck.add(design);
        design
    }
}

impl Side {
    fn new(loaded: &Loaded, seen: Vec<DesignId>) -> Self {
        let sorts = seen.chunk_by(|a, b| a == b).map(|copies| copies[0]);
        Self {
            models: sorts
                .map(|model| (model, loaded.cards_like(model)))
                .collect(),
            deck: GrowingDeck::new(loaded.deck_limits()),
            seen,
        }
    }

    /// Decks are made of copies, so half of the guesses are just another copy.
    fn card_like_one_seen(&self, random: &mut Generator) -> DesignId {
        let (model, like) = &self.models[random.below(self.models.len())];
        match like.is_empty() || random.below(2) == 0 {
            true => *model,
            false => like[random.below(like.len())],
        }
    }
}

/// The index of a random one.
fn any_that_fits(
    designs: &[DesignId],
    fits: &dyn Fn(DesignId) -> bool,
    random: &mut Generator,
) -> Option<usize> {
    let first_try = (!designs.is_empty()).then(|| random.below(designs.len()))?;
    if fits(designs[first_try]) {
        return Some(first_try);
    }
    let fitting = Vec::from_iter((0..designs.len()).filter(|&index| fits(designs[index])));
    (!fitting.is_empty()).then(|| fitting[random.below(fitting.len())])
}

/// `seen` is in order.
fn unseen_pack(program: &Program, seen: impl Iterator<Item = DesignId>) -> Vec<DesignId> {
    let is_only_source = program.deck_rules.zone.is_none() && program.unseen.is_none();
    let Some(pack) = program.pack.filter(|_| is_only_source) else {
        return Vec::new();
    };
    let mut seen = seen.peekable();
    let mut pack = program.pools[pack.index()].clone();
    pack.retain(|copy| {
        while seen.next_if(|other| other < copy).is_some() {}
        seen.next_if_eq(copy).is_none()
    });
    pack
}

/// It is not empty in a game that has a card.
fn stand_ins(program: &Program) -> Vec<DesignId> {
    if let Some(pool) = program.unseen.map(|pool| &program.pools[pool.index()])
        && !pool.is_empty()
    {
        return pool.clone();
    }
    let all = || (0..program.designs.len()).map(DesignId::new);
    let collectible: Vec<DesignId> = all()
        .filter(|id| program.designs[id.index()].standing == Standing::Collectible)
        .collect();
    if collectible.is_empty() {
        all().collect()
    } else {
        collectible
    }
}
