//! All that one side of a card shows, with nothing left to look up.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use evc_looks::{Asset, Corner, Outline, Stock};

use crate::colour::Colour;
use crate::icons::{Emblem, Symbol};
use crate::text::{Content, Family, Span};

/// The widest image that is drawn.
pub(crate) const MAX_WIDTH: u32 = 4096;

/// The front or the back of a card, ready to draw on any thread. Equal faces look the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub(crate) stock: Stock,
    pub(crate) title_family: Family,
    pub(crate) text_family: Family,
    pub(crate) side: Side,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Front(Box<Front>),
    Back(Back),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Front {
    pub name: String,
    pub type_line: String,
    pub text: Vec<Span>,
    /// At the left and the right.
    pub colours: [Colour; 2],
    pub index: Option<Index>,
    pub badges: Vec<Badge>,
    pub icon_row: Vec<Emblem>,
    pub rarity: Option<(String, Colour)>,
    pub footer: String,
    pub art: Option<Asset>,
    /// For the placeholder, the main one first.
    pub motifs: Vec<Symbol>,
    /// Chooses the placeholder's backdrop.
    pub seed: u32,
    /// What has come about in play and has no other place.
    pub states: Vec<String>,
    /// Its text has come about in play, so it is nobody's mistake if that is too long.
    pub has_live_text: bool,
}

/// What a playing card has in place of a name and a frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Index {
    /// From the corner down.
    pub marks: Vec<Symbol>,
    pub middle: Middle,
}

/// What stands in the middle of a playing card that has no art.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Middle {
    Pips(Symbol, usize),
    /// A figure, with the symbol of its suit.
    Court(Symbol, Option<Symbol>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Badge {
    pub digits: String,
    /// How it compares with the printed value.
    pub change: Ordering,
    pub is_cost: bool,
    pub label: String,
    pub corner: Corner,
    pub outline: Outline,
    pub colour: Colour,
    pub symbol: Option<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Back {
    pub title: String,
    pub emblem: Emblem,
    pub art: Option<Asset>,
}

impl Face {
    /// Changes with anything that the face shows, and with nothing else. Do not store it.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    /// Without markup and icons.
    pub(crate) fn plain_text(&self) -> String {
        let Side::Front(front) = &self.side else {
            return String::new();
        };
        let words = front.text.iter().filter_map(|span| match &span.content {
            Content::Words(words) => Some(words.as_str()),
            Content::Icon(_) => None,
        });
        words.collect::<String>().trim().replace("  ", " ")
    }
}
