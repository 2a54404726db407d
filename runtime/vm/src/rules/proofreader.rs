//! What the compiler asks of a renderer. They meet here, so that neither depends on the other.

use evc_looks::{Asset, Fit, Purpose};

use crate::Card;

/// Judges what only a renderer can, for one game.
pub trait Proofreader: Sync {
    /// How a text with markup fits a card. With no card, how it fits the roomiest face.
    fn fit(&self, card: Option<Card<'_>>, text: &str) -> Fit;

    /// What is wrong with a file, if anything.
    fn damage(&self, asset: &Asset, purpose: Purpose) -> Option<String>;

    /// In order.
    fn icon_names(&self) -> Vec<&'static str>;
}
