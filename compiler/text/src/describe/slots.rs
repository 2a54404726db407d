//! Fills the slots in text that a person wrote, with numbers from the card's behaviour.

use evc_model::{Code, Diagnostic, Written};
use evc_terms::inflection::with_number;
use evc_terms::names;

use crate::plan::Slots;

/// A slot that has no number stays as it is written.
/// A number that is `live` is left open, by its index among those.
pub(super) fn fill(
    written: &Written,
    slots: &Slots,
    live: &[crate::write::LiveNumber<'_>],
    problems: &mut Vec<Diagnostic>,
) -> String {
    let mut parts = written.text.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let slot = part.split_once('}');
        match slot.and_then(|(slot, rest)| Some((slots.find(slot)?, rest))) {
            Some(((value, place), rest)) => {
                text += &match live.iter().position(|&(other, ..)| Some(other) == place) {
                    Some(index) => format!("{{{index}}}{rest}"),
                    None => with_number(&format!("{{}}{rest}"), value),
                }
            }
            None => {
                problems.extend(slot.map(|(slot, _)| unknown(slot, slots, written)));
                text += &format!("{{{part}");
            }
        }
    }
    text
}

fn unknown(slot: &str, slots: &Slots, written: &Written) -> Diagnostic {
    let keys = slots.by_name.iter().map(|(key, _)| format!("`{{{key}}}`"));
    let mut keys: Vec<String> = keys.collect();
    keys.sort();
    keys.dedup();
    let message = format!("the card has no number for `{{{slot}}}`");
    let help = match keys.is_empty() {
        true => "It has no numbers.".to_owned(),
        false => format!("Its numbers are {}.", names::listed(&keys, "and")),
    };
    Diagnostic::error(Code::BadTemplate, written.site, message).help(help)
}
