//! Finds the names of cards in a text: in the singular or the plural, and also slightly wrong.

use std::ops::Range;

use evc_bytecode::DesignId;
use evc_model::Model;
use evc_terms::inflection::{plural, with_s};
use rustc_hash::FxHashMap;

use super::near_names::NearNames;
use super::{Text, Token, TokenKind};

/// A card's name in a text, in the singular or the plural.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Indices into [`Text::tokens`].
    pub tokens: Range<usize>,
    /// None for the name of a table's row that is no card of the game.
    pub design: Option<DesignId>,
    pub is_plural: bool,
    /// The name in the other number.
    pub other_number: String,
    pub slip: Option<Slip>,
}

/// How a mention differs from the name.
#[derive(Clone, Debug)]
pub struct Slip {
    pub right: String,
    /// It has other letters, and not only other capitals, spaces or marks.
    pub is_misspelt: bool,
}

/// One way to write a name.
#[derive(Clone)]
pub struct NameForm {
    pub text: String,
    pub tokens: Vec<Token>,
    design: Option<DesignId>,
    pub is_plural: bool,
    other_number: String,
}

#[derive(Default)]
pub struct CardNames {
    forms: Vec<NameForm>,
    /// The first tokens of each form, and the form if they are all of it.
    beginnings: FxHashMap<String, Option<usize>>,
    near: NearNames,
}

impl CardNames {
    pub fn of(model: &Model) -> Self {
        let mut names = Self::default();
        let cards = (0..).map(DesignId).zip(&model.cards);
        for (id, card) in cards.filter(|(_, card)| card.first_level.is_none()) {
            names.add(&card.name.text, Some(id), true);
        }
        names
    }

    /// The name of a table's row. Its words are left alone where it is written just so.
    pub fn add_stranger(&mut self, name: &str) {
        if name.starts_with(char::is_uppercase) && name.contains(' ') {
            self.add(name, None, false);
        }
    }

    fn add(&mut self, name: &str, design: Option<DesignId>, is_watched: bool) {
        for form in NameForm::all(name, design) {
            let mut key = String::new();
            for token in &form.tokens {
                extend_key(&mut key, token);
                self.beginnings.entry(key.clone()).or_default();
            }
            // A name comes before the plural of another.
            let slot = self.beginnings.entry(key).or_default();
            if slot.is_none_or(|taken| self.forms[taken].is_plural && !form.is_plural) {
                *slot = Some(self.forms.len());
                if is_watched {
                    self.near.add(&form, self.forms.len());
                }
                self.forms.push(form);
            }
        }
    }

    /// The tokens must have their classes. The longest name wins, and then the one spelt best.
    pub fn find(&self, text: &Text<'_>, own_name: &str) -> Vec<Mention> {
        let mut own = Self::default();
        let own_tokens = Text::without_names(own_name);
        let known = (self.exact_at(&own_tokens, 0)).filter(|m| m.design.is_some());
        let is_known = known.is_some_and(|m| m.tokens.len() == own_tokens.tokens.len());
        if !is_known && own_name.contains(char::is_uppercase) {
            own.add(own_name, None, true);
        }
        let starts = || 0..text.tokens.len();
        let mut found = Vec::new();
        for names in [self, &own] {
            found.extend(starts().filter_map(|at| names.exact_at(text, at)));
        }
        let mut exact = vec![None; text.tokens.len()];
        for mention in longest_apart(found.clone(), text.tokens.len()) {
            exact[mention.tokens.clone()].fill(Some(mention.tokens));
        }
        for names in [self, &own].into_iter().filter(|n| !n.forms.is_empty()) {
            let near = starts().filter_map(|at| names.near.at(text, at, &names.forms, &exact));
            found.extend(near);
        }
        longest_apart(found, text.tokens.len())
    }

    fn exact_at(&self, text: &Text<'_>, start: usize) -> Option<Mention> {
        let (mut key, mut found) = (String::new(), None);
        for (token, end) in text.tokens[start..].iter().zip(start + 1..) {
            extend_key(&mut key, token);
            match self.beginnings.get(&key) {
                _ if token.kind == TokenKind::Icon => break,
                Some(Some(form)) => found = Some((*form, end)),
                Some(None) => {}
                None => break,
            }
        }
        found.map(|(form, end)| self.forms[form].mention(start..end, None))
    }
}

fn extend_key(key: &mut String, token: &Token) {
    if !key.is_empty() {
        key.push(' ');
    }
    key.push_str(&token.text);
}

/// Those that overlap no better one, in the order of the text.
fn longest_apart(mut mentions: Vec<Mention>, token_count: usize) -> Vec<Mention> {
    mentions.sort_by_key(|mention| {
        let wrongness = mention.slip.as_ref().map(|slip| slip.is_misspelt);
        (std::cmp::Reverse(mention.tokens.len()), wrongness)
    });
    let mut is_taken = vec![false; token_count];
    mentions.retain(|mention| {
        let places = &mut is_taken[mention.tokens.clone()];
        let is_free = !places.contains(&true);
        if is_free {
            places.fill(true);
        }
        is_free
    });
    mentions.sort_by_key(|mention| mention.tokens.start);
    mentions
}

impl NameForm {
    fn all(name: &str, design: Option<DesignId>) -> Vec<Self> {
        let (head, rest) = name.find(" of ").map_or((name, ""), |at| name.split_at(at));
        let (start, noun) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
        let mut plurals = Vec::new();
        if noun.ends_with(|last: char| last.is_alphabetic() && last != 's') {
            plurals.extend([plural(noun), with_s(noun)].map(|noun| format!("{start}{noun}{rest}")));
            plurals.push(with_s(name));
            plurals.dedup();
        }
        let form = |text: &str, is_plural, other_number: &str| Self {
            text: text.to_owned(),
            tokens: Text::without_names(text).tokens,
            design,
            is_plural,
            other_number: other_number.to_owned(),
        };
        let mut forms = vec![form(
            name,
            false,
            plurals.first().map_or(name, String::as_str),
        )];
        forms.extend(plurals.iter().map(|text| form(text, true, name)));
        forms.retain(|form| !form.tokens.is_empty());
        forms
    }

    pub fn mention(&self, tokens: Range<usize>, slip: Option<Slip>) -> Mention {
        Mention {
            tokens,
            design: self.design,
            is_plural: self.is_plural,
            other_number: self.other_number.clone(),
            slip,
        }
    }
}
