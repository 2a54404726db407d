//! Works out what the cards of a game show.

use std::sync::Arc;

use evc_runtime::bytecode::layout::{self, ART_SHARES, Layout, SIDES, Stock, TEXT_SIZES};
use evc_runtime::bytecode::{Asset, Attribute, AttributeId, Exposure, Sort};
use evc_runtime::{Card, CardView, Rules, names};
use indexmap::IndexMap;
use serde_json::Value;

use crate::colour::Colour;
use crate::face::{Back, Badge, Front, MAX_WIDTH, Side};
use crate::icons::Emblem;
use crate::looks::{self, Looks};
use crate::slots::Slots;
use crate::text::{Family, read_markup};
use crate::{Face, Image, compose};

type Values = IndexMap<String, Value>;

/// Makes the faces of one game. It is cheap to make and to clone.
#[derive(Clone)]
pub struct Renderer {
    rules: Rules,
    stock: Stock,
    slots: Arc<Slots>,
}

impl Renderer {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            stock: within_limits(rules.program().layout.stock),
            slots: Arc::new(Slots::of(rules.program())),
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
        let printed = card.attributes();
        self.with(Side::Front(self.front(card, text, &printed, &printed)))
    }

    /// Text on a card that has nothing else.
    pub(crate) fn bare_face(&self, text: &str) -> Face {
        self.with(Side::Front(Box::new(Front {
            text: read_markup(text, |name| self.looks().emblem(name)),
            ..Front::default()
        })))
    }

    /// A card in a game, with its current values and the changed ones marked. A card that the
    /// viewer does not know shows its back.
    pub fn face_in_play(&self, view: &CardView) -> Face {
        let Some(card) = (view.card.as_ref()).and_then(|name| self.rules.find_card(name)) else {
            return self.back();
        };
        let mut printed = card.attributes();
        printed.extend(card.keywords());
        let mut current = printed.clone();
        current.extend(view.attributes.clone());
        let mut front = self.front(card, card.text(), &printed, &current);
        front.states = self.states(&printed, &current);
        self.with(Side::Front(front))
    }

    pub fn back(&self) -> Face {
        let back = &self.layout().back;
        let title = self.rules.title();
        let symbol = (self.looks().symbol(&back.look))
            .or_else(|| self.looks().motifs(title).into_iter().next());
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
        compose::emblem_pixels(
            &self.looks().emblem(name),
            &family,
            size.clamp(1, MAX_WIDTH),
        )
        .into()
    }

    /// The red, green and blue of a kind, a tag or a choice's value.
    pub fn colour(&self, name: &str) -> [u8; 3] {
        let Colour([red, green, blue, _]) = self.looks().colour(name);
        [red, green, blue]
    }

    fn layout(&self) -> &Layout {
        &self.rules.program().layout
    }

    fn looks(&self) -> Looks<'_> {
        Looks(self.rules.program())
    }

    fn asset(&self, id: Option<usize>) -> Option<Asset> {
        self.layout().assets.get(id?).cloned()
    }

    fn with(&self, side: Side) -> Face {
        let layout = self.layout();
        Face {
            stock: self.stock,
            title_family: Family::new(layout, layout.title_font),
            text_family: Family::new(layout, layout.text_font),
            side,
        }
    }

    fn front(&self, card: Card<'_>, text: &str, printed: &Values, current: &Values) -> Box<Front> {
        let (layout, looks, slots) = (self.layout(), self.looks(), &self.slots);
        let row = self.names(&slots.icon_row, current);
        let tints = self.names(&slots.coloured_by, current);
        let tint = |name: Option<&String>| looks.colour(name.map_or(card.kind(), String::as_str));
        let rarity = self.names(slots.rarity.as_slice(), current).pop();
        let badges = slots.badges.iter();
        Box::new(Front {
            name: card.name().to_owned(),
            type_line: self.type_line(card, current),
            text: read_markup(text, |name| looks.emblem(name)),
            colours: [tint(tints.first()), tint(tints.last())],
            badges: (badges.filter_map(|badge| self.badge(badge, printed, current))).collect(),
            icon_row: row.iter().map(|name| looks.emblem(name)).collect(),
            rarity: rarity.map(|name| (name.clone(), looks.gem_colour(&name))),
            footer: self.footer(current),
            art: self.asset(layout.art.get(card.family_name()).copied()),
            motifs: self.motifs(card, printed),
            seed: looks::seed(card.family_name()),
            states: Vec::new(),
        })
    }

    fn value<'a>(
        &'a self,
        id: AttributeId,
        values: &'a Values,
    ) -> Option<(&'a Attribute, &'a Value)> {
        let attribute = self.rules.program().attributes.get(id.index())?;
        Some((attribute, values.get(&attribute.name)?))
    }

    /// The tags and choices that a card has, its flags that are set, and its numbers with titles.
    fn names(&self, ids: &[AttributeId], values: &Values) -> Vec<String> {
        let mut names = Vec::new();
        for (attribute, value) in ids.iter().filter_map(|&id| self.value(id, values)) {
            match value {
                Value::Array(tags) => {
                    names.extend(tags.iter().filter_map(Value::as_str).map(str::to_owned));
                }
                Value::String(name) => names.push(name.clone()),
                Value::Bool(true) => names.push(attribute.name.clone()),
                Value::Number(number) => names.push(format!("{} {number}", attribute.title)),
                _ => {}
            }
        }
        names
    }

    fn type_line(&self, card: Card<'_>, values: &Values) -> String {
        let kind = self.layout().kind_titles.get(card.design().kind);
        let mut parts = vec![kind.map_or(card.kind(), String::as_str).to_owned()];
        let ids = self.slots.type_line.chunks(1);
        parts.extend(ids.map(|id| self.names(id, values).join(" ")));
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    fn footer(&self, values: &Values) -> String {
        let layout = self.layout();
        let words = layout.footer.as_deref().unwrap_or(self.rules.title());
        let number = (layout.collector_number).and_then(|id| self.value(id, values)?.1.as_i64());
        match number {
            Some(number) if words.is_empty() => format!("{number:03}"),
            Some(number) => format!("{words} · {number:03}"),
            None => words.to_owned(),
        }
    }

    fn badge(&self, badge: &layout::Badge, printed: &Values, current: &Values) -> Option<Badge> {
        let (attribute, value) = self.value(badge.attribute, current)?;
        let value = value.as_i64()?;
        let before = printed.get(&attribute.name).and_then(Value::as_i64);
        if value == 0 && before.is_none_or(|before| before == 0 && badge.hides_zero) {
            return None;
        }
        Some(Badge {
            value,
            change: value.cmp(&before.unwrap_or(0)),
            is_cost: attribute.exposure == Exposure::Cost,
            label: badge.label.as_ref().unwrap_or(&attribute.title).clone(),
            corner: badge.corner,
            outline: badge.outline,
            colour: (badge.look.colour)
                .map_or_else(|| self.looks().colour(&attribute.name), Colour::from),
            symbol: self.looks().symbol(&badge.look),
        })
    }

    /// Those of its name, and then the icons of its tags. Its kind's serves if there are none.
    fn motifs(&self, card: Card<'_>, printed: &Values) -> Vec<crate::icons::Symbol> {
        let looks = self.looks();
        let mut motifs = looks.motifs(card.family_name());
        let tags = self.names(&self.slots.coloured_by, printed);
        motifs.extend(tags.iter().filter_map(|tag| looks.icon(tag)));
        if motifs.is_empty() {
            let initials = || looks::initials(card.family_name(), 2);
            motifs.push(looks.icon(card.kind()).unwrap_or_else(initials));
        }
        let main = motifs.remove(0);
        let second = motifs.into_iter().find(|other| *other != main);
        [main].into_iter().chain(second).collect()
    }

    fn states(&self, printed: &Values, current: &Values) -> Vec<String> {
        let slots = &self.slots;
        let has_place = |id| {
            slots.badges.iter().any(|badge| badge.attribute == id)
                || slots.icon_row.contains(&id)
                || slots.type_line.contains(&id)
        };
        let mut states = Vec::new();
        for (id, attribute) in (0..).map(AttributeId).zip(&self.rules.program().attributes) {
            let is_shown = matches!(attribute.exposure, Exposure::Shown | Exposure::Keyword);
            let (before, now) = (printed.get(&attribute.name), current.get(&attribute.name));
            if !is_shown || has_place(id) || before == now || attribute.sort == Sort::Player {
                continue;
            }
            let title = names::capitalised(&attribute.title);
            states.extend(match now {
                Some(Value::Bool(true)) => Some(title),
                Some(Value::Bool(false)) => before.map(|_| format!("Lost: {title}")),
                Some(Value::Number(number)) if before.is_some() || number.as_i64() != Some(0) => {
                    Some(format!("{title} {number}"))
                }
                Some(Value::String(name)) => Some(format!("{title}: {name}")),
                _ => None,
            });
        }
        states
    }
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
