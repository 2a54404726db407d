//! Makes the faces of a game.

mod front;
mod index;

use std::sync::Arc;

use evc_looks::{ART_SHARES, Asset, Layout, SIDES, Stock, TEXT_SIZES};
use evc_vm::{Card, CardView, Rules};

use self::front::Values;
use crate::colour::Colour;
use crate::face::{Back, Front, MAX_WIDTH, Side};
use crate::icons::Emblem;
use crate::looks::{self, Looks};
use crate::slots::Slots;
use crate::text::{Family, read_markup};
use crate::{Face, Image, compose};

/// Makes the faces of one game. It is cheap to make and to clone.
#[derive(Clone)]
pub struct Renderer {
    rules: Rules,
    stock: Stock,
    pub(crate) slots: Arc<Slots>,
}

impl Renderer {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            stock: within_limits(rules.layout().stock),
            slots: Arc::new(Slots::of(rules)),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A card's width over its height.
    pub fn aspect_ratio(&self) -> f32 {
        self.stock.width as f32 / self.stock.height as f32
    }

    /// One of this game's cards, as it is printed.
    pub fn face(&self, card: Card<'_>) -> Face {
        self.face_with_text(card, card.text())
    }

    /// The card with other text, which may have markup.
    pub fn face_with_text(&self, card: Card<'_>, text: &str) -> Face {
        let printed = printed_values(card);
        self.with(Side::Front(self.front(card, text, &printed, &printed)))
    }

    /// Text on a card that has nothing else.
    pub(crate) fn bare_face(&self, text: &str) -> Face {
        self.with(Side::Front(Box::new(Front {
            text: read_markup(text, |name| self.looks().emblem(name)),
            ..Front::default()
        })))
    }

    /// A card in a game, with its current text and values, and the changed values marked. A card
    /// that the viewer does not know shows its back.
    pub fn face_in_play(&self, view: &CardView) -> Face {
        let Some(card) = (view.card.as_ref()).and_then(|name| self.rules.find_card(name)) else {
            return self.back();
        };
        let printed = printed_values(card);
        let mut current = printed.clone();
        current.extend(view.attributes.clone());
        let text = view.text.as_deref().unwrap_or(card.text());
        let mut front = self.front(card, text, &printed, &current);
        front.has_live_text = view.text.is_some();
        front.states = self.states(&printed, &current);
        self.with(Side::Front(front))
    }

    pub fn back(&self) -> Face {
        let back = &self.layout().back;
        let title = self.rules.shown_title();
        let symbol = (self.looks().symbol(&back.look))
            .or_else(|| self.looks().motifs(self.rules.title()).into_iter().next());
        self.with(Side::Back(Back {
            title: title.to_owned(),
            emblem: Emblem {
                symbol: symbol.unwrap_or_else(|| looks::initials(title, 2)),
                colour: (back.look.colour).map_or(Colour::from_palette(0), Colour::from),
            },
            art: self.asset(back.art),
        }))
    }

    /// The disc of a kind, a tag or an icon in text, or of one of the [built-in
    /// icons](crate::icon_names). Any other name gets its initial.
    pub fn icon(&self, name: &str, size: u32) -> Image {
        let family = Family::new(self.layout(), self.layout().title_font);
        let (emblem, size) = (self.looks().emblem(name), size.clamp(1, MAX_WIDTH));
        Image::of(compose::emblem_pixels(&emblem, &family, size))
    }

    /// The red, green and blue of a kind, a tag or a choice's value.
    pub fn colour(&self, name: &str) -> [u8; 3] {
        let Colour([red, green, blue, _]) = self.looks().colour(name);
        [red, green, blue]
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.rules.layout()
    }

    pub(crate) fn looks(&self) -> Looks<'_> {
        Looks(&self.rules)
    }

    pub(crate) fn asset(&self, id: Option<usize>) -> Option<Asset> {
        self.layout().assets.get(id?).cloned()
    }

    pub(crate) fn with(&self, side: Side) -> Face {
        let layout = self.layout();
        Face {
            stock: self.stock,
            title_family: Family::new(layout, layout.title_font),
            text_family: Family::new(layout, layout.text_font),
            side,
        }
    }
}

pub(super) fn printed_values(card: Card<'_>) -> Values {
    let mut values = card.attributes();
    values.extend(card.keywords());
    values
}

/// The compiler keeps to the limits, but a bundle may come from anywhere.
fn within_limits(stock: Stock) -> Stock {
    fn within<T: Ord + Copy>(value: T, limits: std::ops::RangeInclusive<T>) -> T {
        value.clamp(*limits.start(), *limits.end())
    }
    Stock {
        width: within(stock.width, SIDES),
        height: within(stock.height, SIDES),
        art_share: within(stock.art_share, ART_SHARES),
        largest_text: within(stock.largest_text, TEXT_SIZES),
        smallest_text: within(stock.smallest_text, TEXT_SIZES),
        ..stock
    }
}
