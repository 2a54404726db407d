//! Playing a game's variants.

use evc_bytecode::{DesignId, Extras, Patch, Program, Variant};
use evc_terms::names;

use crate::{Deck, Rules};

impl Rules {
    /// The formats come first. A variant has none of its own.
    pub fn variants(&self) -> impl Iterator<Item = &Variant> {
        let formats = (self.deck_rules().formats.iter()).filter(|_| self.as_variant().is_none());
        formats.chain(self.variant_patches().map(|(variant, _)| variant))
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
        if let (Ok(format), None) = (self.format_named(name), self.as_variant()) {
            return self.in_format(format);
        }
        let known: Vec<&str> = self.variants().map(|variant| &*variant.name).collect();
        let problem = names::unknown("variant", name, known.iter().copied());
        Err(match names::listed(&known, "and") {
            none if none.is_empty() => format!("{problem}: {} has none", self.title()),
            known => format!("{problem}\nThe variants are {known}."),
        })
    }

    /// The index of the deck rules with this name. The error lists those that there are.
    pub fn format_named(&self, name: &str) -> Result<usize, String> {
        let formats = &self.deck_rules().formats;
        Variant::position(formats, name).ok_or_else(|| {
            let known = Vec::from_iter(formats.iter().map(|format| format.name.as_str()));
            let problem = names::unknown("format", name, known.iter().copied());
            format!("{problem} (the game has {})", names::listed(&known, "and"))
        })
    }

    fn in_format(&self, format: usize) -> Result<Self, String> {
        let mut program = self.program().clone();
        program.extras = Extras::default();
        program.variant = Some(program.deck_rules.formats[format].clone());
        program.deck_rules.chosen_format = Some(format);
        self.derived(program)
    }

    /// Those of the format that the lists of the decks name, if they agree and no variant is chosen.
    pub fn for_decks(&self, decks: &[Deck]) -> Result<Self, String> {
        let default = self.deck_rules().default_format;
        let listed = decks.iter().filter(|deck| !deck.is_random());
        let formats = Vec::from_iter(listed.map(|deck| deck.format.or(default)));
        match formats[..] {
            [Some(format), ..]
                if Some(format) != default
                    && self.as_variant().is_none()
                    && formats.iter().all(|other| *other == Some(format)) =>
            {
                self.in_format(format)
            }
            _ => Ok(self.clone()),
        }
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
        self.derived(patch.apply(self.program()))
    }

    fn derived(&self, program: Program) -> Result<Self, String> {
        let rules = Self::from_program(program).map_err(|error| error.to_string())?;
        Ok(rules.in_language_of(self))
    }

    /// Says that the card is banned, if it is.
    pub(crate) fn ban_of(&self, card: DesignId) -> Option<String> {
        let variant = (self.as_variant()).filter(|variant| variant.banned.contains(&card))?;
        let card = self.card_with(card).name();
        Some(format!("`{card}` is banned in {}", variant.name))
    }

    /// Why this variant cannot be played with the deck, if it cannot.
    pub fn refusal_of(&self, deck: &Deck) -> Option<String> {
        let ban = deck.cards.iter().find_map(|&card| self.ban_of(card));
        ban.or_else(|| self.breach_of_format(deck))
    }

    pub(crate) fn breach_of_format(&self, deck: &Deck) -> Option<String> {
        let format = self.deck_rules().chosen_format?;
        (!deck.cards.is_empty()).then(|| deck.error_in(self, Some(format)))?
    }

    /// Refuses decks that hold a banned card, or break the rules of the chosen format.
    pub(crate) fn admit(&self, decks: &[Deck]) -> Result<(), String> {
        for (deck, seat) in decks.iter().zip(1..) {
            if let Some(ban) = deck.cards.iter().find_map(|&card| self.ban_of(card)) {
                return Err(format!("{ban}, and is in the deck of player {seat}"));
            }
            if let Some(breach) = self.breach_of_format(deck) {
                return Err(format!("the deck of player {seat} is not legal: {breach}"));
            }
        }
        Ok(())
    }
}
