//! Writes the plan of a card from its typed tree.
//!
//! A [`Writer`] goes through the tree in reading order, and remembers what it has mentioned last, so
//! that "it" never means anything else than the behaviour does.

mod ability;
mod call;
mod change;
mod choice;
mod condition;
mod layout;
mod noun;
mod play;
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
    plan_with(model, voice, card, false).0
}

/// A number that can change in play: its place among all, its hole, and what is printed.
pub type LiveNumber<'a> = (usize, &'a evc_model::Hole, i64);

/// One ability, as its card would say it.
pub fn ability(
    model: &Model,
    voice: &Voice,
    card: Option<&Card>,
    ability: &evc_model::Ability,
) -> Effect {
    let (mut effects, _) = Writer::twice(model, voice, card, |writer| {
        writer
            .locals
            .unknowns
            .extend(card.and_then(|card| card.play.costs.x));
        writer.abilities(std::slice::from_ref(ability))
    });
    effects.remove(0)
}

/// "target enemy unit"
pub fn target(model: &Model, voice: &Voice, target: &evc_model::Target) -> Thing {
    Writer::twice(model, voice, None, |writer| writer.target(target)).0
}

/// If it `is_live`, the numbers that can change in play are left open.
pub fn plan_with<'a>(
    model: &'a Model,
    voice: &Voice,
    card: &Card,
    is_live: bool,
) -> (Plan, Vec<LiveNumber<'a>>) {
    let ((terms, effects, live), slots) = Writer::twice(model, voice, Some(card), |writer| {
        writer.live = is_live.then(Vec::new);
        (
            writer.terms(&card.play),
            writer.abilities(&card.abilities),
            writer.live.take(),
        )
    });
    let hole = |(place, phrase, hole, value): (usize, evc_model::PhraseId, usize, i64)| {
        (place, &model.phrase(phrase).holes[hole], value)
    };
    let live = live.into_iter().flatten().map(hole).collect();
    let mut plan = Plan {
        terms,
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
    (plan, live)
}

/// What a keyword does, with the number that one card has for it or else with a placeholder.
pub fn keyword(
    model: &Model,
    voice: &Voice,
    keyword: &Attribute,
    number: Option<i64>,
) -> Vec<Effect> {
    let (effects, _) = Writer::twice(model, voice, None, |writer| {
        let value = number.map_or(Thing::Parameter, |value| Thing::constant(keyword.ty, value));
        writer.parameter = keyword.parameter.map(|local| (local, value));
        writer.abilities(&keyword.abilities)
    });
    effects
}
