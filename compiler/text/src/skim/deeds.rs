//! Finds the verbs in a reading, and the part that each plays in its clause.

use super::reading::{Reading, Said, term};
use crate::gist::{Deed, Meaning as M, Role, Side};
use crate::prose::TokenKind;

fn is_denied(reading: &Reading<'_>, at: usize) -> bool {
    (reading.clause(at).start..at)
        .any(|at| reading.at(at).is_denial() || *reading.at(at) == M::Instead)
}

pub fn read(reading: &Reading<'_>) -> Vec<Said<Deed>> {
    let deed = |(at, meaning): (usize, &M)| {
        let M::Deed(senses) = meaning else {
            return None;
        };
        let role = role(reading, at);
        let subject = reading.back_from(at, |meaning| *meaning == M::Be);
        let has_this_before = subject.is_some_and(|subject| *reading.at(subject) == M::This);
        let is_of_this = match role {
            Role::Trigger => {
                has_this_before
                    || *reading.at(at + 1) == M::This
                    || subject
                        .is_some_and(|subject| matches!(reading.at(subject), M::When | M::From))
            }
            Role::Statement if *reading.before(at) == M::Be => has_this_before,
            _ => *reading.at(at + 1) == M::This && !is_owner(reading, at + 1),
        };
        let terms = match role {
            Role::Trigger => reading.clause(at).start..at + 1,
            _ if is_of_this && *reading.at(at + 1) == M::This => at..at + 2,
            _ => term(at),
        };
        let deed = Deed {
            senses: senses.clone(),
            role,
            is_of_this,
            is_denied: is_denied(reading, at),
            doer: reading.before(at).side(),
        };
        Some(reading.fact(deed, at, terms))
    };
    reading.meanings().filter_map(deed).collect()
}

/// "this card's host"
fn is_owner(reading: &Reading<'_>, at: usize) -> bool {
    let next = reading.text.token(reading.terms[at].tokens.end);
    next.kind == TokenKind::Possessive || *reading.at(at + 1) == M::Of
}

fn role(reading: &Reading<'_>, at: usize) -> Role {
    let start = reading.clause(at).start;
    let opener = (start..at).rev().find(|&at| {
        matches!(
            reading.at(at),
            M::When | M::If | M::Unless | M::Until | M::Deed(_)
        )
    });
    let is_heading = *reading.at(start) == M::From && at == start + 1;
    if is_heading || opener.is_some_and(|opener| !matches!(reading.at(opener), M::Deed(_))) {
        return Role::Trigger;
    }
    let lead = reading.back_from(at, |meaning| {
        matches!(meaning, M::May | M::Pick(_) | M::Instead)
    });
    let subject = reading.back_from(at, |meaning| matches!(meaning, M::May | M::Be | M::Unknown));
    let begins_clause = |at: usize| {
        matches!(
            reading.before(at),
            M::Pause | M::Stop | M::And | M::Otherwise
        )
    };
    let word = &reading.word(at).lower;
    let is_inflected = word.ends_with("ed") || word.ends_with("ing");
    match lead.map_or(&M::Stop, |lead| reading.at(lead)) {
        M::Instead => Role::Passing,
        // "This does nothing unless…"
        _ if word == "nothing" => Role::Passing,
        _ if is_denied(reading, at) && !begins_clause(at) => Role::Passing,
        M::Pause | M::Stop | M::And | M::Otherwise | M::To if !is_inflected => Role::Order,
        M::Side(Side::You) if lead.is_some_and(begins_clause) => Role::Order,
        _ if subject.is_some_and(|subject| {
            matches!(
                reading.at(subject),
                M::Side(_) | M::Theirs | M::It | M::This
            ) && begins_clause(subject)
        }) =>
        {
            Role::Statement
        }
        M::Be => Role::Statement,
        _ if !is_inflected
            && lead.is_some_and(|lead| {
                reading.at(lead).is_noun() || matches!(reading.at(lead), M::Definite | M::Unknown)
            }) =>
        {
            Role::Statement
        }
        _ => Role::Passing,
    }
}
