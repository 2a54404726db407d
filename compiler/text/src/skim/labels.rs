//! Finds the words that say which cards are meant: tags, names, keywords, and ways to pick.

use super::reading::{Reading, Said, term};
use crate::gist::{Labelled, Meaning as M, Picked, Side};

pub fn read(reading: &Reading<'_>) -> Vec<Said<Labelled>> {
    let labels = (reading.meanings())
        .filter(|(_, meaning)| matches!(meaning, M::Label(_) | M::Card(_) | M::Keyword(_)));
    let labels = labels.map(|(at, meaning)| {
        let denial = denial(reading, at);
        let label = Labelled {
            meaning: meaning.clone(),
            is_denied: denial.is_some(),
            is_own: matches!(meaning, M::Keyword(_)) && reading.before(at).ends_clause(),
        };
        reading.fact(label, at, denial.unwrap_or(at)..at + 1)
    });
    labels.collect()
}

pub fn picks(reading: &Reading<'_>) -> Vec<Said<Picked>> {
    let picked = |(at, meaning): (usize, &M)| {
        let M::Pick(pick) = *meaning else {
            return None;
        };
        let picked = Picked {
            pick,
            is_order: reading.before(at).ends_clause(),
            is_of_copies: matches!(reading.at(at + 1), M::Card(_)),
        };
        Some(reading.fact(picked, at, term(at)))
    };
    reading.meanings().filter_map(picked).collect()
}

/// The term that denies a word: "non-RED", "is not a RED unit", "unless you have a RED unit".
pub fn denial(reading: &Reading<'_>, at: usize) -> Option<usize> {
    let mut first = at;
    while *reading.before(first) == M::And && matches!(reading.before(first - 1), M::Label(_)) {
        first -= 2;
    }
    let before = reading.back_from(first, |meaning| {
        matches!(
            meaning,
            M::Indefinite
                | M::Definite
                | M::Be
                | M::Have
                | M::Other
                | M::For
                | M::Side(Side::You)
                | M::Bound(_)
                | M::Number(1)
        )
    })?;
    matches!(reading.at(before), M::Not | M::Unless | M::Number(0)).then_some(before)
}
