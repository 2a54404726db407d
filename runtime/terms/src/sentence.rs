//! What a log or an option says, as data. Whoever shows a [`Sentence`] sets it in a [`Voice`],
//! which knows what the seats are called and which of them is "you".

use serde::{Deserialize, Serialize};

use crate::inflection::agreeing;
use crate::names::{self, counted, listed};

/// The most different cards that are joined in one sentence, and the most copies in all.
const MAX_JOINED: usize = 20;
const MAX_COPIES: usize = 1000;
/// In a template, one of these is left out together with a slot that holds nothing.
const PREPOSITIONS: [&str; 7] = [" at ", " by ", " for ", " from ", " on ", " to ", " with "];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sentence(Vec<Word>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    /// With its own spaces.
    Text(String),
    /// What comes after it begins with a capital.
    Break(String),
    /// As in "it draws". It comes after a space, and agrees with the word before it.
    Verb(String),
    Seat(usize),
    /// "Ann's" or "your"
    Possessive(usize),
    Card(String),
    /// In the place of a card or a seat.
    Nothing,
    /// Cards that go the same way, which more may join. A hidden one has no name.
    Cards(Vec<Option<String>>),
    /// A thing of a seat or a card.
    Owned(Box<Word>, String),
}

/// The default one calls the seats "Player 1" and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    pub names: Vec<String>,
    /// The seat that is spoken to.
    pub you: Option<usize>,
}

impl Word {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn verb(verb: &str) -> Self {
        Self::Verb(verb.to_owned())
    }

    pub fn owning(self, thing: &str) -> Self {
        Self::Owned(Box::new(self), thing.to_owned())
    }

    fn rename(&mut self, new_name: &impl Fn(&str) -> String) {
        match self {
            Self::Card(name) => *name = new_name(name),
            Self::Cards(cards) => (cards.iter_mut().flatten()).for_each(|it| *it = new_name(it)),
            Self::Owned(owner, _) => owner.rename(new_name),
            _ => {}
        }
    }

    fn names(&self, card: &str) -> bool {
        match self {
            Self::Card(name) => name == card,
            Self::Cards(cards) => cards.iter().flatten().any(|name| name == card),
            Self::Owned(owner, _) => owner.names(card),
            _ => false,
        }
    }
}

impl<const N: usize> From<[Word; N]> for Sentence {
    fn from(words: [Word; N]) -> Self {
        Self(words.into())
    }
}

impl From<Word> for Sentence {
    fn from(word: Word) -> Self {
        Self(vec![word])
    }
}

impl Sentence {
    /// Fills the slots of a game's own words, such as `{who} plays {card}`. A slot that is not
    /// known stays as it is written.
    pub fn from_template(template: &str, fill: impl Fn(&str) -> Option<Self>) -> Self {
        let mut pieces = template.split('{');
        let mut sentence = Self::default().with_text(pieces.next().unwrap_or_default());
        for piece in pieces {
            let filled = (piece.split_once('}')).and_then(|(slot, rest)| Some((fill(slot)?, rest)));
            sentence = match filled {
                Some((words, rest)) => sentence.with_slot(words).with_text_after_slot(rest),
                None => sentence.with_text("{").with_text(piece),
            };
        }
        sentence
    }

    fn with_slot(mut self, words: Self) -> Self {
        if let ([Word::Nothing], Some(Word::Text(text))) = (&words.0[..], self.0.last_mut())
            && let Some(rest) = PREPOSITIONS.iter().find_map(|it| text.strip_suffix(it))
        {
            text.truncate(rest.len());
            return self;
        }
        self.then(words)
    }

    /// A template that begins with a seat or a card goes on with its verb.
    fn with_text_after_slot(mut self, text: &str) -> Self {
        if let (Some(&Word::Seat(seat)), Some(rest)) = (self.0.last(), text.strip_prefix("'s")) {
            self.0.pop();
            return self.then(Word::Possessive(seat)).with_text(rest);
        }
        let (Some(predicate), [Word::Seat(_) | Word::Card(_)]) =
            (text.strip_prefix(' '), &self.0[..])
        else {
            return self.with_text(text);
        };
        let end = predicate.find(|letter: char| !letter.is_alphabetic());
        let (verb, rest) = predicate.split_at(end.unwrap_or(predicate.len()));
        self.then(Word::verb(verb)).with_text(rest)
    }

    /// "A, B and C"
    pub fn listing(items: impl ExactSizeIterator<Item = Word>) -> Self {
        let count = items.len();
        let add = |list: Self, (index, item): (usize, Word)| match index {
            0 => list.then(item),
            _ if index + 1 == count => list.with_text(" and ").then(item),
            _ => list.with_text(", ").then(item),
        };
        items.enumerate().fold(Self::default(), add)
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.0.extend((!text.is_empty()).then(|| Word::text(text)));
        self
    }

    pub fn names(&self, card: &str) -> bool {
        self.0.iter().any(|word| word.names(card))
    }

    /// With other names for its cards.
    pub fn renamed(mut self, new_name: impl Fn(&str) -> String) -> Self {
        self.0.iter_mut().for_each(|word| word.rename(&new_name));
        self
    }

    /// "Pig expires and is destroyed", if both say what one card does.
    pub fn and(&self, other: &Self) -> Option<Self> {
        match (&self.0[..], &other.0[..]) {
            ([one @ Word::Card(_), Word::Verb(_), ..], [same, predicate @ ..])
                if one == same && matches!(predicate, [Word::Verb(_), ..]) =>
            {
                let predicate = Self(predicate.to_vec());
                Some(self.clone().with_text(" and").then(predicate))
            }
            _ => None,
        }
    }

    /// "You draw Pig and Bee", if the two say the same of their cards.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let has_cards = self.0.iter().any(|word| matches!(word, Word::Cards(_)));
        if !has_cards || self.0.len() != other.0.len() {
            return None;
        }
        let join = |pair: (&Word, &Word)| match pair {
            (Word::Cards(cards), Word::Cards(more)) => {
                let all = [&cards[..], more].concat();
                (all.len() <= MAX_COPIES && copies(&all).len() <= MAX_JOINED)
                    .then_some(Word::Cards(all))
            }
            (word, other) => (word == other).then(|| word.clone()),
        };
        let words: Option<Vec<Word>> = self.0.iter().zip(&other.0).map(join).collect();
        words.map(Self)
    }
}

impl Voice {
    /// As it stands by itself, with a capital.
    pub fn say(&self, sentence: &Sentence) -> String {
        names::capitalised(&self.set(sentence))
    }

    pub fn set(&self, sentence: &Sentence) -> String {
        let mut text = String::new();
        let mut previous = None;
        for word in &sentence.0 {
            let set = self.word(word, previous);
            text += &match previous {
                Some(Word::Break(_)) => names::capitalised(&set),
                _ => set,
            };
            previous = Some(word);
        }
        text
    }

    pub fn name(&self, seat: usize) -> String {
        let name = self.names.get(seat).cloned();
        name.unwrap_or_else(|| format!("Player {}", seat + 1))
    }

    fn is_you(&self, word: &Word) -> bool {
        matches!(word, Word::Seat(seat) | Word::Possessive(seat) if self.you == Some(*seat))
    }

    fn is_plural(&self, subject: &Word) -> bool {
        self.is_you(subject) || matches!(subject, Word::Cards(cards) if cards.len() > 1)
    }

    fn word(&self, word: &Word, previous: Option<&Word>) -> String {
        match word {
            Word::Text(text) | Word::Break(text) | Word::Card(text) => text.clone(),
            Word::Verb(verb) if previous.is_some_and(|subject| self.is_plural(subject)) => {
                format!(" {}", agreeing(verb, true))
            }
            Word::Verb(verb) => format!(" {verb}"),
            Word::Seat(_) if self.is_you(word) => "you".into(),
            Word::Seat(seat) => self.name(*seat),
            Word::Possessive(_) if self.is_you(word) => "your".into(),
            Word::Possessive(seat) => format!("{}'s", self.name(*seat)),
            Word::Nothing => "nothing".into(),
            Word::Cards(cards) => tally(cards),
            Word::Owned(owner, thing) if self.is_you(owner) => format!("your {thing}"),
            Word::Owned(owner, thing) => names::owned(&self.word(owner, None), thing),
        }
    }
}

/// Each different card, with how often it comes.
fn copies(cards: &[Option<String>]) -> Vec<(Option<&str>, usize)> {
    let mut copies: Vec<(Option<&str>, usize)> = Vec::new();
    for card in cards.iter().map(Option::as_deref) {
        match copies.iter_mut().rfind(|(other, _)| *other == card) {
            Some((_, count)) => *count += 1,
            None => copies.push((card, 1)),
        }
    }
    copies
}

/// "Bee ×2, Pig and 3 cards"
fn tally(cards: &[Option<String>]) -> String {
    let mut copies = copies(cards);
    copies.sort_by_key(|(card, _)| card.is_none());
    let parts = copies.into_iter().map(|lot| match lot {
        (Some(name), 1) => name.to_owned(),
        (Some(name), count) => format!("{name} ×{count}"),
        (None, 1) => "a card".into(),
        (None, count) => counted(count, "card"),
    });
    listed(&Vec::from_iter(parts), "and")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn voice() -> Voice {
        Voice {
            names: ["You", "Player 1", "Minionman's Lesson"]
                .map(Into::into)
                .into(),
            you: Some(0),
        }
    }

    fn filled(template: &str) -> Sentence {
        Sentence::from_template(template, |slot| match slot {
            "card" => Some(Word::Card("Player 2 is Here".into()).into()),
            "none" => Some(Word::Nothing.into()),
            seat => Some(Word::Seat(seat.parse().ok()?).into()),
        })
    }

    #[test]
    fn a_template_names_the_seats_and_speaks_to_one_whatever_the_cards_are_called() {
        for (template, said) in [
            ("{0} plays {card}", "You play Player 2 is Here"),
            ("{0} passes", "You pass"),
            ("{0} tries again", "You try again"),
            ("{0} is ready", "You are ready"),
            ("{1} robs {0}'s hand", "Player 1 robs your hand"),
            ("{card} hits {0}", "Player 2 is Here hits you"),
            (
                "{1} takes 2 from {none} at once",
                "Player 1 takes 2 at once",
            ),
            ("{1} finds {none}", "Player 1 finds nothing"),
            ("{0}'s {other} {", "Your {other} {"),
        ] {
            assert_eq!(voice().say(&filled(template)), said);
        }
        assert_eq!(Voice::default().say(&filled("{0} wins")), "Player 1 wins");
    }

    #[test]
    fn a_name_with_a_possessive_gets_no_second_one() {
        let deck = |seat| voice().set(&Word::Seat(seat).owning("deck").into());
        let expected = [
            "your deck",
            "Player 1's deck",
            "the deck of Minionman's Lesson",
        ];
        assert_eq!([0, 1, 2].map(deck), expected);
    }

    #[test]
    fn cards_that_go_one_way_share_a_sentence_whose_verb_agrees() {
        let going = |card: Option<&str>, way: &str| {
            let cards = Word::Cards(vec![card.map(Into::into)]);
            Sentence::from([cards, Word::verb("goes"), Word::text(way)])
        };
        let mut all = going(Some("Bee"), " home");
        assert_eq!(voice().say(&all), "Bee goes home");
        assert_eq!(all.joined(&going(Some("Bee"), " away")), None);
        for card in [None, Some("Pig"), Some("Bee"), None] {
            all = all.joined(&going(card, " home")).unwrap();
        }
        assert_eq!(voice().say(&all), "Bee ×2, Pig and 2 cards go home");
    }
}
