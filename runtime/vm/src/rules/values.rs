//! Turns the numbers that the VM holds into JSON and words, and back.

use evc_bytecode::Sort;
use evc_terms::names;
use evc_terms::sentence::{Sentence, Voice, Word};
use serde_json::Value;

use crate::Rules;

/// A card is given by its design, and a zone by its pile.
pub(crate) fn to_json(rules: &Rules, sort: Sort, value: i64) -> Value {
    let program = rules.program();
    match sort {
        Sort::Number => value.into(),
        Sort::Flag => (value != 0).into(),
        Sort::Choice(set) => {
            let index = usize::try_from(value.saturating_sub(1)).ok();
            let name = index.and_then(|index| program.name_sets[set].get(index));
            name.map(String::as_str).into()
        }
        Sort::Tags(set) => (program.name_sets[set].iter().enumerate())
            .filter(|(bit, _)| value >> bit & 1 != 0)
            .map(|(_, name)| name.as_str())
            .collect(),
        Sort::Player => (value > 0).then(|| value - 1).into(),
        Sort::Card | Sort::Cards | Sort::Design => rules.name_of(value).into(),
        Sort::Zone => {
            let zone = rules.loaded().piles[value as usize].zone();
            (zone.map(|zone| program.zones[zone.index()].name.as_str())).into()
        }
    }
}

pub(crate) fn from_json(
    rules: &Rules,
    sort: Sort,
    json: &Value,
    seats: usize,
) -> Result<i64, String> {
    let index_in = |set: usize, name: &Value| {
        let known = &rules.program().name_sets[set];
        let name = (name.as_str()).ok_or_else(|| format!("{name} is not a name"))?;
        (known.iter().position(|other| other == name))
            .ok_or_else(|| names::unknown("value", name, known.iter().map(String::as_str)))
    };
    let misfit = |wanted: &str| format!("{json} is not {wanted}");
    match (sort, json) {
        (Sort::Number, _) => json.as_i64().ok_or_else(|| misfit("a whole number")),
        (Sort::Flag, _) => (json.as_bool().map(i64::from)).ok_or_else(|| misfit("true or false")),
        (Sort::Tags(set), Value::Array(names)) => {
            (names.iter()).try_fold(0, |bits, name| Ok(bits | 1 << index_in(set, name)?))
        }
        (Sort::Tags(_), _) => Err(misfit("a list of names")),
        (_, Value::Null) => Ok(0),
        (Sort::Choice(set), _) => Ok(index_in(set, json)? as i64 + 1),
        (Sort::Player, _) => (json.as_u64().filter(|&seat| seat < seats as u64))
            .map(|seat| seat as i64 + 1)
            .ok_or_else(|| misfit("a seat")),
        (Sort::Design, Value::String(name)) => Ok(rules.card(name)?.id.value()),
        _ => Err(misfit("a value that can be given here")),
    }
}

/// How a log or a board shows a value.
pub(crate) fn to_words(sort: Sort, json: &Value) -> String {
    match (sort, json) {
        (Sort::Player, Value::Number(seat)) => player_name(seat.as_u64().unwrap_or(0) as usize),
        (_, Value::Bool(true)) => "yes".into(),
        (_, Value::Bool(false)) => "no".into(),
        (_, Value::String(name)) => name.clone(),
        (_, Value::Null) => "nothing".into(),
        (_, Value::Array(items)) if items.is_empty() => "none".into(),
        (_, Value::Array(items)) => {
            let words: Vec<String> = items.iter().map(|item| to_words(sort, item)).collect();
            words.join(if sort == Sort::Cards { ", " } else { " " })
        }
        (_, other) => other.to_string(),
    }
}

/// A seat is left for the reader's voice to name.
pub(crate) fn to_word(sort: Sort, json: &Value) -> Word {
    match (sort, json) {
        (Sort::Player, Value::Number(seat)) => Word::Seat(seat.as_u64().unwrap_or(0) as usize),
        (Sort::Design, Value::String(name)) => Word::Card(name.clone()),
        (_, Value::Null) => Word::Nothing,
        _ => Word::Text(to_words(sort, json)),
    }
}

/// An option's words, in which `{}` stands for its value.
pub(crate) fn option(template: &str, value: &Sentence) -> Sentence {
    Sentence::from_template(template, |slot| slot.is_empty().then(|| value.clone()))
}

pub(crate) fn player_name(seat: usize) -> String {
    Voice::default().name(seat)
}
