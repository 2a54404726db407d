//! Fills the slots in text that a person wrote, with numbers from the card's behaviour.
//!
//! `{level}` is the first number that changes or tests that attribute, or else its printed value.
//! `{draw}` is the first number of that verb, and `{draw 2}` the second. `{3}` is the third number
//! of the generated text. A sign is left to the writer.

use evc_model::{Card, Code, Diagnostic, Model, Ty, Written};
use evc_terms::names;

use super::grammar::with_number;
use super::writer::{Number, Writer};

/// The numbers of one card.
pub struct Slots {
    in_order: Vec<i64>,
    by_name: Vec<(String, i64)>,
}

impl Slots {
    pub fn of(model: &Model, card: &Card) -> Self {
        let (_, numbers) = Writer::twice(model, Some(card), |writer| {
            writer.abilities(&card.abilities)
        });
        Self::new(model, card, &numbers)
    }

    pub(super) fn new(model: &Model, card: &Card, numbers: &[Number]) -> Self {
        let mut slots = Self {
            in_order: Vec::new(),
            by_name: Vec::new(),
        };
        for number in numbers {
            let value = number.value.saturating_abs();
            slots.in_order.push(value);
            let named = number.key.clone().map(|key| (key, value));
            slots.by_name.extend(named);
        }
        for &(id, value) in &card.printed {
            let attribute = model.attribute(id);
            if attribute.ty == Ty::Number {
                slots.by_name.push((attribute.name.text.clone(), value));
            }
        }
        slots
    }

    pub fn value(&self, slot: &str) -> Option<i64> {
        let slot = slot.trim();
        if let Ok(place) = slot.parse::<usize>() {
            return self.in_order.get(place.checked_sub(1)?).copied();
        }
        let numbered = slot.rsplit_once(' ');
        let numbered = numbered.and_then(|(key, nth)| Some((key, nth.parse::<usize>().ok()?)));
        let (key, nth) = numbered.unwrap_or((slot, 1));
        let mut named = (self.by_name.iter()).filter(|(name, _)| name.eq_ignore_ascii_case(key));
        named.nth(nth.checked_sub(1)?).map(|&(_, value)| value)
    }

    /// A slot that has no number stays as it is written.
    pub(super) fn fill(&self, written: &Written) -> (String, Vec<Diagnostic>) {
        let mut parts = written.text.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        let mut problems = Vec::new();
        for part in parts {
            let slot = part.split_once('}');
            match slot.and_then(|(slot, rest)| Some((self.value(slot)?, rest))) {
                Some((value, rest)) => text += &with_number(&format!("{{}}{rest}"), value),
                None => {
                    problems.extend(slot.map(|(slot, _)| self.unknown(slot, written)));
                    text += &format!("{{{part}");
                }
            }
        }
        (text, problems)
    }

    fn unknown(&self, slot: &str, written: &Written) -> Diagnostic {
        let keys = self.by_name.iter().map(|(key, _)| format!("`{{{key}}}`"));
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
}
