//! Playing a game's variants.

use evc_bytecode::{DesignId, Patch, Variant};
use evc_terms::names;

use crate::{Deck, Rules};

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
        patches.filter_map(|patch| Some((patch.variant()?, patch)))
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
