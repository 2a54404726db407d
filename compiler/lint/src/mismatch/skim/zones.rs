//! Where cards come from and go to.

use evc_bytecode::ZoneId;
use evc_text::gist::{Meaning as M, Whereabouts};
use evc_text::skim::{Reading, Said};
use evc_text::summary::Done;

use super::comparison::{Aspect, Comparison, Difference, claims, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said.zones, &comparison.done.zones);
    let mut differences = Vec::new();
    for place in claims(said) {
        let same = Vec::from_iter(done.iter().filter(|other| other.zone == place.zone));
        let is_implied_end = comparison.reach.destinations.contains(&place.zone);
        let has_side =
            |it: &&Done<Whereabouts>| place.side.zip(it.side).is_none_or(|(a, b)| a == b);
        let has_way =
            |it: &&Done<Whereabouts>| it.is_destination || !place.is_destination || is_implied_end;
        match same.first() {
            None if is_ruled_out(&comparison.text, place) => {}
            // Without a word such as "your" before it, a hand may be any hand.
            None if is_implied(comparison, place)
                || (place.at.terms.len() == 1 && place.side.is_none()) => {}
            None => differences.push(Aspect::Zone.added(&place.at.terms)),
            Some(first) if !same.iter().any(has_side) || !same.iter().any(has_way) => {
                differences.push(Aspect::Zone.contradicted(&place.at.terms, first));
            }
            Some(_) => {}
        }
    }
    let is_told = |place: &Whereabouts| said.iter().any(|other| other.zone == place.zone);
    let omitted = due(done).filter(|it| !is_told(it) && !goes_without_saying(comparison, it));
    differences.extend(omitted.map(|place| Aspect::Zone.omitted(place)));
    differences
}

/// "Cards in your hand are not affected."
fn is_ruled_out(text: &Reading<'_>, place: &Said<Whereabouts>) -> bool {
    (place.at.head..text.clause(place.at.head).end).any(|at| *text.at(at) == M::Not)
}

fn is_implied(comparison: &Comparison<'_>, place: &Whereabouts) -> bool {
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
fn goes_without_saying(comparison: &Comparison<'_>, place: &Whereabouts) -> bool {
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
