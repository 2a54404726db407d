//! One card of a game's set.

use evc_bytecode::{Design, DesignId, Exposure, Handler, Standing};
use indexmap::IndexMap;
use serde_json::Value;

use crate::Rules;
use crate::rules::values;

/// A card as it is printed.
#[derive(Clone, Copy, Debug)]
pub struct Card<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) id: DesignId,
}

impl<'a> Card<'a> {
    pub fn design(self) -> &'a Design {
        &self.rules.program().designs[self.id.index()]
    }

    pub fn name(self) -> &'a str {
        &self.design().face.name
    }

    /// The name without its level.
    pub fn family_name(self) -> &'a str {
        self.rules
            .card_with(self.design().face.first_level.unwrap_or(self.id))
            .name()
    }

    /// The name on its face, which other cards may have too.
    pub fn printed_name(self) -> &'a str {
        (self.design().face.printed_name.as_deref()).unwrap_or_else(|| self.family_name())
    }

    /// Whether its abilities name the other card.
    pub fn mentions(self, other: Self) -> bool {
        self.design().face.mentions.contains(&other.id)
    }

    /// The levels after this first one.
    pub fn further_levels(self) -> impl Iterator<Item = Self> {
        let later = self.id.index() + 1..self.rules.program().designs.len();
        (later.map(move |index| self.rules.card_with(DesignId::new(index))))
            .take_while(move |card| card.design().face.first_level == Some(self.id))
    }

    /// This first level, and those after it.
    pub fn levels(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.further_levels())
    }

    /// The source file that declares it.
    pub fn file(self) -> Option<&'a str> {
        let file = self.design().face.place.0 as usize;
        self.rules.program().files.get(file).map(String::as_str)
    }

    /// The first of its own lines that a handler comes from. Those of its keywords and its kind
    /// have none.
    pub fn line_of(self, handler: &Handler) -> Option<u32> {
        let face = &self.design().face;
        let lines = &self.rules.program().functions[handler.function.index()].lines;
        (lines.iter())
            .filter(|line| line.0 == face.place.0)
            .map(|line| line.1)
            .filter(|line| (face.place.1..=face.end_line).contains(line))
            .min()
    }

    /// What `evc cards --json` and the engine say of it.
    pub fn to_json(self) -> Value {
        let (design, face) = (self.design(), &self.design().face);
        let attributes = |card: Self| {
            let own = [("name", card.name()), ("kind", card.kind())]
                .map(|(key, text)| (key.to_owned(), text.into()));
            Value::Object(own.into_iter().chain(card.attributes()).collect())
        };
        let mut json = serde_json::json!({
            "name": self.name(),
            "kind": self.kind(),
            "text": self.text(),
            "flavor": face.flavor,
            "generated": face.generated,
            "file": self.file(),
            "line": face.place.1,
            "end_line": face.end_line,
            "attributes": attributes(self),
            "keywords": self.keywords(),
            "further_levels": self.further_levels().map(attributes).collect::<Value>(),
            "behaviour": face.behaviour,
            "formerly": face.former_names,
            "draft": design.standing == Standing::Draft,
            "collectible": design.standing == Standing::Collectible,
        });
        if let Some(name) = &face.printed_name {
            json["printed_name"] = name.as_str().into();
        }
        if let Some(other) = face.other_face {
            json["other_face"] = self.rules.card_with(other).name().into();
        }
        if let Some(copies) = self.copies() {
            json["copies"] = copies.into();
        }
        json
    }

    /// How many of it the game's pack has, if the game has a pack.
    pub fn copies(self) -> Option<usize> {
        let program = self.rules.program();
        let pack = &program.pools[program.pack?.index()];
        Some(pack.partition_point(|&id| id <= self.id) - pack.partition_point(|&id| id < self.id))
    }

    pub fn kind(self) -> &'a str {
        &self.rules.program().kinds[self.design().kind]
    }

    /// With markup.
    pub fn text(self) -> &'a str {
        &self.design().face.text
    }

    /// The printed values, without keywords and those that do not apply.
    pub fn attributes(self) -> IndexMap<String, Value> {
        self.printed(|exposure| !matches!(exposure, Exposure::Internal | Exposure::Keyword))
    }

    pub fn keywords(self) -> IndexMap<String, Value> {
        self.printed(|exposure| exposure == Exposure::Keyword)
    }

    fn printed(self, is_wanted: fn(Exposure) -> bool) -> IndexMap<String, Value> {
        let attributes = &self.rules.program().attributes;
        (self.design().printed.iter())
            .map(|&(id, value)| (&attributes[id.index()], value))
            .filter(|(attribute, _)| is_wanted(attribute.exposure))
            .map(|(attribute, value)| {
                let value = values::to_json(self.rules, attribute.sort, value);
                (attribute.name.clone(), value)
            })
            .collect()
    }
}
