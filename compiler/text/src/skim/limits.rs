//! Finds the small words that limit a step.

use super::reading::{Reading, Said};
use crate::gist::{Limit, Meaning as M};

pub fn read(reading: &Reading<'_>) -> Vec<Said<Limit>> {
    let limit = |(at, meaning): (usize, &M)| {
        let (clause, next) = (reading.clause(at), reading.at(at + 1));
        let is_in_condition = *reading.at(clause.start) == M::If;
        let name = reading.on_from(at, |meaning| *meaning == M::Indefinite);
        let limit = match meaning {
            M::And if matches!(reading.at(name), M::Card(_)) => {
                let limit = match &*reading.word(at).lower {
                    "or" => Limit::AnyNamed,
                    _ => Limit::AllNamed,
                };
                return Some(reading.fact(limit, at, at..name + 1));
            }
            M::If => Limit::If,
            M::May => Limit::May,
            M::Instead => Limit::Instead,
            M::Per => Limit::Per,
            M::Not if is_in_condition && *next == M::Other => Limit::NoOther,
            M::Other if is_in_condition => Limit::Other,
            _ if is_in_condition => return None,
            M::Prevent => Limit::Prohibition,
            // As against "a unit that is not RED".
            M::Not if matches!(next, M::Loss(_) | M::Deed(_)) => Limit::Prohibition,
            _ => return None,
        };
        Some(reading.fact(limit, at, at..clause.end))
    };
    reading.meanings().filter_map(limit).collect()
}
