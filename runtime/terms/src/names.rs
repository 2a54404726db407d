//! Compares names as people mean them, and finds the one that was probably meant.

use unicode_normalization::UnicodeNormalization;

pub use crate::inflection::counted;
use crate::inflection::possessive;

/// The name with one form of each accent, apostrophe, quote, dash and space.
pub fn tidy(name: &str) -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && (word.bytes()).all(|byte| byte.is_ascii_graphic() && byte != b'`')
    };
    if name.split(' ').all(is_plain) {
        return name.to_owned();
    }
    let plain = name.nfc().filter_map(|character| match character {
        '’' | '‘' | 'ʼ' | '´' | '`' => Some('\''),
        '“' | '”' => Some('"'),
        '–' | '—' | '‐' | '‑' | '−' => Some('-'),
        '\u{200B}' | '\u{FEFF}' => None,
        other => Some(other),
    });
    let plain: String = plain.collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Two names with the same key are one name.
pub fn key(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// The candidate that is closest to a misspelt name, if any is close.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = name.to_lowercase();
    let length = wanted.chars().count();
    let allowed = (length + 1) / 3;
    let letters = letters_of(&wanted);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        // An edit takes at most one letter away and brings in one.
        .filter(|candidate| {
            (letters_of(candidate) ^ letters).count_ones() <= 2 * allowed.min(4) as u32
        })
        .map(|candidate| {
            let distance = strsim::osa_distance(&wanted, &candidate.to_lowercase());
            (distance, candidate)
        })
        .filter(|&(distance, _)| distance <= allowed.min(4))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Which of the plain letters and digits it has, in any case.
fn letters_of(name: &str) -> u64 {
    let digits = name.chars().filter_map(|letter| letter.to_digit(36));
    digits.fold(0, |bits, digit| bits | 1 << digit)
}

/// "there is no zone called `hnad`; did you mean `hand`?"
pub fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let problem = format!("there is no {noun} called `{name}`");
    match closest(name, known) {
        Some(meant) => format!("{problem}; did you mean `{meant}`?"),
        None => problem,
    }
}

/// "a, b and c"
pub fn listed<T: AsRef<str>>(items: &[T], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// "Ann's deck", but "the deck of Ann's Clone".
pub fn owned(owner: &str, thing: &str) -> String {
    let is_possessive = |word: &str| word.ends_with("'s") || word.ends_with("’s");
    match owner.split(' ').any(is_possessive) {
        true => format!("the {thing} of {owner}"),
        false => format!("{} {thing}", possessive(owner, false)),
    }
}

/// With a capital and a full stop.
pub fn sentence(words: &str) -> String {
    match words.trim_end_matches('"').ends_with(['.', '!', '?']) || words.is_empty() {
        true => capitalised(words),
        false => capitalised(words) + ".",
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
