//! Phases, and how long something holds.

use std::ops::Range;

use evc_model::walk::Node;
use evc_model::{Body, Role};

use super::comparison::{Aspect, Comparison, Difference, term};
use super::implied::Reach;
use super::meaning::{Meaning as M, Side};
use super::reading::Reading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Time {
    Phase(usize),
    TurnStart,
    TurnEnd,
    EachTurn,
    NextTurn,
    /// "this turn", or "until" some moment of a turn.
    Limited,
    ThisGame,
}

struct Moment {
    time: Time,
    side: Option<Side>,
    terms: Range<usize>,
}

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (read(&comparison.said), read(&comparison.done));
    let fits = |said: &Moment, done: &Moment| {
        is_same_time(comparison, said.time, done.time)
            && said
                .side
                .zip(done.side)
                .is_none_or(|(one, other)| one == other)
    };
    let added = said.iter().filter(|moment| {
        !comparison.said.is_aside(moment.terms.start)
            && !done.iter().any(|other| fits(moment, other))
            && !is_implied(comparison, moment, &done)
    });
    let omitted = done.iter().filter(|moment| {
        !said.iter().any(|other| fits(other, moment))
            && !is_told_otherwise(comparison, moment, &said)
    });
    let added = added.map(|moment| Aspect::Time.added(moment.terms.clone()));
    added
        .chain(omitted.map(|moment| Aspect::Time.omitted(moment.terms.clone())))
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

fn is_implied(comparison: &Comparison<'_>, moment: &Moment, done: &[Moment]) -> bool {
    let is_timed = comparison.done.says(&M::Turn);
    let is_recurring = done.iter().any(|other| other.time == Time::EachTurn);
    let is_in_until = || {
        comparison
            .said
            .clause(moment.terms.start)
            .any(|at| *comparison.said.at(at) == M::Until)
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

fn is_told_otherwise(comparison: &Comparison<'_>, moment: &Moment, said: &[Moment]) -> bool {
    let text = &comparison.said;
    let names_no_other = said
        .iter()
        .all(|other| matches!(other.time, Time::EachTurn | Time::NextTurn | Time::Limited));
    match moment.time {
        // "loses no Health" for "skips its Health step".
        Time::Phase(phase) if is_object(&comparison.done, moment) => {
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

/// "its Health step", as against "during your Health phase".
fn is_object(reading: &Reading<'_>, moment: &Moment) -> bool {
    moment.side.is_none() && !reading.before(moment.terms.start).ends_clause()
}

fn read(reading: &Reading<'_>) -> Vec<Moment> {
    let is_small = |meaning: &M| {
        matches!(
            meaning,
            M::Of | M::Definite | M::Side(_) | M::Theirs | M::Every | M::Next | M::Indefinite
        )
    };
    let mut moments: Vec<Moment> = Vec::new();
    for (at, meaning) in reading.meanings() {
        if moments
            .last()
            .is_some_and(|last| last.terms.contains(&at) && last.time != Time::Limited)
        {
            continue;
        }
        let next = reading.on_from(at, is_small);
        let is_turn = matches!(reading.at(next), M::Turn | M::ThisTurn);
        let (time, terms) = match meaning {
            M::Phase(phase) => (Time::Phase(*phase), term(at)),
            M::Start if is_turn => (Time::TurnStart, at..next + 1),
            M::End if is_turn => (Time::TurnEnd, at..next + 1),
            M::Turn if *reading.at(at + 1) == M::Start => (Time::TurnStart, at..at + 2),
            M::Turn if *reading.at(at + 1) == M::End => (Time::TurnEnd, at..at + 2),
            M::Every | M::Per if is_turn => (Time::EachTurn, at..next + 1),
            M::Indefinite
                if *reading.at(at + 1) == M::Turn && reading.before(at).attribute().is_some() =>
            {
                (Time::EachTurn, at..at + 2)
            }
            M::Next if is_turn => (Time::NextTurn, at..next + 1),
            M::ThisTurn => (Time::Limited, term(at)),
            M::ThisGame => (Time::ThisGame, term(at)),
            M::Until => {
                let is_time =
                    |at: usize| matches!(reading.at(at), M::Turn | M::ThisTurn | M::Phase(_));
                let Some(end) = (at..reading.clause(at).end).find(|&at| is_time(at)) else {
                    continue;
                };
                (Time::Limited, at..end + 1)
            }
            _ => continue,
        };
        let lead = reading.back_from(at, |meaning| *meaning == M::Next);
        let owner = (lead.into_iter().chain(terms.clone())).find_map(|at| match reading.at(at) {
            M::Side(side) if time != Time::Limited => Some((at, *side)),
            _ => None,
        });
        let is_end_of_limit =
            time == Time::TurnEnd && moments.last().is_some_and(|last| last.terms.contains(&at));
        if !is_end_of_limit {
            moments.push(Moment {
                time,
                side: owner.map(|(_, side)| side),
                terms: owner.map_or(terms.start, |(at, _)| at.min(terms.start))..terms.end,
            });
        }
    }
    moments
}
