//! The lines of a deck list that name no card.

use evc_terms::names;

use super::entry::is_near_a_card;
use crate::Rules;

/// Names of the deck itself, and of those parts of a list that are played with it.
const DECK: [&str; 10] = [
    "deck",
    "decklist",
    "main",
    "maindeck",
    "mainboard",
    "cards",
    "commander",
    "commanders",
    "leader",
    "hero",
];
const SIDEBOARD: [&str; 4] = ["sideboard", "side", "sidedeck", "sb"];
const ASIDE: [&str; 11] = [
    "maybeboard",
    "maybe",
    "considering",
    "reserve",
    "reserves",
    "wishboard",
    "wishlist",
    "companion",
    "extra",
    "extradeck",
    "nodeck",
];
/// What is said about a deck, as in `Name: Bees`.
const FACTS: [&str; 10] = [
    "name",
    "deck",
    "deckname",
    "title",
    "author",
    "format",
    "class",
    "description",
    "total",
    "totalcards",
];
/// Groups of cards in other games' lists. The game's own kinds serve too.
const GROUPS: [&str; 13] = [
    "creature",
    "spell",
    "land",
    "instant",
    "sorcery",
    "artifact",
    "enchantment",
    "planeswalker",
    "minion",
    "pokémon",
    "pokemon",
    "trainer",
    "energy",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Deck,
    /// Its cards are not played, but the deck rules may be about them.
    Sideboard,
    /// Its cards do not count at all.
    Aside,
    /// It tells the deck's name and the like.
    About,
}

impl Section {
    pub fn is_aside(self) -> bool {
        matches!(self, Self::Sideboard | Self::Aside)
    }

    /// The first that these words name which is not played, or else the deck.
    pub fn among<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut named = words.filter_map(Self::named);
        named
            .find(|section| section.is_aside())
            .unwrap_or(Self::Deck)
    }

    pub fn named(words: &str) -> Option<Self> {
        match squeezed(words).as_str() {
            "about" | "metadata" => Some(Self::About),
            name if DECK.contains(&name) => Some(Self::Deck),
            name if SIDEBOARD.contains(&name) => Some(Self::Sideboard),
            name => ASIDE.contains(&name).then_some(Self::Aside),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Section(Section),
    /// It sorts the cards of a section, as `Creatures (12)` does.
    Group,
    /// Words with a number. They are a misspelt card, unless so many cards follow.
    Doubtful(usize),
}

impl Heading {
    pub fn read(rules: &Rules, line: &str) -> Option<Self> {
        let is_ornament = |c: char| c.is_whitespace() || "[]#/*=_~!-–—:".contains(c);
        let title = line.trim_matches(is_ornament);
        let (words, count) = without_count(title);
        let is_framed = line.starts_with(is_ornament) && line.ends_with(is_ornament);
        let is_marked = is_framed || line.ends_with(':');
        let (section, is_group) = (Section::named(words), is_group(rules, words));
        // `2 Heroes` may just as well be a card that does not exist.
        if title.starts_with(|c: char| c.is_ascii_digit()) && !is_marked {
            return match section {
                Some(section) if is_plain_section(words) => Some(Self::Section(section)),
                _ => count
                    .filter(|_| is_group || section.is_some())
                    .map(Self::Doubtful),
            };
        }
        match section {
            Some(section) => Some(Self::Section(section)),
            None if is_marked || is_group => Some(Self::Group),
            None => (count.filter(|_| !is_near_a_card(rules, words))).map(Self::Doubtful),
        }
    }
}

/// Whether the name of a section could be nothing else.
pub(super) fn is_plain_section(words: &str) -> bool {
    let words = squeezed(words);
    ["board", "main", "deck", "cards"]
        .iter()
        .any(|part| words.contains(part))
}

/// `Name: Bees`, `Name=Bees` or `Total Cards: 60`.
pub(super) fn is_fact(line: &str) -> bool {
    fact(line).is_some_and(|(key, _)| FACTS.contains(&key.as_str()))
}

/// The name in `Format: standard`.
pub(super) fn format_in(line: &str) -> Option<&str> {
    let (key, name) = fact(line)?;
    (key == "format").then(|| name.trim().trim_matches('"'))
}

fn fact(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once([':', '=']).or(line.split_once(" - "))?;
    Some((squeezed(key), value))
}

/// `Creatures (12)`, `Creatures: 12 cards` or `12 Creatures`.
fn without_count(title: &str) -> (&str, Option<usize>) {
    let bracketed = title.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let bracketed = bracketed.or_else(|| title.rsplit_once(['[', ':']));
    let leading = title.split_once(' ').map(|(count, words)| (words, count));
    let dashed = title.rsplit_once(" - ").or(title.rsplit_once(" – "));
    let counted = [bracketed, leading, dashed]
        .into_iter()
        .flatten()
        .find_map(|(words, count)| {
            let count = count.trim().to_lowercase();
            let count = count
                .trim_end_matches('s')
                .trim_end_matches("card")
                .trim_end();
            Some((count.parse().ok()?, words))
        });
    counted.map_or((title, None), |(count, words)| (words, Some(count)))
}

fn is_group(rules: &Rules, words: &str) -> bool {
    let program = rules.program();
    let own = program.kinds.iter();
    let words = squeezed(words);
    let words = words.strip_suffix("cards").unwrap_or(&words);
    (own.map(String::as_str).chain(GROUPS)).any(|group| {
        let plural = names::counted(2, &names::key(group));
        words == squeezed(group) || words == squeezed(&plural[1..])
    })
}

/// In small letters, and without spaces.
pub(super) fn squeezed(words: &str) -> String {
    names::key(words).replace([' ', '-', '_'], "")
}
