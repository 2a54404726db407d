//! Offers the words that can stand at the cursor.

use std::ops::Range;

use evc_dsl::{Token, TokenKind, escaped, tokens};
use evc_terms::names;

use super::Vocabulary;
use super::expectation::item_up_to;
use super::references::introduces_prose;

const MAX_OFFERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The half-typed word that an offer replaces.
    pub range: Range<usize>,
    /// The likeliest first.
    pub offers: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    /// What goes into the source.
    pub text: String,
    /// What it is, such as "zone". The language's own words have none.
    pub category: String,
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
            Some((TokenKind::Word, word)) => cursor - word.written.trim_start_matches("non-").len(),
            Some((TokenKind::Text { is_closed: false }, name)) => {
                let before = row.len().checked_sub(2).and_then(|at| row[at].word());
                let start = row_start + name.inside().map_or(0, |inside| inside.start);
                let is_heading = row[0].range.start == 0 && row.len() <= 3;
                let item = tokens(item_up_to(&text[..row_start])).next();
                let is_looks = item.is_some_and(|first| matches!(first.written, "style" | "face"));
                if is_heading || is_looks || before.is_some_and(introduces_prose) {
                    return Completions::default();
                }
                let has_closing_quote = text[cursor..].starts_with(['"', '”']);
                let quote = if has_closing_quote { "" } else { "\"" };
                return self.card_names(text, start..cursor, |name| escaped(name) + quote);
            }
            Some((TokenKind::Comment | TokenKind::Number | TokenKind::Text { .. }, _)) => {
                return Completions::default();
            }
            _ => cursor,
        };
        let item = item_up_to(&text[..start]);
        let expected = self.expected_after(item);
        let words =
            (expected.into_iter()).filter(|(_, word)| word.starts_with(char::is_alphabetic));
        let offers = words.map(|(category, word)| Completion {
            label: word.clone(),
            text: word,
            category,
        });
        Completions {
            offers: ranked(offers.collect(), &text[start..cursor]),
            range: start..cursor,
        }
    }

    /// As [`complete`](Self::complete), in a deck list.
    pub fn complete_in_deck(&self, list: &str, cursor: usize) -> Completions {
        let cursor = list.floor_char_boundary(cursor);
        let row = list[..cursor]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .trim_start();
        let is_count = |word: &str| {
            word.trim_end_matches(['x', 'X', '×'])
                .parse::<u32>()
                .is_ok()
        };
        let name = match row.split_once(' ') {
            Some((count, name)) if is_count(count) => name.trim_start(),
            _ => row,
        };
        self.card_names(list, cursor - name.len()..cursor, str::to_owned)
    }

    fn card_names(
        &self,
        text: &str,
        typed: Range<usize>,
        spell: impl Fn(&str) -> String,
    ) -> Completions {
        let wanted = names::key(&text[typed.clone()]);
        let cards = self.model.cards.iter();
        let fitting = cards.filter(|card| card.name.text.to_lowercase().contains(&wanted));
        let offers = fitting.map(|card| Completion {
            label: card.name.text.clone(),
            text: spell(&card.name.text),
            category: self.model.kinds[card.kind].name.text.clone(),
        });
        Completions {
            offers: ranked(offers.collect(), &wanted),
            range: typed,
        }
    }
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
