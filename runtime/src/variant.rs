//! Playing a game's variants.

use std::borrow::Cow;

use crate::bytecode::{DesignId, Patch, Variant};
use crate::deck_limits::DeckLimits;
use crate::{Deck, Generator, Rules, Seed, Setup, names};

/// How often a random card is tried for one place in a deck, before the old card stays.
const ATTEMPTS: usize = 100;

impl Rules {
    pub fn variants(&self) -> impl Iterator<Item = &Variant> {
        self.variant_patches().map(|(variant, _)| variant)
    }

    /// The rules of a variant. They take the same [`Deck`]s. The error lists the variants.
    pub fn variant(&self, name: &str) -> Result<Self, String> {
        let is_meant = |variant: &Variant| names::key(&variant.name) == names::key(name);
        if self.as_variant().is_some_and(is_meant) {
            return Ok(self.clone());
        }
        if let Some((_, patch)) = (self.variant_patches()).find(|(variant, _)| is_meant(variant)) {
            return self.patched(patch);
        }
        let known: Vec<&str> = self.variants().map(|variant| &*variant.name).collect();
        let problem = names::unknown("variant", name, known.iter().copied());
        Err(match names::listed(&known, "and") {
            none if none.is_empty() => format!("{problem}: {} has none", self.title()),
            known => format!("{problem}\nThe variants are {known}."),
        })
    }

    /// The variant that these are the rules of, if any.
    pub fn as_variant(&self) -> Option<&Variant> {
        self.program().variant.as_ref()
    }

    fn variant_patches(&self) -> impl Iterator<Item = (&Variant, &Patch)> {
        let patches = self.program().extras.variants.iter();
        patches.filter_map(|patch| Some((patch.rest.variant.as_ref()?, patch)))
    }

    pub(crate) fn patched(&self, patch: &Patch) -> Result<Self, String> {
        Self::from_program(patch.apply(self.program())).map_err(|error| error.to_string())
    }

    /// Says that the card is banned, if it is.
    pub(crate) fn ban_of(&self, card: DesignId) -> Option<String> {
        let variant = (self.as_variant()).filter(|variant| variant.banned.contains(&card))?;
        let card = self.card_with(card).name();
        Some(format!("`{card}` is banned in {}", variant.name))
    }

    /// Refuses decks that hold a banned card.
    pub(crate) fn admit(&self, decks: &[Deck]) -> Result<(), String> {
        for (deck, seat) in decks.iter().zip(1..) {
            if let Some(ban) = deck.cards.iter().find_map(|&card| self.ban_of(card)) {
                return Err(format!("{ban}, and is in the deck of player {seat}"));
            }
        }
        Ok(())
    }
}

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
