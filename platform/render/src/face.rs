//! All that one side of a card shows, with nothing left to look up.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use evc_runtime::bytecode::Asset;
use evc_runtime::bytecode::layout::{Corner, Fit, Outline, Stock};
use evc_runtime::names;
use resvg::tiny_skia::{Pixmap, Transform};

use crate::colour::Colour;
use crate::geometry::Area;
use crate::icons::{Emblem, Symbol};
use crate::paint::pixels;
use crate::picture::Picture;
use crate::text::{Content, Family, Span};
use crate::{Image, compose, picture};

/// The widest image that is drawn.
pub(crate) const MAX_WIDTH: u32 = 4096;
/// A narrower image is drawn at twice the size and reduced, which keeps small letters even.
const FINE_WIDTH: u32 = 260;
/// An eighth of an inch, as cards are cut.
const CORNER_RADIUS: f32 = 37.5;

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
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Badge {
    pub value: i64,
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

    /// Measures the words, and draws nothing.
    pub fn fit(&self) -> Fit {
        compose::fit(self)
    }

    /// For the screen: with round corners, and at most 4096 pixels wide.
    pub fn draw(&self, width: u32) -> Image {
        let width = width.clamp(1, MAX_WIDTH);
        let scale = width as f32 / self.stock.width as f32;
        let height = ((self.stock.height as f32 * scale).round() as u32).max(1);
        let reduced = (width < FINE_WIDTH).then(|| self.pixels(width * 2, height * 2, 0));
        let mut pixels = (reduced.as_ref().and_then(picture::halved))
            .unwrap_or_else(|| self.pixels(width, height, 0));
        let whole = Area::new(0.0, 0.0, width as f32, height as f32);
        if let Some(outline) = whole.rounded(CORNER_RADIUS * scale) {
            pixels::cut_out(&mut pixels, &outline);
        }
        Image::of(pixels)
    }

    pub(crate) fn flaws(&self) -> Vec<String> {
        let (fit, mut flaws) = (self.fit(), Vec::new());
        if fit.name_overflows {
            flaws.push("its name does not fit".to_owned());
        }
        if fit.lines_over > 0 {
            let lines = names::counted(fit.lines_over, "line");
            flaws.push(format!(
                "its text is {lines} too long, even at the smallest size"
            ));
        }
        if !fit.missing.is_empty() {
            flaws.push(format!("no font has {}", fit.missing_in_words()));
        }
        if let Side::Front(front) = &self.side
            && let Some(cause) = front.art.as_ref().and_then(Picture::damage)
        {
            flaws.push(format!("its art cannot be drawn: {cause}"));
        }
        flaws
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

    /// Opaque, with square corners. `bleed` is what is added to the width and to the height, around
    /// a card that stays the same pixel for pixel.
    pub(crate) fn pixels(&self, width: u32, height: u32, bleed: u32) -> Pixmap {
        let (scene, card) = compose::scene(self);
        let margin = (bleed / 2) as f32;
        let view = Transform::from_translate(margin, margin)
            .pre_scale(width as f32 / card.width(), height as f32 / card.height());
        pixels::painted(&scene, width + bleed, height + bleed, view)
    }
}
