//! Deals each game its own decks: for seats that ask for a random one, and in a variant in which
//! players bring none.

use std::borrow::Cow;
use std::sync::Arc;

use evc_bytecode::DesignId;

use crate::deck_limits::DeckLimits;
use crate::deck_maker::{DeckMaker, kinds_in, kinds_of_the_game};
use crate::{Deck, Generator, Rules, Seed, Setup};

/// How often a random card is tried for one place in a deck, before the old card stays.
const ATTEMPTS: usize = 100;

#[derive(Debug)]
pub(crate) enum RandomDecks {
    /// For each seat that gets a new deck, what makes it.
    Made(Vec<Option<DeckMaker>>),
    /// In each deck, every card gives way to one of these that keeps the deck legal.
    Replaced(Arc<DeckLimits>, Vec<DesignId>),
}

impl RandomDecks {
    /// None if the decks are the same in every game.
    pub fn of(rules: &Rules, decks: &[Deck]) -> Result<Option<Self>, String> {
        let variant = rules.as_variant().filter(|it| it.has_random_decks());
        if variant.is_none() && !decks.iter().any(Deck::is_random) {
            return Ok(None);
        }
        let (limits, pool) = (rules.deck_limits(), variant.map(|it| &it.random_pool));
        // One card at a time, a deck could never change its class.
        if let Some(pool) =
            pool.filter(|_| limits.are_plain() && !decks.iter().any(Deck::is_random))
        {
            return Ok(Some(Self::Replaced(limits, pool.clone())));
        }
        let maker = |(seat, deck): (usize, &Deck)| {
            let kinds = match rules.default_deck(seat) {
                Some(usual) if rules.is_solo() && seat > 0 => kinds_in(rules, &usual),
                _ if rules.is_solo() && decks.len() > 1 => !kinds_of_the_game(rules),
                _ => u64::MAX,
            };
            let is_allowed = |card| {
                kinds >> rules.design(card).kind & 1 == 1
                    && pool.is_none_or(|pool| pool.binary_search(&card).is_ok())
            };
            let is_dealt = deck.is_random() || pool.is_some();
            is_dealt
                .then(|| DeckMaker::new(rules, seat, is_allowed))
                .transpose()
        };
        let makers = decks.iter().enumerate().map(maker);
        Ok(Some(Self::Made(makers.collect::<Result<_, _>>()?)))
    }

    pub fn deal(&self, decks: &mut [Deck], seed: Seed) {
        let random = &mut Generator::new(seed.of_game(0));
        match self {
            Self::Made(makers) => make(makers, decks, random),
            Self::Replaced(limits, pool) => {
                (decks.iter_mut()).for_each(|deck| replace(limits, pool, &mut deck.cards, random));
            }
        }
    }
}

/// Where a sweep has groups that never meet, all decks are of one.
fn make(makers: &[Option<DeckMaker>], decks: &mut [Deck], random: &mut Generator) {
    let mut model = (makers.iter().position(Option::is_none)).map(|seat| decks[seat].cards.clone());
    for (deck, maker) in decks.iter_mut().zip(makers) {
        let Some(maker) = maker else {
            continue;
        };
        let pool = match &model {
            Some(cards) => maker.pool_of(cards),
            None => &maker.pools[random.below(maker.pools.len())],
        };
        *deck = Deck::of_designs(maker.around(&[], pool, random));
        deck.name = Deck::RANDOM.into();
        model.get_or_insert_with(|| deck.cards.clone());
    }
}

fn replace(
    limits: &DeckLimits,
    pool: &[DesignId],
    cards: &mut Vec<DesignId>,
    random: &mut Generator,
) {
    for _ in 0..cards.len() {
        let old = cards.remove(0);
        let is_allowed_with = |card| limits.allow(&[cards, &[card][..]].concat());
        let may_replace = |&new: &DesignId| {
            limits.has_room(cards, new) && (is_allowed_with(new) || !is_allowed_with(old))
        };
        let mut tries = (0..ATTEMPTS).map(|_| pool[random.below(pool.len())]);
        let new = tries.find(may_replace).unwrap_or(old);
        cards.push(new);
    }
}

impl Setup {
    /// Itself, with the decks of this one game.
    pub(crate) fn for_game(&self, seed: Seed) -> Cow<'_, Self> {
        let dealt = self.random_decks.as_ref().and_then(|random_decks| {
            let mut decks = self.decks.clone();
            random_decks.deal(&mut decks, seed);
            // Cards that their zone refuses leave the game with the decks that were tried first.
            Self::with_decks(&self.rules, decks).ok()
        });
        dealt.map_or(Cow::Borrowed(self), Cow::Owned)
    }
}
