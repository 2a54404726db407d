//! Offers the words that can stand at the cursor.
//!
//! Inside a card, the source is cut off at the cursor and ended with a word that means nothing.
//! The resolver reads it as it would any card, and tells what it expected in place of that word.

use std::ops::Range;

use evc_dsl::Line;
use evc_runtime::names;

use super::lexer::{Kind, Token, escaped, tokens};
use super::references::introduces_prose;
use super::{CardOutline, Vocabulary, outline};
use crate::compilation::on_deep_stack;
use crate::declare::{card_field, is_ability};
use crate::resolve::{Parser, Probe, Resolver, Scope};

const PLACEHOLDER: &str = "__cursor";
const MAX_OFFERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The half-typed word that an offer replaces.
    pub range: Range<usize>,
    /// The likeliest first.
    pub offers: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    pub label: String,
    /// What goes into the source.
    pub text: String,
    /// What it is, such as "zone". The language's own words have none.
    pub category: String,
}

impl Completion {
    fn word(word: &str, category: &str) -> Self {
        Self {
            label: word.to_owned(),
            text: word.to_owned(),
            category: category.to_owned(),
        }
    }
}

impl Vocabulary {
    pub fn complete(&self, text: &str, cursor: usize) -> Completions {
        let cursor = text.floor_char_boundary(cursor);
        let row_start = text[..cursor].rfind('\n').map_or(0, |at| at + 1);
        let row: Vec<Token<'_>> = tokens(&text[row_start..cursor]).collect();
        let touching = row
            .last()
            .filter(|last| row_start + last.range.end == cursor);
        let start = match touching.map(|token| (token.kind, token)) {
            Some((Kind::Word, word)) => cursor - word.written.trim_start_matches("non-").len(),
            Some((Kind::Text { is_closed: false }, name)) => {
                let before = row.len().checked_sub(2).and_then(|at| row[at].word());
                let start = row_start + name.inside().map_or(0, |inside| inside.start);
                let is_heading = row[0].range.start == 0 && row.len() <= 3;
                return match is_heading || before.is_some_and(introduces_prose) {
                    true => Completions::default(),
                    false => self.card_names(text, start..cursor),
                };
            }
            Some((Kind::Comment | Kind::Number | Kind::Text { .. }, _)) => {
                return Completions::default();
            }
            _ => cursor,
        };
        let is_around = |card: &CardOutline| card.name_range.end < start;
        let card = outline(&text[..start]).pop().filter(is_around);
        let offers = card
            .and_then(|card| self.expected_in_card(&card, &text[card.range.start..start]))
            .unwrap_or_else(|| self.all_words());
        Completions {
            offers: ranked(offers, &text[start..cursor]),
            range: start..cursor,
        }
    }

    fn card_names(&self, text: &str, typed: Range<usize>) -> Completions {
        let wanted = names::key(&text[typed.clone()]);
        let has_closing_quote = text[typed.end..].starts_with(['"', '”']);
        let quote = if has_closing_quote { "" } else { "\"" };
        let cards = self.model.cards.iter();
        let fitting = cards.filter(|card| card.name.text.to_lowercase().contains(&wanted));
        let offers = fitting.map(|card| Completion {
            label: card.name.text.clone(),
            text: format!("{}{quote}", escaped(&card.name.text)),
            category: self.model.kinds[card.kind].name.text.clone(),
        });
        Completions {
            offers: ranked(offers.collect(), &wanted),
            range: typed,
        }
    }

    fn all_words(&self) -> Vec<Completion> {
        let category = |class| format!("{class:?}").to_lowercase();
        let words = self.words.iter();
        words
            .map(|(word, class)| Completion::word(word, &category(class)))
            .collect()
    }

    /// None if the source does not end inside the card.
    fn expected_in_card(&self, card: &CardOutline, source: &str) -> Option<Vec<Completion>> {
        let closers = closing_brackets(source);
        let kind = self.kinds().position(|kind| kind == card.kind)?;
        if closers.is_empty() {
            return None;
        }
        let parsed = evc_dsl::parse(&format!("{source}{PLACEHOLDER}{closers}"));
        let line = parsed.items.first()?.children().last()?;
        let expected = on_deep_stack(|| self.expected_in_line(line, kind, source.len())).ok()?;
        let words = expected
            .iter()
            .filter(|(_, word)| word.starts_with(char::is_alphabetic));
        Some(
            words
                .map(|(category, word)| Completion::word(word, category))
                .collect(),
        )
    }

    fn expected_in_line(&self, line: &Line, kind: usize, offset: usize) -> Vec<(String, String)> {
        let mut probe = Probe::at(offset);
        let mut resolver = Resolver {
            model: &self.model,
            file: 0,
            diagnostics: &mut Vec::new(),
            probe: Some(&mut probe),
        };
        let is_ability = is_ability(&self.model, line);
        if is_ability || line.span.start == offset {
            resolver.ability(line, &Scope::of_card(1 << kind));
        }
        if !is_ability {
            resolver.read(&line.atoms, &Scope::pure(), |parser: &mut Parser<'_>| {
                while parser.attempt(card_field).is_some() {
                    parser.comma();
                }
                Some(())
            });
            // The resolver reads any attribute here, and only then refuses those that do not fit.
            let misfits = self
                .model
                .attributes
                .iter()
                .filter(|a| !a.is_printed_on(kind));
            let misfits: Vec<&str> = misfits.map(|a| a.name.text.as_str()).collect();
            probe
                .expected
                .retain(|(_, word)| !misfits.contains(&word.as_str()));
        }
        probe.expected
    }
}

fn closing_brackets(source: &str) -> String {
    let mut open = Vec::new();
    for token in tokens(source) {
        match token.kind {
            Kind::Symbol('{') => open.push('}'),
            Kind::Symbol('(') => open.push(')'),
            Kind::Symbol('}' | ')') => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().rev().collect()
}

/// What begins as typed comes first, then what has a later word that does. The game's own words
/// come before those of the language.
fn ranked(offers: Vec<Completion>, typed: &str) -> Vec<Completion> {
    let lower_case = typed.to_lowercase();
    let rank = |offer: &Completion| {
        let label = offer.label.to_lowercase();
        let fits = [
            offer.label.starts_with(typed),
            label.starts_with(&lower_case),
            label.contains(&format!(" {lower_case}")),
        ];
        let fit = fits.iter().position(|&fits| fits)?;
        Some((offer.label != typed, fit, offer.category.is_empty(), label))
    };
    let mut fitting: Vec<_> = (offers.into_iter())
        .filter_map(|offer| Some((rank(&offer)?, offer)))
        .collect();
    fitting.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut seen = std::collections::HashSet::new();
    let offers = fitting.into_iter().map(|(_, offer)| offer);
    let distinct = offers.filter(|offer| seen.insert(offer.label.clone()));
    distinct.take(MAX_OFFERS).collect()
}
