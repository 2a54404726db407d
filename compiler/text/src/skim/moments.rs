//! Finds the phases and the spans of time in a reading.

use super::reading::{Reading, Said, term};
use crate::gist::{Meaning as M, Moment, Time};

pub fn read(reading: &Reading<'_>) -> Vec<Said<Moment>> {
    let is_small = |meaning: &M| {
        matches!(
            meaning,
            M::Of | M::Definite | M::Side(_) | M::Theirs | M::Every | M::Next | M::Indefinite
        )
    };
    let mut moments: Vec<Said<Moment>> = Vec::new();
    for (at, meaning) in reading.meanings() {
        if moments
            .last()
            .is_some_and(|last| last.at.terms.contains(&at) && last.time != Time::Limited)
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
        let is_end_of_limit = time == Time::TurnEnd
            && moments
                .last()
                .is_some_and(|last| last.at.terms.contains(&at));
        if !is_end_of_limit {
            let start = owner.map_or(terms.start, |(at, _)| at.min(terms.start));
            let moment = Moment {
                time,
                side: owner.map(|(_, side)| side),
                is_object: owner.is_none() && !reading.before(start).ends_clause(),
            };
            moments.push(reading.fact(moment, start, start..terms.end));
        }
    }
    moments
}
