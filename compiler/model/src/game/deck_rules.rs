//! Deck rules as they are written. The link works out which cards each is about.

use evc_bytecode::{DeckMeasure, Variant};

use super::walk::Node;
use super::{Expr, Selection};
use crate::Site;

/// The deck rules that have a name.
#[derive(Clone, Default)]
pub struct Formats {
    pub all: Vec<Variant>,
    pub default: Option<usize>,
    /// The one that a variant is played in.
    pub chosen: Option<usize>,
}

impl Formats {
    pub fn find(&self, name: &str) -> Option<usize> {
        Variant::position(&self.all, name)
    }
}

#[derive(Clone, Default)]
pub struct DeckLimit {
    /// Those that count, if not all do.
    pub cards: Option<Selection>,
    pub measure: DeckMeasure,
    /// It holds for the copies of each card.
    pub each: bool,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub is_advice: bool,
    /// It holds only for a deck that has such a card, or with `false` has none.
    pub given: Vec<(Selection, bool)>,
    pub format: Option<usize>,
    pub words: String,
    pub site: Site,
}

impl DeckLimit {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let selections = self.given.iter().map(|(cards, _)| cards).chain(&self.cards);
        let bounds = self.min.iter().chain(&self.max);
        selections
            .map(Node::Selection)
            .chain(bounds.map(Node::Expr))
    }
}
