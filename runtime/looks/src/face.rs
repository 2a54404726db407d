//! How a game's cards look, as a bundle stores it. None of it bears on how the game plays.
//!
//! Lengths are in dots, of which an inch has 300.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use evc_terms::ids::AttributeId;
use evc_terms::names;
use serde::{Deserialize, Serialize};

use crate::playmat::TableLayout;
use crate::{Asset, Colour};

pub const DOTS_PER_INCH: u32 = 300;
/// The sides that a card may have, and the same in dots.
pub const MILLIMETRES: RangeInclusive<u8> = 35..=200;
pub const SIDES: RangeInclusive<u32> = 413..=2362;
/// The sizes that text may have, in points.
pub const TEXT_SIZES: RangeInclusive<u8> = 4..=36;
/// How much of a card's height its art may take, in percent.
pub const ART_SHARES: RangeInclusive<u8> = 15..=65;

/// What is `None` was not declared, and follows from the game's attributes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub stock: Stock,
    pub title_font: Typeface,
    pub text_font: Typeface,
    /// For the letters that the others lack.
    pub extra_fonts: Vec<AssetId>,
    /// For each of the program's kinds, as players read it.
    pub kind_titles: Vec<String>,
    /// For each kind that is a combination of others, those others.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub kind_parts: BTreeMap<usize, Vec<usize>>,
    /// A card that has any of these is drawn as a playing card, with them in its corners.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub index: Vec<AttributeId>,
    /// The game says what its pack is, and so the other cards are not printed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prints_pack_alone: bool,
    pub badges: Option<Vec<Badge>>,
    pub icon_row: Option<Vec<AttributeId>>,
    /// What follows the kind.
    pub type_line: Option<Vec<AttributeId>>,
    /// A card that has none of these takes the colour of its kind.
    pub coloured_by: Option<Vec<AttributeId>>,
    pub rarity: Option<AttributeId>,
    pub collector_number: Option<AttributeId>,
    pub footer: Option<String>,
    /// By the name of a kind, a tag, a choice's value, a flag or an icon in text, or by a
    /// [`number_key`].
    pub looks: BTreeMap<String, Look>,
    /// The icons in the placeholders of cards, by the key of some words of their names.
    pub motifs: BTreeMap<String, Icon>,
    pub back: Back,
    /// By the card's name.
    pub art: BTreeMap<String, AssetId>,
    /// The cards that each card can make, by name.
    pub tokens: BTreeMap<String, Vec<String>>,
    pub assets: Vec<Asset>,
    #[serde(default)]
    pub table: TableLayout,
}

impl Layout {
    /// A flag `holy` and an icon `HOLY` share a look, unless each has its own.
    pub fn look(&self, name: &str) -> Option<&Look> {
        let mut alike = (self.looks.iter()).filter(|(other, _)| other.eq_ignore_ascii_case(name));
        (self.looks.get(name)).or_else(|| alike.next().map(|(_, look)| look))
    }
}

/// An index into [`Layout::assets`].
pub type AssetId = usize;

/// What all cards of a game have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stock {
    pub width: u32,
    pub height: u32,
    pub template: Template,
    /// In percent of the height.
    pub art_share: u8,
    /// In points.
    pub largest_text: u8,
    pub smallest_text: u8,
    pub is_centred: bool,
    pub border: Colour,
    pub paper: Colour,
    pub ink: Colour,
    /// The thin lines around panels and badges.
    pub trim: Colour,
}

impl Default for Stock {
    /// A poker card.
    fn default() -> Self {
        Self {
            width: 750,
            height: 1050,
            template: Template::Framed,
            art_share: 42,
            largest_text: 10,
            smallest_text: 6,
            is_centred: true,
            border: Colour(0x17_19_21),
            paper: Colour(0xF7_F2_E7),
            ink: Colour(0x1F_1B_22),
            trim: Colour(0xE9_D9_AE),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Template {
    /// Name, art, type line and text, one under another in a coloured frame.
    Framed,
    /// Art at the top, and the name on a ribbon across it.
    Banner,
    /// Art to the edges, with the words on top.
    FullArt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Typeface {
    #[default]
    Serif,
    Sans,
    File(AssetId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Icon {
    /// One of the renderer's own.
    Named(String),
    File(AssetId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub colour: Option<Colour>,
    pub icon: Option<Icon>,
    /// In place of the name or the digits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Back {
    pub look: Look,
    pub art: Option<AssetId>,
}

/// How a number of a card is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge {
    pub attribute: AttributeId,
    pub corner: Corner,
    pub outline: Outline,
    pub look: Look,
    /// In place of the attribute's title. It may be empty.
    pub label: Option<String>,
    pub hides_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// In a row in the middle.
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outline {
    Circle,
    Square,
    Diamond,
    Hexagon,
    Shield,
    Heart,
    Drop,
    Burst,
}

/// The words of a name as [`Layout::motifs`] has them: in lower case, and without `'s`.
pub fn words(name: &str) -> Vec<String> {
    let key = names::key(name).replace("'s", " ");
    let words = key.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// What [`Layout::looks`] calls one value of a number.
pub fn number_key(attribute: &str, value: i64) -> String {
    format!("{attribute} {value}")
}
