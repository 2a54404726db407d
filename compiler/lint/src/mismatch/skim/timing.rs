//! Phases, and how long something holds.

use evc_model::walk::Node;
use evc_model::{Body, Role};
use evc_text::gist::{Meaning as M, Moment, Time};
use evc_text::reach::Reach;
use evc_text::skim::Said;

use super::comparison::{Aspect, Comparison, Difference, claims, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said.moments, &comparison.done.moments);
    let fits = |said: &Moment, done: &Moment| {
        is_same_time(comparison, said.time, done.time)
            && said
                .side
                .zip(done.side)
                .is_none_or(|(one, other)| one == other)
    };
    let added = claims(said).filter(|moment| {
        !done.iter().any(|other| fits(moment, other)) && !is_implied(comparison, moment)
    });
    let omitted = due(done).filter(|moment| {
        !said.iter().any(|other| fits(other, moment)) && !is_told_otherwise(comparison, moment)
    });
    let added = added.map(|moment| Aspect::Time.added(&moment.at.terms));
    added
        .chain(omitted.map(|moment| Aspect::Time.omitted(moment)))
        .collect()
}

fn is_same_time(comparison: &Comparison<'_>, said: Time, done: Time) -> bool {
    let actions = comparison.model.phrases_in(Role::Action);
    let phases_with_actions: Vec<usize> = actions
        .filter_map(|(_, action)| match &action.body {
            Body::Action(action) => Some(action.phase),
            _ => None,
        })
        .collect();
    match (said, done) {
        (Time::TurnStart, Time::Phase(phase)) | (Time::Phase(phase), Time::TurnStart) => {
            phases_with_actions.iter().all(|&acting| phase <= acting)
        }
        (Time::TurnEnd, Time::Phase(phase)) | (Time::Phase(phase), Time::TurnEnd) => {
            phases_with_actions.iter().all(|&acting| phase > acting)
        }
        _ => said == done,
    }
}

fn is_implied(comparison: &Comparison<'_>, moment: &Said<Moment>) -> bool {
    let (text, done) = (&comparison.text, &comparison.done.moments);
    let is_timed = comparison.done.says(&M::Turn);
    let is_recurring = done.iter().any(|other| other.time == Time::EachTurn);
    let is_in_until = || {
        text.clause(moment.at.head)
            .any(|at| *text.at(at) == M::Until)
    };
    match moment.time {
        _ if is_timed && is_in_until() => true,
        Time::Phase(phase) => concerns_phase(comparison, phase),
        Time::TurnStart => is_recurring,
        Time::TurnEnd => false,
        Time::EachTurn => !comparison.is_fleeting(),
        Time::NextTurn => !done.is_empty() || is_timed,
        Time::Limited => is_timed || has_lasting_mark(comparison),
        Time::ThisGame => !done.iter().any(|other| other.time == Time::Limited),
    }
}

/// "skips its next step" may be told as "this turn".
fn has_lasting_mark(comparison: &Comparison<'_>) -> bool {
    comparison.done.says(&M::Next)
}

/// The phase uses what the card changes, or does what the card does or replaces.
fn concerns_phase(comparison: &Comparison<'_>, phase: usize) -> bool {
    let model = comparison.model;
    let phase = &model.phases[phase];
    let steps = || phase.steps.iter().map(Node::Stmt);
    let own = Reach::direct(model, steps());
    let is_named_for_deed = comparison
        .lexicon
        .deed_called(&phase.name.text)
        .is_some_and(|deed| {
            comparison
                .done
                .has(|meaning| matches!(meaning, M::Deed(senses) if senses.contains(&deed)))
        });
    let is_static = comparison.is_static();
    let is_fleeting = comparison.is_fleeting();
    (is_named_for_deed && !(is_fleeting && own.phrases.is_disjoint(&comparison.direct.phrases)))
        || (is_static && !own.read.is_disjoint(&comparison.direct.changed))
}

fn is_told_otherwise(comparison: &Comparison<'_>, moment: &Moment) -> bool {
    let (text, said) = (&comparison.text, &comparison.said.moments);
    let names_no_other = said
        .iter()
        .all(|other| matches!(other.time, Time::EachTurn | Time::NextTurn | Time::Limited));
    match moment.time {
        // "loses no Health" for "skips its Health step".
        Time::Phase(phase) if moment.is_object => {
            let name = &comparison.model.phases[phase].name.text;
            text.has(|meaning| {
                meaning
                    .attribute()
                    .is_some_and(|id| comparison.model.attribute(id).name.text == *name)
            })
        }
        Time::Phase(_) => {
            names_no_other
                && said
                    .iter()
                    .any(|other| matches!(other.time, Time::EachTurn | Time::NextTurn))
        }
        Time::EachTurn => {
            !said.is_empty()
                || text.says(&M::Turn) && text.has(|meaning| matches!(meaning, M::Every | M::For))
                || text.says(&M::If)
        }
        Time::ThisGame => !said.iter().any(|other| other.time == Time::Limited),
        _ => false,
    }
}
