//! Works out what the front of a card shows, from its values.

use evc_bytecode::{Attribute, AttributeId, Exposure, Sort, Standing, Term};
use evc_looks as layout;
use evc_terms::names;
use evc_vm::Card;
use indexmap::IndexMap;
use serde_json::Value;

use super::{Renderer, printed_values};
use crate::colour::Colour;
use crate::face::{Badge, Front};
use crate::icons::Symbol;
use crate::looks;
use crate::text::read_markup;

/// By the names of the attributes.
pub(crate) type Values = IndexMap<String, Value>;

impl Renderer {
    pub(crate) fn front(
        &self,
        card: Card<'_>,
        text: &str,
        printed: &Values,
        current: &Values,
    ) -> Box<Front> {
        let (layout, looks, slots) = (self.layout(), self.looks(), &self.slots);

        let index = self.index(current);
        // An ability that waits looks like the card that has it.
        let source = self.source_of(card).map(|it| (it, printed_values(it)));
        let (pictured, colouring) = source
            .as_ref()
            .map_or((card, current), |(it, values)| (*it, values));
        let tints = self.tints(pictured, colouring);
        let tint = |name: Option<&String>| looks.colour(name.map_or(card.kind(), String::as_str));
        // What is in the index needs no second place.
        let beside_index = |ids: &[AttributeId]| {
            Vec::from_iter(ids.iter().copied().filter(|id| !layout.index.contains(id)))
        };
        let row = self.names(&beside_index(&slots.icon_row), current);
        let rarity = self
            .names(&beside_index(slots.rarity.as_slice()), current)
            .pop();
        let badges = (slots.badges.iter()).filter(|badge| !layout.index.contains(&badge.attribute));
        let mut badges =
            Vec::from_iter(badges.filter_map(|badge| self.badge(badge, printed, current)));
        if index.is_some() {
            badges
                .iter_mut()
                .for_each(|badge| badge.corner = clear_of_index(badge.corner));
        }
        Box::new(Front {
            name: self.name(card, printed),
            type_line: self.type_line(
                match index {
                    Some(_) => (card.translated_name()).unwrap_or_else(|| card.name().to_owned()),
                    None => self.kind_titles(card),
                },
                &beside_index(&slots.type_line),
                current,
            ),
            index,
            text: read_markup(text, |name| looks.emblem(name)),
            colours: [tint(tints.first()), tint(tints.last())],
            badges,
            icon_row: row.iter().map(|name| looks.emblem(name)).collect(),
            rarity: rarity.map(|name| (self.written(&name), looks.gem_colour(&name))),
            footer: self.footer(current),
            art: self.asset(layout.art.get(pictured.family_name()).copied()),
            motifs: self.motifs(
                pictured,
                source.as_ref().map_or(printed, |(_, values)| values),
            ),
            seed: looks::seed(pictured.family_name()),
            states: Vec::new(),
            has_live_text: false,
        })
    }

    fn source_of(&self, ability: Card<'_>) -> Option<Card<'_>> {
        let is_ability = ability.design().standing == Standing::Ability;
        is_ability.then(|| self.rules().find_card(ability.printed_name()))?
    }

    pub(super) fn value<'a>(
        &'a self,
        id: AttributeId,
        values: &'a Values,
    ) -> Option<(&'a Attribute, &'a Value)> {
        let attribute = self.rules().attributes().get(id.index())?;
        Some((attribute, values.get(&attribute.name)?))
    }

    /// The tags and choices that a card has, its flags that are set, and its numbers with titles.
    pub(super) fn names(&self, ids: &[AttributeId], values: &Values) -> Vec<String> {
        let mut names = Vec::new();
        for (attribute, value) in ids.iter().filter_map(|&id| self.value(id, values)) {
            match value {
                Value::Array(tags) => {
                    names.extend(tags.iter().filter_map(Value::as_str).map(str::to_owned));
                }
                Value::String(name) => names.push(name.clone()),
                Value::Bool(true) => names.push(attribute.name.clone()),
                Value::Number(number) => {
                    let digits = self
                        .looks()
                        .digits(&attribute.name, number.as_i64().unwrap_or(0));
                    let title = self.rules().attribute_title(attribute);
                    names.push(format!("{title} {digits}"));
                }
                _ => {}
            }
        }
        names
    }

    /// Without its level, if a badge shows that.
    fn name(&self, card: Card<'_>, printed: &Values) -> String {
        let translated = self
            .source_of(card)
            .unwrap_or(card)
            .translated_printed_name();
        match (&card.design().face.printed_name, card.design().standing) {
            (Some(source), Standing::Ability) => {
                return translated.map_or_else(|| names::capitalised(source), str::to_owned);
            }
            (Some(name), _) => return translated.unwrap_or(name).to_owned(),
            (None, _) => {}
        }
        let suffix = card
            .name()
            .strip_prefix(card.family_name())
            .unwrap_or_default();
        let mut numbers =
            (self.slots.badges.iter()).filter_map(|badge| self.value(badge.attribute, printed));
        match numbers.any(|(number, value)| suffix == format!(" ({} {value})", number.name)) {
            true => translated.unwrap_or(card.family_name()).to_owned(),
            false => (card.translated_name()).unwrap_or_else(|| card.name().to_owned()),
        }
    }

    /// The names that give it its colours, where those are not just its kind's.
    fn tints(&self, card: Card<'_>, values: &Values) -> Vec<String> {
        let layout = self.layout();
        let mut tints = self.names(&self.slots.coloured_by, values);
        if tints.is_empty() && layout.coloured_by.is_none() {
            let is_named = |&id: &AttributeId| {
                self.value(id, values)
                    .is_some_and(|(_, it)| !it.is_number())
            };
            tints = self.names(
                &Vec::from_iter(layout.index.iter().copied().filter(is_named)),
                values,
            );
        }
        if tints.is_empty() {
            tints.extend(self.kinds(card).map(|(name, _)| name.to_owned()));
        }
        tints
    }

    /// Each of its kinds, with its title.
    fn kinds(&self, card: Card<'_>) -> impl Iterator<Item = (&str, &str)> {
        let (layout, kind) = (self.layout(), card.design().kind);
        let parts = layout
            .kind_parts
            .get(&kind)
            .cloned()
            .unwrap_or_else(|| vec![kind]);
        parts.into_iter().filter_map(|part| {
            let name = self.rules().kinds().get(part)?;
            Some((
                name.as_str(),
                layout.kind_titles.get(part).unwrap_or(name).as_str(),
            ))
        })
    }

    fn kind_titles(&self, card: Card<'_>) -> String {
        let rules = self.rules();
        let titles = (self.kinds(card)).map(|(name, title)| {
            rules.words(Term::Kind(name), rules.written(name).unwrap_or(title))
        });
        Vec::from_iter(titles).join(" – ")
    }

    fn written(&self, name: &str) -> String {
        self.looks().words(name).to_owned()
    }

    fn type_line(&self, first: String, ids: &[AttributeId], values: &Values) -> String {
        let words = |id| {
            Vec::from_iter(self.names(id, values).iter().map(|name| self.written(name))).join(" ")
        };
        let mut parts = vec![first];
        parts.extend(ids.chunks(1).map(words));
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    fn footer(&self, values: &Values) -> String {
        let layout = self.layout();
        let words = match &layout.footer {
            Some(footer) => self.rules().words(Term::Footer, footer),
            None => self.rules().shown_title(),
        };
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
        let key = layout::number_key(&attribute.name, value);
        let own = self.looks().declared(&key);
        let label = match &badge.label {
            Some(label) => self.rules().words(Term::Badge(&attribute.name), label),
            None => self.rules().attribute_title(attribute),
        };
        Some(Badge {
            digits: self.looks().digits(&attribute.name, value),
            change: value.cmp(&before.unwrap_or(0)),
            is_cost: attribute.exposure == Exposure::Cost,
            label: label.to_owned(),
            corner: badge.corner,
            outline: badge.outline,
            colour: (own.and_then(|look| look.colour).or(badge.look.colour))
                .map_or_else(|| self.looks().colour(&attribute.name), Colour::from),
            symbol: (own.into_iter().chain([&badge.look]))
                .find_map(|look| self.looks().symbol(look)),
        })
    }

    /// Those of its name, and then the icons of its tags. Its kind's serves if there are none.
    fn motifs(&self, card: Card<'_>, printed: &Values) -> Vec<Symbol> {
        let looks = self.looks();
        let mut motifs = looks.motifs(card.printed_name());
        let tags = self.names(&self.slots.coloured_by, printed);
        motifs.extend(tags.iter().filter_map(|tag| looks.icon(tag)));
        if motifs.is_empty() {
            motifs.extend(self.kinds(card).filter_map(|(kind, _)| looks.icon(kind)));
        }
        if motifs.is_empty() {
            let name = card.translated_printed_name();
            motifs.push(looks::initials(name.unwrap_or(card.printed_name()), 2));
        }
        let main = motifs.remove(0);
        let second = motifs.into_iter().find(|other| *other != main);
        [main].into_iter().chain(second).collect()
    }

    pub(crate) fn states(&self, printed: &Values, current: &Values) -> Vec<String> {
        let slots = &self.slots;
        let has_place = |id| {
            slots.badges.iter().any(|badge| badge.attribute == id)
                || slots.icon_row.contains(&id)
                || slots.type_line.contains(&id)
                || self.layout().index.contains(&id)
        };
        let lost = self.rules().words(Term::Lost, Term::LOST);
        let value = |name: &str| {
            self.rules()
                .translated_value(name)
                .unwrap_or(name)
                .to_owned()
        };
        let mut states = Vec::new();
        for (id, attribute) in (0..).map(AttributeId).zip(self.rules().attributes()) {
            let is_shown = matches!(attribute.exposure, Exposure::Shown | Exposure::Keyword);
            let (before, now) = (printed.get(&attribute.name), current.get(&attribute.name));
            if !is_shown || has_place(id) || before == now || attribute.sort == Sort::Player {
                continue;
            }
            let title = names::capitalised(self.rules().attribute_title(attribute));
            states.extend(match now {
                Some(Value::Bool(true)) => Some(title),
                Some(Value::Bool(false)) => before.map(|_| lost.replace("{0}", &title)),
                Some(Value::Number(number)) if before.is_some() || number.as_i64() != Some(0) => {
                    Some(format!("{title} {number}"))
                }
                Some(Value::Array(tags))
                    if attribute.exposure == Exposure::Keyword && !tags.is_empty() =>
                {
                    let tags = self.names(&[id], current);
                    let tags = Vec::from_iter(tags.iter().map(|tag| value(tag)));
                    Some(format!("{title} {}", tags.join(" ")))
                }
                Some(Value::String(name)) if attribute.sort == Sort::Card => {
                    Some(format!("{title}: {}", self.rules().shown_name(name)))
                }
                Some(Value::String(name)) => Some(format!("{title}: {}", value(name))),
                _ => None,
            });
        }
        states
    }
}

fn clear_of_index(corner: layout::Corner) -> layout::Corner {
    match corner {
        layout::Corner::TopLeft | layout::Corner::TopRight => layout::Corner::TopRight,
        _ => layout::Corner::BottomLeft,
    }
}
