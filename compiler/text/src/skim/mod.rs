//! Skims a person's English, with the game's own words, for its [`Gist`].
//!
//! The [`Lexicon`] gives each word or fixed phrase a meaning, which makes a [`Reading`]. Each sort
//! of fact is then found in that. Words that are not understood claim nothing.

mod amounts;
mod deeds;
pub mod english;
mod labels;
mod lexicon;
mod limits;
mod moments;
mod nouns;
mod reading;
mod scanner;
mod zones;

pub use self::labels::denial;
pub use self::lexicon::Lexicon;
pub use self::reading::{Cast, Reading, Said, Spot, term};
pub use self::zones::is_destination;
use crate::gist::Gist;

impl Reading<'_> {
    pub fn gist(&self) -> Gist<Spot> {
        Gist {
            amounts: amounts::read(self),
            deeds: deeds::read(self),
            targets: nouns::read(self),
            labels: labels::read(self),
            picks: labels::picks(self),
            zones: zones::read(self),
            moments: moments::read(self),
            limits: limits::read(self),
            meanings: self.meanings().map(|(_, it)| it.clone()).collect(),
            speaks_of_tokens: self.has_word(|word| word.starts_with("token")),
        }
    }
}
