//! Text in another language than English: its slots, and the plural forms that their numbers choose.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Which of a language's plural forms each number takes: a digit for each number that is listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Plurals(String);

impl Plurals {
    /// A higher number takes the form of the one in the second hundred that ends as it does.
    pub const LISTED: Range<u8> = 0..200;

    /// The forms count from 0.
    pub fn new(form_of: impl Fn(u8) -> u8) -> Self {
        let digit = |number| char::from(b'0' + form_of(number));
        Self(Self::LISTED.map(digit).collect())
    }

    pub fn form(&self, number: i64) -> usize {
        let listed = match number.unsigned_abs() {
            small @ ..100 => small,
            large => 100 + large % 100,
        };
        let digit = self.0.as_bytes().get(listed as usize);
        digit.map_or(0, |digit| digit.saturating_sub(b'0').into())
    }

    pub fn form_count(&self) -> usize {
        let forms = Self::LISTED.map(|number| self.form(number.into()));
        forms.max().unwrap_or(0) + 1
    }
}

/// `{draw}` stands for a number, and `{draw|carte|cartes}` for the words that go with it. In
/// those, `#` is the number.
#[derive(Clone, Debug)]
pub struct Slot<'a> {
    pub name: &'a str,
    pub forms: Vec<&'a str>,
    /// With its braces.
    pub range: Range<usize>,
}

impl Slot<'_> {
    /// The last form serves for all that are left out.
    pub fn filled(&self, number: i64, plurals: &Plurals) -> String {
        let form = self.forms.get(plurals.form(number)).or(self.forms.last());
        form.map_or_else(
            || number.to_string(),
            |words| words.replace('#', &number.to_string()),
        )
    }

    pub fn says_number(&self) -> bool {
        self.forms.is_empty() || self.forms.iter().any(|form| form.contains('#'))
    }

    /// As it is written for [`with_numbers`].
    pub fn as_nth(&self, index: usize) -> String {
        let forms = String::from_iter(self.forms.iter().flat_map(|form| ["|", form]));
        format!("{{{index}{forms}}}")
    }
}

pub fn slots(text: &str) -> impl Iterator<Item = Slot<'_>> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let (inner, after) = rest.split_at(rest.find(['{', '}'])?);
        let mut parts = inner.split('|');
        let name = parts.next()?.trim();
        after.starts_with('}').then(|| Slot {
            name,
            forms: parts.collect(),
            range: start..start + inner.len() + 2,
        })
    })
}

/// A slot for which there are no words stays as it is written.
pub fn replace_slots(text: &str, mut words: impl FnMut(&Slot<'_>) -> Option<String>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for slot in slots(text) {
        if let Some(words) = words(&slot) {
            result += &text[done..slot.range.start];
            result += &words;
            done = slot.range.end;
        }
    }
    result + &text[done..]
}

/// `{0}` stands for the first of the numbers.
pub fn with_numbers(text: &str, numbers: &[i64], plurals: &Plurals) -> String {
    replace_slots(text, |slot| {
        let number = numbers.get(slot.name.parse::<usize>().ok()?)?;
        Some(slot.filled(*number, plurals))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_high_number_takes_the_form_of_its_ending_and_not_of_a_small_number() {
        let only_one = Plurals::new(|number| u8::from(number != 1));
        let by_ending = Plurals::new(|number| u8::from(number % 10 != 1));
        let forms = |plurals: &Plurals| [1, -1, 301, i64::MIN].map(|it| plurals.form(it));
        assert_eq!(forms(&only_one), [0, 0, 1, 1]);
        assert_eq!(forms(&by_ending), [0, 0, 0, 1]);
    }

    #[test]
    fn braces_that_are_no_slot_stay_text() {
        let plurals = Plurals::new(|number| u8::from(number > 1));
        let filled = with_numbers("{ {0} {0|é|# és} {1} {x} {0", &[2], &plurals);
        assert_eq!(filled, "{ 2 2 és {1} {x} {0");
    }
}
