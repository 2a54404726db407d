//! Fills the slots in text that a person wrote, with numbers from the card's behaviour.
//!
//! `{level}` is the first number that changes or tests that attribute, or else its printed value.
//! `{draw}` is the first number of that verb, and `{draw 2}` the second. `{3}` is the third number
//! of the generated text. A sign is left to the writer.

use evc_runtime::names;

use super::writer::Number;
use crate::Diagnostic;
use crate::model::{Card, Model, Ty, Written};

pub(super) fn fill(
    model: &Model,
    card: &Card,
    written: &Written,
    numbers: &[Number],
    diagnostics: &mut Vec<Diagnostic>,
) -> String {
    let printed = (card
        .printed
        .iter()
        .map(|&(id, value)| (model.attribute(id), value)))
    .filter(|(attribute, _)| attribute.ty == Ty::Number)
    .map(|(attribute, value)| (attribute.name.text.as_str(), value));
    let of_behaviour = numbers.iter().flat_map(|number| {
        number
            .keys
            .iter()
            .map(|key| (key.as_str(), number.value.saturating_abs()))
    });
    let known: Vec<(&str, i64)> = of_behaviour.chain(printed).collect();
    let value_of = |slot: &str| {
        let (key, nth) = slot
            .rsplit_once(' ')
            .and_then(|(key, nth)| Some((key, nth.parse::<usize>().ok()?)))
            .unwrap_or((slot, 1));
        match slot.parse::<usize>() {
            Ok(place) => Some(numbers.get(place.checked_sub(1)?)?.value.saturating_abs()),
            Err(_) => Some(
                known
                    .iter()
                    .filter(|(name, _)| name.eq_ignore_ascii_case(key))
                    .nth(nth.checked_sub(1)?)?
                    .1,
            ),
        }
    };
    let mut parts = written.text.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part
            .split_once('}')
            .map(|(slot, rest)| (slot, value_of(slot.trim()), rest))
        {
            Some((_, Some(value), rest)) => {
                text += &super::grammar::with_number(&format!("{{}}{rest}"), value)
            }
            Some((slot, ..)) if card.standing != evc_runtime::bytecode::Standing::Draft => {
                let mut keys: Vec<String> = known
                    .iter()
                    .map(|(key, _)| format!("`{{{key}}}`"))
                    .collect();
                keys.sort();
                keys.dedup();
                diagnostics.push(
                    Diagnostic::error(
                        "bad-template",
                        written.site,
                        format!("the card has no number for `{{{slot}}}`"),
                    )
                    .help(format!("Its numbers are {}.", names::listed(&keys, "and"))),
                );
            }
            _ => text += &format!("{{{part}"),
        }
    }
    text
}
