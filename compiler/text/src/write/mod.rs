//! Writes the plan of a card from its typed tree.
//!
//! A [`Writer`] goes through the tree in reading order, and remembers what it has mentioned last, so
//! that "it" never means anything else than the behaviour does.

mod ability;
mod call;
mod change;
mod choice;
mod condition;
mod noun;
mod prompt;
mod selection;
mod standing;
mod step;
mod value;
mod writer;

use evc_model::{Attribute, Card, Model, Ty};

pub use self::prompt::prompt;
use self::writer::Writer;
use crate::plan::{Effect, Plan, Thing};
use crate::voice::Voice;

pub fn plan(model: &Model, voice: &Voice, card: &Card) -> Plan {
    let (effects, slots) = Writer::twice(model, voice, Some(card), |writer| {
        writer.abilities(&card.abilities)
    });
    let mut plan = Plan {
        effects,
        slots,
        limit: card.limit,
        ..Plan::default()
    };
    for &(id, value) in &card.printed {
        let attribute = model.attribute(id);
        if attribute.is_keyword() && value != 0 {
            plan.keywords.push((id, value));
        }
        if attribute.ty == Ty::Number {
            (plan.slots.by_name).push((attribute.name.text.clone(), value));
        }
        let phrase = voice.set_phrase(id).map(|phrase| (phrase.clone(), value));
        plan.set_phrases.extend(phrase);
    }
    plan
}

/// What a keyword does, with the number that one card has for it or else with a placeholder.
pub fn keyword(
    model: &Model,
    voice: &Voice,
    keyword: &Attribute,
    number: Option<i64>,
) -> Vec<Effect> {
    let number = number.map_or(Thing::Parameter, Thing::Number);
    let (effects, _) = Writer::twice(model, voice, None, |writer| {
        writer.parameter = keyword.parameter.map(|local| (local, number.clone()));
        writer.abilities(&keyword.abilities)
    });
    effects
}
