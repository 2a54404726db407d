//! Finds the zones in a reading, and whether cards go there.

use super::reading::{Reading, Said, term};
use crate::gist::{Meaning as M, Whereabouts};

pub fn read(reading: &Reading<'_>) -> Vec<Said<Whereabouts>> {
    let place = |(at, meaning): (usize, &M)| {
        let M::Zone(zone) = *meaning else {
            return None;
        };
        let start = preposition(reading, at)
            .filter(|&before| matches!(reading.at(before), M::To | M::From));
        let place = Whereabouts {
            zone,
            side: reading.before(at).side(),
            is_destination: is_destination(reading, at),
            is_plain_move: reading.clause(at).any(|at| *reading.at(at) == M::Move),
        };
        Some(reading.fact(place, at, start.map_or(term(at), |start| start..at + 1)))
    };
    reading.meanings().filter_map(place).collect()
}

fn preposition(reading: &Reading<'_>, at: usize) -> Option<usize> {
    reading.back_from(at, |meaning| {
        matches!(
            meaning,
            M::Side(_) | M::Theirs | M::Definite | M::Indefinite
        )
    })
}

pub fn is_destination(reading: &Reading<'_>, at: usize) -> bool {
    preposition(reading, at).is_some_and(|before| *reading.at(before) == M::To)
}
