//! A text as a row of meanings.

use std::ops::Range;

use evc_bytecode::DesignId;
use evc_model::{Card, Model};

use super::lexicon::Lexicon;
use super::scanner::{Scanner, counts};
use crate::gist::{Fact, Meaning};
use crate::prose::{Text, Token, TokenKind};
use crate::reach::Reach;

/// A word or a fixed phrase.
#[derive(Clone, Debug)]
pub struct Term {
    pub meaning: Meaning,
    pub tokens: Range<usize>,
    pub is_aside: bool,
}

/// Where in a reading a fact is stated, by its terms.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub terms: Range<usize>,
    /// The one that the fact is about: its noun, its verb.
    pub head: usize,
    /// The one that says whose cards they are.
    pub side: Option<usize>,
}

pub type Said<T> = Fact<T, Spot>;

/// The names that a card's text is expected to use. They are known even if they are misspelt.
pub struct Cast<'a> {
    pub own_name: &'a str,
    pub others: Vec<(&'a str, DesignId)>,
    pub name_words: &'a [String],
}

impl<'a> Cast<'a> {
    /// `direct` is what the card's abilities name.
    pub fn of(model: &'a Model, card: &'a Card, direct: &'a Reach) -> Self {
        let own_name = model.family_name(card);
        let named = (direct.cards.iter()).map(|&id| (model.family_name(model.card(id)), id));
        Self {
            own_name,
            others: named.filter(|(name, _)| *name != own_name).collect(),
            name_words: &direct.name_words,
        }
    }

    /// All levels of a card mean the same.
    pub fn meaning(&self, name: &str) -> Meaning {
        let found = self.others.iter().find(|(other, _)| *other == name);
        found.map_or(Meaning::This, |&(_, id)| Meaning::Card(id))
    }
}

pub struct Reading<'a> {
    pub text: &'a Text<'a>,
    pub terms: Vec<Term>,
}

impl<'a> Reading<'a> {
    /// `slot` gives the meaning of what stands in braces.
    pub fn of(
        text: &'a Text<'a>,
        lexicon: &Lexicon,
        cast: &Cast<'_>,
        slot: &dyn Fn(&str) -> Meaning,
    ) -> Self {
        let mut terms = Scanner::new(text, lexicon, cast, slot).scan();
        mark_asides(&mut terms, &text.tokens);
        terms.retain(|term| term.meaning != Meaning::Filler);
        let mut reading = Self { text, terms };
        reading.leave_out_deck_limit();
        reading
    }

    pub(super) fn fact<T>(&self, what: T, head: usize, terms: Range<usize>) -> Said<T> {
        Fact {
            what,
            clause: self.clause(head).start,
            is_aside: self.is_aside(head),
            at: Spot {
                terms,
                head,
                side: None,
            },
        }
    }

    /// "Limit 1 per deck" has a rule of its own.
    fn leave_out_deck_limit(&mut self) {
        let is_limit = |at: usize| match self.at(at) {
            Meaning::Per => self.word(at + 1).lower == "deck",
            Meaning::Unknown => {
                self.word(at).lower.starts_with("limit") && self.before(at).ends_clause()
            }
            _ => false,
        };
        if let Some(at) = (0..self.terms.len().saturating_sub(1)).find(|&at| is_limit(at)) {
            self.terms.drain(self.clause(at));
        }
    }

    /// Past either end, a text has only full stops.
    pub fn at(&self, index: usize) -> &Meaning {
        (self.terms.get(index)).map_or(&Meaning::Stop, |term| &term.meaning)
    }

    pub fn before(&self, index: usize) -> &Meaning {
        self.at(index.wrapping_sub(1))
    }

    pub fn meanings(&self) -> impl Iterator<Item = (usize, &Meaning)> {
        self.terms.iter().map(|term| &term.meaning).enumerate()
    }

    pub fn has(&self, is_wanted: impl Fn(&Meaning) -> bool) -> bool {
        self.terms.iter().any(|term| is_wanted(&term.meaning))
    }

    /// For the few words whose meaning alone does not tell enough.
    pub fn has_word(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.text.tokens.iter().any(|token| is_wanted(&token.lower))
    }

    pub fn says(&self, meaning: &Meaning) -> bool {
        self.has(|other| other == meaning)
    }

    /// The nearest term on the left that is not passed over.
    pub fn back_from(&self, index: usize, passes: impl Fn(&Meaning) -> bool) -> Option<usize> {
        (0..index).rev().find(|&at| !passes(self.at(at)))
    }

    /// The nearest term on the right that is not passed over.
    pub fn on_from(&self, index: usize, passes: impl Fn(&Meaning) -> bool) -> usize {
        let mut later = index + 1..self.terms.len();
        (later.find(|&at| !passes(self.at(at)))).unwrap_or(self.terms.len())
    }

    pub fn clause(&self, index: usize) -> Range<usize> {
        self.stretch(index, Meaning::ends_clause)
    }

    pub fn sentence(&self, index: usize) -> Range<usize> {
        self.stretch(index, |meaning| *meaning == Meaning::Stop)
    }

    fn stretch(&self, index: usize, is_edge: impl Fn(&Meaning) -> bool) -> Range<usize> {
        let edge = self.back_from(index, |meaning| !is_edge(meaning));
        edge.map_or(0, |edge| edge + 1)..self.on_from(index, |meaning| !is_edge(meaning))
    }

    pub fn is_aside(&self, index: usize) -> bool {
        self.terms[index].is_aside
    }

    /// The last word of the term.
    pub fn word(&self, index: usize) -> &Token {
        &self.text.tokens[self.terms[index].tokens.end - 1]
    }

    pub fn tokens_of(&self, terms: &Range<usize>) -> Range<usize> {
        self.terms[terms.start].tokens.start..self.terms[terms.end - 1].tokens.end
    }

    /// The words of some terms, without markup.
    pub fn quote(&self, terms: &Range<usize>) -> String {
        self.quote_with(terms, &|token| &token.text)
    }

    /// `words` gives those of each token. An icon that is followed by its name is left out.
    pub fn quote_with(&self, terms: &Range<usize>, words: &dyn Fn(&'a Token) -> &'a str) -> String {
        let tokens = &self.text.tokens[self.tokens_of(terms)];
        let mut quote = String::new();
        for (at, token) in tokens.iter().enumerate() {
            if token.follows_space && !quote.is_empty() && !quote.ends_with(['-', ' ']) {
                quote.push(' ');
            }
            if token.kind != TokenKind::Icon || counts(tokens, at) {
                quote += words(token);
            }
        }
        quote
    }
}

/// Just that one.
pub fn term(index: usize) -> Range<usize> {
    index..index + 1
}

/// A text that is all in italics has no part that is less serious than the rest.
fn mark_asides(terms: &mut [Term], tokens: &[Token]) {
    let is_all_italic = tokens.iter().all(|token| token.is_italic);
    let mut depth = 0_usize;
    for term in terms {
        let token = &tokens[term.tokens.start];
        depth += usize::from(token.text == "(");
        term.is_aside = depth > 0 || (token.is_italic && !is_all_italic);
        depth = depth.saturating_sub(usize::from(token.text == ")"));
    }
}
