//! One card of a deck list, with its count and whatever other programs write around its name.
//!
//! A name may itself hold numbers and brackets, so the longest reading is always tried first.

use std::iter::successors;

use evc_bytecode::DesignId;
use evc_terms::names;

use super::heading::Section;
use crate::Rules;

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
const TIMES: [char; 3] = ['x', 'X', '×'];
/// The most set codes, numbers and marks after one name.
const MAX_SUFFIXES: usize = 6;

/// The texts are slices of the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    pub text: &'a str,
    pub name: &'a str,
    pub count: Option<usize>,
    pub design: DesignId,
    /// The deck, unless it says itself that it is not in it.
    pub section: Section,
}

impl<'a> Entry<'a> {
    pub fn read(rules: &Rules, text: &'a str) -> Option<Self> {
        readings(text).find_map(|(count, name)| {
            let after_name = &text[offset_in(text, name) + name.len()..];
            let categories = after_name.split(['[', ']', '{', ',']);
            Some(Self {
                text,
                name,
                count,
                design: rules.find_card(name)?.id,
                section: Section::among(categories),
            })
        })
    }

    /// Whether a count stands before its name.
    pub fn begins_with_count(&self) -> bool {
        self.count.is_some() && offset_in(self.text, self.name) > 0
    }
}

/// Why the text is no entry.
pub(super) fn misread(rules: &Rules, text: &str) -> String {
    let names = readings(text).map(|(_, name)| name);
    let mut names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    names.sort_by_key(|name| name.len());
    let distance = |name: &&str| {
        let closest = names::closest(name, rules.cards().map(|card| card.name()));
        closest.map_or(usize::MAX, |card| strsim::osa_distance(name, card))
    };
    let name = names.into_iter().min_by_key(distance).unwrap_or(text);
    rules.card(name).err().unwrap_or_default()
}

pub(super) fn is_near_a_card(rules: &Rules, name: &str) -> bool {
    names::closest(name, rules.cards().map(|card| card.name())).is_some()
}

/// Where a slice of a text begins in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// `3`, `3x` or `x3`. One that is too large to hold is still too large.
pub(super) fn count(text: &str) -> Option<usize> {
    let digits = text.strip_prefix(TIMES).or(text.strip_suffix(TIMES));
    let digits = digits.unwrap_or(text).trim();
    is_number(digits).then(|| digits.parse().unwrap_or(usize::MAX))
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Each count and name that it could be.
fn readings(text: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
    shortened(text).flat_map(|text| {
        let leading = leading_count(text).flat_map(|(count, rest)| {
            [Some(rest), without_prefix(rest)].map(|name| Some((Some(count), name?)))
        });
        // A plain number after a set code is the card's number in that set.
        let is_plain = text.rsplit(' ').next().is_some_and(is_number);
        let trailing = trailing_count(text)
            .into_iter()
            .flat_map(move |(count, name)| {
                let names = shortened(name).take(if is_plain { 1 } else { MAX_SUFFIXES });
                names.map(move |name| (Some(count), name))
            });
        let all = [(None, text)]
            .into_iter()
            .chain(leading.flatten())
            .chain(trailing);
        all.flat_map(|(count, name)| [Some(name), unquoted(name)].map(|it| Some((count, it?))))
            .flatten()
    })
}

fn shortened(text: &str) -> impl Iterator<Item = &str> {
    successors(Some(text), |text| without_suffix(text)).take(MAX_SUFFIXES + 1)
}

pub(super) fn unquoted(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    Some(inside.trim())
}

/// `3 Owl`, `3x Owl`, `3 x Owl` and `x3 Owl`.
fn leading_count(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.strip_prefix(TIMES).unwrap_or(text);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = count(&text[..text.len() - rest.len()]);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let after_sign = (rest.strip_prefix(TIMES).or(rest.strip_prefix(['-', ':'])))
        .filter(|name| name.starts_with(char::is_whitespace));
    let names = [Some(rest), after_sign.map(str::trim_start)];
    names.into_iter().filter_map(move |name| count.zip(name))
}

/// `Owl x3`, `Owl (3)`, `Owl: 3`, `Owl - 3` and `Owl 3`.
fn trailing_count(text: &str) -> Option<(usize, &str)> {
    let bracketed = text.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let (name, number) =
        bracketed.or_else(|| text.rsplit_once(|c: char| c.is_whitespace() || c == ':'))?;
    let name = name.trim_end();
    let before_sign = (name.strip_suffix(TIMES).or(name.strip_suffix(['-', '–'])))
        .filter(|name| name.ends_with(char::is_whitespace));
    let name = before_sign.or(name.strip_suffix(':')).unwrap_or(name);
    Some((count(number)?, name.trim_end()))
}

/// The name after a cost or a set code, as in `(1) Owl` and `[M21:12] Owl`.
fn without_prefix(text: &str) -> Option<&str> {
    let (_, name) = match text.strip_prefix('(') {
        Some(rest) => rest.split_once(')').filter(|(cost, _)| is_number(cost))?,
        None => text.strip_prefix('[')?.split_once(']')?,
    };
    Some(name.trim_start())
}

/// What is left of `Owl (M21) 12`, `Owl SVI 12`, `Owl|M21`, `Owl [M21]`, `Owl <12>` or `Owl *F*`.
fn without_suffix(text: &str) -> Option<&str> {
    let enclosed = |(open, close)| Some(text.strip_suffix(close)?.rsplit_once(open)?.0);
    let pairs = [('[', ']'), ('<', '>'), ('*', '*'), ('^', '^')];
    let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    let is_collector_number =
        is_number(last) || (last.contains(|c: char| c.is_ascii_digit()) && count(last).is_none());
    let before_set_and_number = || {
        let before = Some(before.trim_end()).filter(|_| is_collector_number)?;
        let (name, code) = before.rsplit_once(char::is_whitespace)?;
        (without_bracketed_code(before))
            .or(before.ends_with(']').then_some(before))
            .or(is_set_code(code).then_some(name))
    };
    let loose = || {
        let rest = (before_set_and_number())
            .or((is_set_code(last) && is_numbered_code(last)).then_some(before))
            .or_else(|| Some(text.rsplit_once('|')?.0))?;
        // That would be another field, or another card.
        (!text[rest.len()..].contains(SEPARATORS)).then_some(rest)
    };
    let rest = (pairs.into_iter().find_map(enclosed))
        .or_else(|| without_bracketed_code(text))
        .or_else(loose);
    rest.map(str::trim_end)
}

/// Other words in brackets may be a misspelt part of a name, and are not passed over.
fn without_bracketed_code(text: &str) -> Option<&str> {
    let (name, code) = text.strip_suffix(')')?.rsplit_once('(')?;
    let is_lower_case = code == code.to_lowercase() && is_set_code(&code.to_uppercase());
    (is_set_code(code) || is_lower_case).then_some(name)
}

/// `M21`, `40K`, `PR-SW` or `LOB-EN001`, and not a count such as `2X`.
pub(super) fn is_set_code(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '-';
    ((2..=6).contains(&text.len()) || is_numbered_code(text))
        && text.chars().all(is_plain)
        && text.contains(|c: char| c.is_ascii_uppercase())
        && count(text).is_none()
}

/// A set and a card's number in one word.
fn is_numbered_code(text: &str) -> bool {
    text.split_once('-').is_some_and(|(set, number)| {
        (2..=6).contains(&set.len()) && number.ends_with(|c: char| c.is_ascii_digit())
    })
}
