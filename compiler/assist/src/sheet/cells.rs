//! Reads a cell as the value of a field, however a person or a spreadsheet spelt it.

use evc_lint::spreadsheet::{is_failure, yes_or_no};
use evc_terms::names;

use crate::{Field, FieldValue};

/// A sum of fractions misses a whole number by less than this.
const ROUNDING_ERROR: f64 = 1e-9;

/// Refuses an error value. A text that only looks like one loses the `'` that guards it.
pub(super) fn meant(cell: &str) -> Result<&str, String> {
    if is_failure(cell) {
        return Err(format!(
            "`{cell}` is a formula that has failed; mend it, \
             or put a `'` before a text that begins with `+`, `-`, `=` or `#`"
        ));
    }
    Ok((cell.strip_prefix('\'').filter(|rest| is_failure(rest))).unwrap_or(cell))
}

/// The cell that takes a value away.
pub(super) fn is_dash(cell: &str) -> bool {
    names::tidy(cell) == "-"
}

/// The same but for the style of quotes, dashes, accents and spaces.
pub(super) fn has_same_words(one: &str, other: &str) -> bool {
    let rows = |text| str::trim(text).lines().map(names::tidy);
    rows(one).eq(rows(other))
}

/// The value, and how an export would spell it. What is taken away is spelt as nothing.
pub(super) fn read(field: &Field, cell: &str) -> Result<(FieldValue, String), String> {
    let given = Some(cell).filter(|cell| !is_dash(cell));
    Ok(match field.value {
        FieldValue::Number(_) => {
            let number = given.map(number).transpose()?;
            (
                FieldValue::Number(number),
                number.map(|n| n.to_string()).unwrap_or_default(),
            )
        }
        FieldValue::Flag(_) => {
            let is_set = flag(cell)?;
            (
                FieldValue::Flag(is_set),
                if is_set { "yes" } else { "no" }.into(),
            )
        }
        FieldValue::Choice(_) => {
            let choice = given.map(|cell| option(field, cell)).transpose()?;
            (
                FieldValue::Choice(choice.clone()),
                choice.unwrap_or_default(),
            )
        }
        FieldValue::Tags(_) => {
            let tags = given.map_or(Ok(Vec::new()), |cell| tags(field, cell))?;
            let mut declared = field.options.clone();
            declared.retain(|tag| tags.contains(tag));
            (FieldValue::Tags(tags), declared.join(" "))
        }
        FieldValue::Text(_) => {
            let text = given.map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
            (FieldValue::Text(text.clone()), text.unwrap_or_default())
        }
        FieldValue::ByLevel => {
            let value = |part: &str| match yes_or_no(part) {
                _ if !field.options.is_empty() => tags(field, part).map(|tags| tags.join(" ")),
                Some(is_set) if part.contains(char::is_alphabetic) => {
                    Ok(if is_set { "yes" } else { "no" }.into())
                }
                _ => number(part).map(|number| number.to_string()),
            };
            let values: Result<Vec<_>, _> = cell.split([',', ';']).map(value).collect();
            (FieldValue::ByLevel, values?.join(", "))
        }
    })
}

pub(super) fn flag(cell: &str) -> Result<bool, String> {
    yes_or_no(cell).ok_or_else(|| format!("`{cell}` is neither yes nor no"))
}

/// `3.0`, `3,00` and `3.0E+00` are 3, but `3,000` may be three thousand.
fn number(cell: &str) -> Result<i64, String> {
    let tidy = names::tidy(cell).to_uppercase();
    let digits = tidy.trim_start_matches('\'');
    let (digits, exponent) = digits.split_once("E+").unwrap_or((digits, "0"));
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let is_digits = fraction.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && fraction.len() == 3 && !tidy.contains('E') {
        return Err(format!(
            "`{cell}` may be a fraction or thousands; write it in digits alone"
        ));
    }
    // A spreadsheet has rounded a number whose exponent goes beyond its digits.
    let parts = exponent
        .parse()
        .ok()
        .and_then(|places| fraction.split_at_checked(places));
    let exact = parts.filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'));
    let number = exact.and_then(|(more, _)| format!("{whole}{more}").parse().ok());
    (number.or_else(|| computed(&tidy))).ok_or_else(|| format!("`{cell}` is not a whole number"))
}

/// `5.999999999999999`, which a spreadsheet shows as 6.
fn computed(digits: &str) -> Option<i64> {
    let (_, fraction) = digits.split_once(['.', ','])?;
    let value: f64 = digits.replace(',', ".").parse().ok()?;
    let is_whole = (value - value.round()).abs() < ROUNDING_ERROR;
    (is_whole && value.abs() < 1e9 && fraction.len() > 9 && !digits.contains("E+"))
        .then(|| value.round() as i64)
}

fn option(field: &Field, words: &str) -> Result<String, String> {
    let key = |name: &str| names::key(&name.replace(['_', '-'], " "));
    let exact = field.options.iter().find(|option| *option == words);
    let found = exact.or_else(|| {
        field
            .options
            .iter()
            .find(|option| key(option) == key(words))
    });
    found.cloned().ok_or_else(|| {
        let options = || field.options.iter().map(String::as_str);
        match names::closest(words, options()) {
            Some(meant) => format!("`{words}` is not known; did you mean `{meant}`?"),
            None => format!(
                "`{words}` is none of {}",
                names::listed(&field.options, "or")
            ),
        }
    })
}

/// A tag may have several words, so the longest is tried first.
fn tags(field: &Field, cell: &str) -> Result<Vec<String>, String> {
    let is_gap = |character: char| character.is_whitespace() || ",;/|+".contains(character);
    let words: Vec<&str> = cell.split(is_gap).filter(|word| !word.is_empty()).collect();
    let (mut rest, mut tags) = (&words[..], Vec::new());
    while let Some(first) = rest.first() {
        let reading =
            |length: usize| Some((option(field, &rest[..length].join(" ")).ok()?, length));
        let (tag, length) = match (2..=rest.len().min(4)).rev().find_map(reading) {
            Some(longer) => longer,
            None => (option(field, first)?, 1),
        };
        if !tags.contains(&tag) {
            tags.push(tag);
        }
        rest = &rest[length..];
    }
    Ok(tags)
}
