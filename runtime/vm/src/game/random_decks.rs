//! Deals the decks of a variant in which players bring none.

use std::borrow::Cow;

use evc_bytecode::{DesignId, Variant};

use crate::deck_limits::DeckLimits;
use crate::{Generator, Seed, Setup};

/// How often a random card is tried for one place in a deck, before the old card stays.
const ATTEMPTS: usize = 100;

impl Setup {
    /// Itself, with the decks of this one game.
    pub(crate) fn for_game(&self, seed: Seed) -> Cow<'_, Self> {
        match self.rules.as_variant() {
            Some(variant) if self.has_random_decks => Cow::Owned(self.dealt(variant, seed)),
            _ => Cow::Borrowed(self),
        }
    }

    /// Each card in turn gives way to a random one that keeps its deck legal.
    #[cold]
    fn dealt(&self, variant: &Variant, seed: Seed) -> Self {
        let limits = DeckLimits::new(self.rules.program());
        let mut random = Generator::new(seed.of_game(0));
        let pool = &variant.random_pool;
        let mut dealt = self.clone();
        dealt.has_random_decks = false;
        let mut index = 0;
        for deck in &self.decks {
            let mut cards = deck.cards.clone();
            for _ in 0..cards.len() {
                let old = cards.remove(0);
                let mut tries = (0..ATTEMPTS).map(|_| pool[random.below(pool.len())]);
                let new =
                    (tries.find(|&new| may_replace(&limits, &cards, old, new))).unwrap_or(old);
                cards.push(new);
                dealt.replace_card(index, new);
                index += 1;
            }
        }
        dealt
    }
}

fn may_replace(limits: &DeckLimits, others: &[DesignId], old: DesignId, new: DesignId) -> bool {
    let is_allowed_with = |card| limits.allow(&[others, &[card]].concat());
    limits.has_room(others, new) && (is_allowed_with(new) || !is_allowed_with(old))
}
