//! A game's words in another language.

use std::collections::BTreeMap;
use std::fmt;

use evc_terms::translated::Plurals;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Translation {
    /// As in `fr` and `pt-BR`.
    pub language: String,
    pub plurals: Plurals,
    /// How many of the translator's entries are missing, stale or wrong.
    pub left_in_english: usize,
    /// By each [`Term`] as it is displayed, its English and the words for that.
    pub entries: BTreeMap<String, (String, String)>,
}

impl Translation {
    /// None unless it was made from this very English. So it is safe with a variant, or with
    /// another version of the game.
    pub fn get(&self, term: Term<'_>, english: &str) -> Option<&str> {
        let (original, words) = self.entries.get(&term.to_string())?;
        (original == english).then_some(words)
    }

    pub fn insert(&mut self, term: Term<'_>, english: &str, words: String) {
        (self.entries).insert(term.to_string(), (english.to_owned(), words));
    }
}

/// Something that has words, by the name that the source gives it. Bundles and translators' files
/// store it as it is displayed, so that never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term<'a> {
    Title,
    Footer,
    /// The label of a keyword that a card no longer has. `{0}` is the keyword.
    Lost,
    /// The name of an ability that waits. `{0}` is its card.
    WaitingAbility,
    Kind(&'a str),
    Attribute(&'a str),
    /// The label of an attribute's badge or counter, where that is not its title.
    Badge(&'a str),
    /// A keyword as it begins a card's text. `{0}` is its value.
    Keyword(&'a str),
    /// `{0}` is the keyword's value.
    Reminder(&'a str),
    /// A tag, a choice's value, or what a `look` has `written`.
    Value(&'a str),
    Zone(&'a str),
    CardName(&'a str),
    CardText(&'a str),
    /// A card's text as the template of a [`LiveFace`](crate::LiveFace) has it.
    LiveText(&'a str),
    Flavor(&'a str),
    /// One that is granted or waits, by its English text.
    Ability(&'a str),
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sort, name) = match *self {
            Self::Title => ("game", "title"),
            Self::Footer => ("game", "footer"),
            Self::Lost => ("label", "lost"),
            Self::WaitingAbility => ("label", "ability"),
            Self::Kind(name) => ("kind", name),
            Self::Attribute(name) => ("attribute", name),
            Self::Badge(name) => ("badge", name),
            Self::Keyword(name) => ("keyword", name),
            Self::Reminder(name) => ("reminder", name),
            Self::Value(name) => ("value", name),
            Self::Zone(name) => ("zone", name),
            Self::CardName(name) => ("name", name),
            Self::CardText(name) => ("text", name),
            Self::LiveText(name) => ("live text", name),
            Self::Flavor(name) => ("flavor", name),
            Self::Ability(text) => ("ability", text),
        };
        write!(formatter, "{sort}: {name}")
    }
}

impl Term<'_> {
    /// The English of [`Self::Lost`].
    pub const LOST: &'static str = "Lost: {0}";
    /// The English of [`Self::WaitingAbility`].
    pub const WAITING_ABILITY: &'static str = "{0}'s ability";
}
