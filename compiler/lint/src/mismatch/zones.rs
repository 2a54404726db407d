//! Where cards come from and go to.

use evc_bytecode::ZoneId;

use super::comparison::{Aspect, Comparison, Difference, term};
use super::meaning::{Meaning as M, Side};
use super::reading::Reading;

struct Place {
    zone: ZoneId,
    side: Option<Side>,
    is_destination: bool,
    terms: std::ops::Range<usize>,
    at: usize,
}

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (read(&comparison.said), read(&comparison.done));
    let mut differences = Vec::new();
    for place in &said {
        let same: Vec<&Place> = done
            .iter()
            .filter(|other| other.zone == place.zone)
            .collect();
        let is_implied_end = comparison.reach.destinations.contains(&place.zone);
        let has_side = |other: &&Place| place.side.zip(other.side).is_none_or(|(a, b)| a == b);
        let has_way =
            |other: &&Place| other.is_destination || !place.is_destination || is_implied_end;
        match same.first() {
            _ if comparison.said.is_aside(place.at) => {}
            None if is_ruled_out(&comparison.said, place) => {}
            // Without a word such as "your" before it, a hand may be any hand.
            None if is_implied(comparison, place)
                || (place.terms.len() == 1 && place.side.is_none()) => {}
            None => differences.push(Aspect::Zone.added(place.terms.clone())),
            Some(first) if !same.iter().any(has_side) || !same.iter().any(has_way) => {
                differences
                    .push(Aspect::Zone.contradicted(place.terms.clone(), first.terms.clone()));
            }
            Some(_) => {}
        }
    }
    let is_told = |place: &Place| said.iter().any(|other| other.zone == place.zone);
    let omitted =
        (done.iter()).filter(|place| !is_told(place) && !goes_without_saying(comparison, place));
    differences.extend(omitted.map(|place| Aspect::Zone.omitted(place.terms.clone())));
    differences
}

/// "Cards in your hand are not affected."
fn is_ruled_out(reading: &Reading<'_>, place: &Place) -> bool {
    (place.at..reading.clause(place.at).end).any(|at| *reading.at(at) == M::Not)
}

fn is_implied(comparison: &Comparison<'_>, place: &Place) -> bool {
    let reach = &comparison.reach;
    match place.is_destination {
        true => reach.destinations.contains(&place.zone),
        // Only a verb that takes its cards from there says so: "draw from your deck".
        false => {
            let is_only_an_end = reach.destinations.contains(&place.zone)
                && !is_source_of_a_verb(comparison, place.zone);
            reach.zones.contains(&place.zone) && !is_only_an_end
                || is_about_attribute(comparison, place.zone)
        }
    }
}

/// A card about the "hand limit" may speak of the hand, and one that draws more of the deck.
fn is_about_attribute(comparison: &Comparison<'_>, zone: ZoneId) -> bool {
    let name = &comparison.model.zones[zone.index()].name.text;
    (comparison.direct.changed.iter())
        .any(|&id| comparison.model.attribute(id).name.words.contains(name))
}

fn is_source_of_a_verb(comparison: &Comparison<'_>, zone: ZoneId) -> bool {
    let holes = (comparison.direct.phrases.iter())
        .flat_map(|&phrase| &comparison.model.phrase(phrase).holes);
    let mut sources = holes.filter_map(|hole| hole.filter.as_ref()?.source.zones());
    sources.any(|zones| zones.contains(zone))
}

/// The verb allows no other zone: "discard a card" is from the hand, and "draw it" into it.
fn goes_without_saying(comparison: &Comparison<'_>, place: &Place) -> bool {
    let (said, lexicon) = (&comparison.said, comparison.lexicon);
    let leads_there = |meaning: &M| match meaning {
        M::Deed(senses) => lexicon.leads_to(senses, place.zone),
        _ => false,
    };
    match place.is_destination {
        true => said.has(leads_there),
        false => is_source_of_a_verb(comparison, place.zone),
    }
}

fn preposition(reading: &Reading<'_>, at: usize) -> Option<usize> {
    reading.back_from(at, |meaning| {
        matches!(
            meaning,
            M::Side(_) | M::Theirs | M::Definite | M::Indefinite
        )
    })
}

pub(super) fn is_destination(reading: &Reading<'_>, at: usize) -> bool {
    preposition(reading, at).is_some_and(|before| *reading.at(before) == M::To)
}

fn read(reading: &Reading<'_>) -> Vec<Place> {
    let place = |(at, meaning): (usize, &M)| {
        let M::Zone(zone) = *meaning else {
            return None;
        };
        let side = match reading.before(at) {
            M::Side(side) => Some(*side),
            _ => None,
        };
        let start = preposition(reading, at)
            .filter(|&before| matches!(reading.at(before), M::To | M::From));
        Some(Place {
            zone,
            side,
            is_destination: is_destination(reading, at),
            terms: start.map_or(term(at), |start| start..at + 1),
            at,
        })
    };
    reading.meanings().filter_map(place).collect()
}
