//! Gives each word of a text its meaning: first as a card's name, and else from the lexicon.

use evc_terms::inflection::stem;

use super::lexicon::{Lexicon, stems_of};
use super::reading::{Cast, Term};
use crate::gist::{Bound, Direction, Label, Meaning};
use crate::prose::{Text, Token, TokenKind};

pub struct Scanner<'a> {
    text: &'a Text<'a>,
    lexicon: &'a Lexicon,
    cast: &'a Cast<'a>,
    slot: &'a dyn Fn(&str) -> Meaning,
    /// The tokens that count: all but quotes, hyphens, possessive endings and doubled icons.
    kept: Vec<usize>,
    words: Vec<String>,
    stems: Vec<String>,
}

impl<'a> Scanner<'a> {
    pub fn new(
        text: &'a Text<'a>,
        lexicon: &'a Lexicon,
        cast: &'a Cast<'a>,
        slot: &'a dyn Fn(&str) -> Meaning,
    ) -> Self {
        let kept: Vec<usize> = (0..text.tokens.len())
            .filter(|&at| counts(&text.tokens, at))
            .collect();
        let words: Vec<String> = (kept.iter().map(|&at| text.tokens[at].lower.clone())).collect();
        Self {
            text,
            lexicon,
            cast,
            slot,
            stems: words.iter().map(|word| stem(word)).collect(),
            kept,
            words,
        }
    }

    fn token(&self, at: usize) -> &Token {
        &self.text.tokens[self.kept[at]]
    }

    pub fn scan(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        let mut at = 0;
        while at < self.kept.len() {
            let is_quoted = self.text.before(self.kept[at]).is_quote();
            let quoted = is_quoted.then(|| self.name_word(at)).flatten();
            let name = quoted.or_else(|| self.name(at));
            let (meaning, length) = name.unwrap_or_else(|| self.phrase(at));
            let term = |meaning, tokens| Term {
                meaning,
                tokens,
                is_aside: false,
            };
            let tokens = self.kept[at]..self.kept[at + length - 1] + 1;
            if self.token(at).starts_line {
                terms.push(term(Meaning::Stop, tokens.clone()));
            }
            terms.push(term(meaning, tokens));
            at += length;
        }
        terms
    }

    /// The card that is named here.
    fn name(&self, at: usize) -> Option<(Meaning, usize)> {
        let own = std::iter::once((self.cast.own_name, Meaning::This));
        let others = (self.cast.others.iter()).map(|&(name, id)| (name, Meaning::Card(id)));
        let cast: Vec<(&str, Meaning)> = own.chain(others).collect();
        let whole = (cast.iter())
            .filter_map(|(name, meaning)| Some((meaning.clone(), self.length_of_name(at, name)?)))
            .rev()
            .max_by_key(|(_, length)| *length);
        match (whole, self.mention(at)) {
            (Some(whole), Some(mention)) if mention.1 > whole.1 => Some(mention),
            (whole, mention) => whole.or(mention).or_else(|| self.part_of_name(at, &cast)),
        }
    }

    /// A part of a name by which the card picks others.
    fn name_word(&self, at: usize) -> Option<(Meaning, usize)> {
        self.cast.name_words.iter().find_map(|word| {
            let length = self.length_of_name(at, word)?;
            Some((Meaning::Label(Label::NameWord(word.clone())), length))
        })
    }

    /// Any card of the game, spelt as it should be.
    fn mention(&self, at: usize) -> Option<(Meaning, usize)> {
        let mut mentions = self.text.mentions.iter();
        let mention = mentions.find(|mention| mention.tokens.start == self.kept[at])?;
        let inside = self.kept[at..].iter();
        let length = inside
            .take_while(|token| mention.tokens.contains(token))
            .count();
        // A card may have the name of a word, such as "Block", which then begins a sentence.
        let is_word = length == 1 && self.look_up(at).is_some();
        (!is_word).then_some((Meaning::Card(mention.design?), length))
    }

    fn length_of_name(&self, at: usize, name: &str) -> Option<usize> {
        let tokens = Text::without_names(name).tokens;
        let parts = (0..tokens.len()).filter(|&part| counts(&tokens, part));
        let parts: Vec<&Token> = parts.map(|part| &tokens[part]).collect();
        // "Go!" is also written without its mark.
        let mut lengths = vec![parts.len()];
        lengths.extend(
            parts
                .last()
                .filter(|last| last.kind == TokenKind::Mark)
                .map(|_| parts.len() - 1),
        );
        lengths.into_iter().find(|&length| {
            let Some(stems) = self.stems.get(at..at + length).filter(|_| length > 0) else {
                return false;
            };
            let wanted: Vec<String> = parts[..length]
                .iter()
                .map(|part| stem(&part.lower))
                .collect();
            let is_word = length == 1 && self.look_up(at).is_some();
            match is_word {
                true => self.token(at).text == parts[0].text,
                false => {
                    stems == wanted || self.is_misspelt(at, &stems.join(" "), &wanted.join(" "))
                }
            }
        })
    }

    fn is_misspelt(&self, at: usize, written: &str, name: &str) -> bool {
        let is_long = name.len() >= 7 && written.len().abs_diff(name.len()) <= 1;
        is_long && !self.token(at).is_in_name && strsim::osa_distance(written, name) <= 1
    }

    /// "Owl" for Night Owl, if no other card here has that word.
    fn part_of_name(&self, at: usize, cast: &[(&str, Meaning)]) -> Option<(Meaning, usize)> {
        let is_capitalised = self.token(at).text.starts_with(char::is_uppercase);
        if !is_capitalised || self.look_up(at).is_some() {
            return None;
        }
        let has_word = |name: &str| stems_of(name).split(' ').any(|word| word == self.stems[at]);
        let mut bearers = cast.iter().filter(|(name, _)| has_word(name));
        let (_, meaning) = bearers.next_back()?;
        Some((meaning.clone(), 1))
    }

    fn look_up(&self, at: usize) -> Option<(&Meaning, usize)> {
        self.lexicon.look_up(&self.words[at..], &self.stems[at..])
    }

    fn phrase(&self, at: usize) -> (Meaning, usize) {
        let token = self.token(at);
        let meaning = match token.kind {
            TokenKind::Number => Meaning::Number(token.text.parse().unwrap_or(i64::MAX)),
            TokenKind::Slot => (self.slot)(&token.text),
            TokenKind::Mark => self.mark(at),
            _ if token.lower.ends_with("n't") => Meaning::Not,
            _ => return self.word(at),
        };
        (meaning, 1)
    }

    fn word(&self, at: usize) -> (Meaning, usize) {
        let Some((meaning, length)) = self.look_up(at) else {
            let figure = || (figure(&self.words[at]).unwrap_or(Meaning::Unknown), 1);
            return self.name_word(at).unwrap_or_else(figure);
        };
        let before = self.text.before(self.kept[at]);
        // In "it's discarded", the ending is no possessive.
        let is_short_for_is = || {
            self.text
                .before(self.kept[at] - 1)
                .is_one_of("it that he she who")
        };
        let is_owned = (before.kind == TokenKind::Possessive && !is_short_for_is())
            || matches!(&*before.lower, "your" | "their" | "the" | "from" | "in");
        let zone = self.lexicon.zone(&self.stems[at]);
        match (meaning, zone) {
            (Meaning::Deed(_), Some(zone)) if is_owned && length == 1 => (Meaning::Zone(zone), 1),
            _ => (meaning.clone(), length),
        }
    }

    fn mark(&self, at: usize) -> Meaning {
        let tokens = &self.text.tokens;
        match &*self.token(at).text {
            "." | ";" | "!" | "?" => Meaning::Stop,
            "+" if is_sign(tokens, self.kept[at])
                || self
                    .words
                    .get(at + 1)
                    .is_some_and(|next| next.parse::<i64>().is_ok()) =>
            {
                Meaning::Sign(Direction::Up)
            }
            "+" if at > 0 && self.token(at - 1).kind == TokenKind::Number => {
                Meaning::Bound(Bound::AtLeast)
            }
            "-" if is_sign(tokens, self.kept[at]) => Meaning::Sign(Direction::Down),
            "/" | "&" | "+" => Meaning::And,
            "=" | "×" | "*" => Meaning::Per,
            "≤" => Meaning::Bound(Bound::AtMost),
            "≥" => Meaning::Bound(Bound::AtLeast),
            "<" => Meaning::Bound(Bound::Below),
            ">" => Meaning::Bound(Bound::Above),
            _ => Meaning::Pause,
        }
    }
}

/// "2x", "x2", "3rd"
fn figure(word: &str) -> Option<Meaning> {
    let digits = word.trim_matches(char::is_alphabetic);
    let number = digits.parse().ok()?;
    match word.replace(digits, "").as_str() {
        "x" => Some(Meaning::Factor(number)),
        "nd" | "rd" | "th" => Some(Meaning::Ordinal(number)),
        _ => None,
    }
}

fn is_sign(tokens: &[Token], at: usize) -> bool {
    let is_amount = |next: &Token| {
        matches!(next.kind, TokenKind::Number | TokenKind::Slot) || next.lower == "x"
    };
    let is_joined = |before: &Token| !tokens[at].follows_space && before.kind != TokenKind::Mark;
    (tokens.get(at + 1)).is_some_and(|next| is_amount(next) && !next.follows_space)
        && (tokens[at].text == "+" || !tokens[..at].last().is_some_and(is_joined))
}

/// Whether a token has a meaning of its own.
pub fn counts(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    match (token.kind, &*token.text) {
        (TokenKind::Possessive, _) | (TokenKind::Mark, "\"" | "'") => false,
        (TokenKind::Mark, "-") => token.follows_space || is_sign(tokens, at),
        // The name after an icon speaks for both.
        (TokenKind::Icon, _) => !(tokens.get(at + 1)).is_some_and(|next| {
            let is_capitals = next.text.len() > 1 && next.text == next.text.to_uppercase();
            next.kind == TokenKind::Word && (is_capitals || stem(&next.lower) == stem(&token.lower))
        }),
        _ => true,
    }
}
