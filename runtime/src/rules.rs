use std::ops::RangeInclusive;

use crate::BundleError;

/// A game's rules, cards and decks, verified and ready to play. A clone is another handle.
#[derive(Clone, Debug)]
pub struct Rules(pub(crate) evc_vm::Rules);

impl Rules {
    /// Loads and verifies the text that `evc build` wrote.
    pub fn from_bundle(text: &str) -> Result<Self, BundleError> {
        evc_vm::Rules::from_bundle(text).map(Self)
    }

    /// The game's name, as players read it.
    pub fn title(&self) -> &str {
        self.0.shown_title()
    }

    /// The languages that the bundle has a translation for, such as `fr` and `pt-BR`.
    pub fn languages(&self) -> Vec<&str> {
        self.0.languages().collect()
    }

    /// The same game, with its cards shown in one of those languages or in `en`. It plays just the
    /// same, and takes the same decks. The error lists the languages.
    pub fn in_language(&self, language: &str) -> Result<Self, String> {
        self.0.in_language(language).map(Self)
    }

    /// How many seats a match may have.
    pub fn seats(&self) -> RangeInclusive<usize> {
        self.0.seats()
    }

    /// A deck that comes with the game. The error lists those that there are.
    pub fn deck(&self, name: &str) -> Result<Deck, String> {
        self.0.deck(name).map(Deck)
    }

    /// The deck that a seat gets when nobody says otherwise. In a game without decks it is empty.
    pub fn default_deck(&self, seat: usize) -> Option<Deck> {
        self.0.default_deck(seat).map(Deck)
    }
}

/// The cards that a player brings. It belongs to the [`Rules`] that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck(pub(crate) evc_vm::Deck);

impl Deck {
    /// A deck of the cards with these names, or the first rule that it breaks.
    pub fn legal<T: AsRef<str>>(rules: &Rules, names: &[T]) -> Result<Self, String> {
        evc_vm::Deck::legal(&rules.0, names).map(Self)
    }
}
