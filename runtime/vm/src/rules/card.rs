//! One card of a game's set.

use evc_bytecode::{Design, DesignId, Exposure, Handler, Standing, Term};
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

    /// The [printed name](Self::printed_name) in the language of the rules, if that has one.
    pub fn translated_printed_name(self) -> Option<&'a str> {
        (self.rules).translated(Term::CardName(self.family_name()), self.printed_name())
    }

    /// The same with its level, where the English name has that.
    pub fn translated_name(self) -> Option<String> {
        let name = self.translated_printed_name()?;
        let level = self
            .level()
            .filter(|_| self.design().face.printed_name.is_none());
        Some(match level {
            Some((title, value)) => format!("{name} ({title} {value})"),
            None => name.to_owned(),
        })
    }

    /// The title and the value that end the name of a further level.
    fn level(self) -> Option<(&'a str, &'a str)> {
        let suffix = self.name().strip_prefix(self.family_name())?;
        let (name, value) = suffix
            .strip_prefix(" (")?
            .strip_suffix(')')?
            .rsplit_once(' ')?;
        let attribute = self.rules.attributes().iter().find(|it| it.name == name)?;
        Some((self.rules.attribute_title(attribute), value))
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
            "flavor": self.flavor(),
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
        if let Some(name) = (self.translated_printed_name()).or(face.printed_name.as_deref()) {
            json["printed_name"] = name.into();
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

    /// With markup, and in the language of the rules.
    pub fn text(self) -> &'a str {
        let english = &self.design().face.text;
        let term = match self.design().standing.is_of_the_set() {
            true => Term::CardText(self.name()),
            false => Term::Ability(english),
        };
        self.rules.words(term, english)
    }

    /// In the language of the rules.
    pub fn flavor(self) -> Option<&'a str> {
        let english = self.design().face.flavor.as_ref()?;
        Some(self.rules.words(Term::Flavor(self.family_name()), english))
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
