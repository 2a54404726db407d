//! The source that some words stand for, while it is being put together.

use std::ops::Range;

/// A noun is `NOUN singular OR plural END` until a rule settles its number.
const NOUN: char = '\u{2}';
const OR: char = '\u{3}';
const END: char = '\u{4}';

#[derive(Clone, Debug, Default)]
pub struct Sense {
    pub source: String,
    pub cost: u32,
    /// The bytes of words that say of a card what it does not print.
    pub misprint: Option<Range<usize>>,
}

pub fn noun(singular: &str, plural: &str) -> String {
    format!("{NOUN}{singular}{OR}{plural}{END}")
}

pub fn in_number(source: &str, is_plural: bool) -> String {
    let mut parts = source.split(NOUN);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |settled, part| {
        let (forms, rest) = part.split_once(END).unwrap_or(("", part));
        let (one, many) = forms.split_once(OR).unwrap_or_default();
        settled + if is_plural { many } else { one } + rest
    })
}
