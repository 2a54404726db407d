//! The numbers that a reader sees in a text.

use evc_terms::inflection::inflects;
use evc_terms::markup::runs;

/// The zeros of the scripts whose digits are read: Latin, Arabic, Persian, Devanagari, Bengali,
/// Thai, and the wide ones of Chinese and Japanese.
const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];
const GROUP_MARKS: [char; 5] = [',', '.', ' ', '\u{A0}', '\u{202F}'];

const NUMERALS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub value: i64,
    /// `+` or `-`.
    pub sign: Option<char>,
}

/// Those in digits. Markup has none.
pub(crate) fn in_digits(text: &str) -> Vec<Number> {
    let words = runs(text).into_iter();
    let words = words.map(|(words, look)| if look.is_icon { "\n" } else { words });
    let letters = Vec::from_iter(words.flat_map(str::chars));
    let digits_at = |at: usize| letters.iter().skip(at).map_while(|&it| digit(it)).count();
    let (mut numbers, mut at) = (Vec::new(), 0);
    while at < letters.len() {
        let mut end = at + digits_at(at);
        if end == at {
            at += 1;
            continue;
        }
        while digits_at(end + 1) == 3 && GROUP_MARKS.contains(&letters[end]) {
            end += 4;
        }
        let digits = letters[at..end].iter().filter_map(|&it| digit(it));
        numbers.push(Number {
            value: digits.fold(0, |sum: i64, it| sum.saturating_mul(10).saturating_add(it)),
            sign: sign(&letters[..at]),
        });
        at = end;
    }
    numbers
}

fn digit(letter: char) -> Option<i64> {
    let values = ZEROS.map(|zero| i64::from(letter as u32) - i64::from(zero as u32));
    values.into_iter().find(|value| (0..10).contains(value))
}

/// A dash after a digit makes a range.
fn sign(before: &[char]) -> Option<char> {
    match before {
        [.., '+' | '＋'] => Some('+'),
        [.., last, _] if digit(*last).is_some() => None,
        [.., '-' | '−' | '–' | '－'] => Some('-'),
        _ => None,
    }
}

/// Those that an English text says in words, which another language may say in digits.
pub(crate) fn in_words(english: &str) -> Vec<i64> {
    let words = english.split(|letter: char| !letter.is_alphabetic());
    words.filter_map(numeral).collect()
}

fn numeral(word: &str) -> Option<i64> {
    match word.to_lowercase().as_str() {
        "no" => Some(0),
        "a" | "an" | "once" => Some(1),
        "twice" | "double" | "doubled" | "half" | "both" | "second" => Some(2),
        "thrice" | "triple" | "third" => Some(3),
        word => (0..)
            .zip(NUMERALS.split(' '))
            .find(|(_, it)| *it == word)
            .map(|(value, _)| value),
    }
}

/// Each number of two English texts, as it was and as it is. None if more than the numbers, and the
/// words that agree with them, differs.
pub(crate) fn renumbering(old: &str, new: &str) -> Option<Vec<(i64, i64)>> {
    let (old, new) = (tokens(old), tokens(new));
    let mut pairs: Vec<(i64, i64)> = Vec::new();
    if old.len() != new.len() {
        return None;
    }
    for (old, new) in old.into_iter().zip(new) {
        let is_digits = |word: &str| word.parse::<i64>().is_ok();
        let value = |word: &str| word.parse().ok().or_else(|| numeral(word));
        let follows_change = pairs.last().is_some_and(|(old, new)| old != new);
        if is_digits(old) || is_digits(new) {
            pairs.push((value(old)?, value(new)?));
        } else if old != new && !(follows_change && inflects(old, new)) {
            return None;
        }
    }
    Some(pairs)
}

/// Words and single marks. A slot or a tag's value is part of a word, and so is no number.
fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "{}=".contains(letter);
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|it| !is_in_word(it)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(end.max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_any_script_and_never_in_markup() {
        for (text, values) in [
            ("カードを２枚引く", &[2][..]),
            ("اسحب ١٢", &[12]),
            ("1,000 or 1\u{202F}000, 1, 2", &[1000, 1000, 1, 2]),
            ("[font_size=8]3[icon]d6[/icon]4[/font_size]", &[3, 4]),
        ] {
            assert_eq!(
                Vec::from_iter(in_digits(text).iter().map(|it| it.value)),
                values
            );
        }
        let signs = Vec::from_iter(in_digits("+1/−1, 2-4").iter().map(|it| it.sign));
        assert_eq!(signs, [Some('+'), Some('-'), None, None]);
    }

    #[test]
    fn a_renumbering_changes_only_numbers_and_their_nouns() {
        let pairs = renumbering("Draw a card. Gain 3.", "Draw 2 cards. Gain 3.");
        assert_eq!(pairs, Some(vec![(1, 2), (3, 3)]));
        for (old, new) in [
            ("Draw 2 cards.", "Discard 2 cards."),
            ("Give +1 Power.", "Give -1 Power."),
            ("Heal your unit.", "Heal your units."),
            ("Draw {1}.", "Draw {2}."),
        ] {
            assert_eq!(renumbering(old, new), None, "{new}");
        }
    }
}
