//! The small words that limit a step: "if", "may", "instead", "not", "for each".

use super::comparison::{Aspect, Comparison, Difference, term};
use super::meaning::{Bound, Meaning as M, Side};
use super::nouns;
use super::reading::Reading;

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said, &comparison.done);
    let mut differences = Vec::new();
    for (at, meaning) in said.meanings() {
        if !said.is_aside(at) && !is_supported(comparison, at) {
            differences.push(Aspect::Condition.added(match meaning {
                M::May => term(at),
                _ => at..said.clause(at).end,
            }));
        }
    }
    for (at, _) in done.meanings() {
        if !done.is_aside(at) && !is_told(comparison, at) {
            differences.push(Aspect::Condition.omitted(at..done.clause(at).end));
        }
    }
    differences
}

fn is_told(comparison: &Comparison<'_>, at: usize) -> bool {
    let (said, done) = (&comparison.said, &comparison.done);
    let is_in_condition = *done.at(done.clause(at).start) == M::If;
    match done.at(at) {
        // "If you do" goes without saying.
        M::If if *done.at(at + 2) == M::Be && done.at(at + 3).ends_clause() => true,
        M::If => has_condition(said),
        M::May => {
            said.has(|meaning| matches!(meaning, M::May | M::Bound(Bound::AtMost)))
                || said.has_word(|word| word == "can")
        }
        M::Instead => has_replacement(said),
        M::Not if is_in_condition && *done.at(at + 1) == M::Other => {
            said.has(M::is_denial)
                || said.has(|meaning| matches!(meaning, M::Only | M::Otherwise | M::Number(0 | 1)))
        }
        M::Prevent | M::Not if !is_in_condition && is_prohibition(done, at) => {
            said.has(M::is_denial) || said.says(&M::Number(0))
        }
        M::Other if is_in_condition => said.has(|meaning| {
            matches!(
                meaning,
                M::Other | M::Only | M::Not | M::Number(_) | M::Ordinal(2)
            )
        }),
        M::Per => has_formula(said),
        _ => true,
    }
}

/// There are many ways to put a condition. What it is about is compared elsewhere.
fn has_condition(reading: &Reading<'_>) -> bool {
    let opens = |meaning: &M| matches!(meaning, M::If | M::Unless | M::When | M::Until | M::With);
    let limits = |meaning: &M| matches!(meaning, M::Only | M::Bound(_) | M::Not);
    let branches = |meaning: &M| matches!(meaning, M::Otherwise | M::Instead | M::Other);
    reading.has(|meaning| opens(meaning) || limits(meaning) || branches(meaning))
        || reading.has_word(|word| matches!(word, "?" | "or" | "to"))
}

/// "instead of attacking", "does not attack", "attacks twice"
fn has_replacement(reading: &Reading<'_>) -> bool {
    let forgoes = |at: usize| {
        let is_small = |meaning: &M| matches!(meaning, M::Definite | M::Be | M::Unknown);
        let object = reading.at(reading.on_from(at, is_small));
        reading.at(at).is_denial() && matches!(object, M::Deed(_) | M::Phase(_) | M::Loss(_))
    };
    (0..reading.terms.len()).any(forgoes)
        || reading.has(|meaning| matches!(meaning, M::Instead | M::Factor(_) | M::Number(2..)))
}

/// "skips its attack", "deals no damage", as against "a unit that is not RED".
fn is_prohibition(reading: &Reading<'_>, at: usize) -> bool {
    *reading.at(at) == M::Prevent || matches!(reading.at(at + 1), M::Loss(_) | M::Deed(_))
}

fn has_formula(reading: &Reading<'_>) -> bool {
    let is_formula = |word: &str| {
        word.starts_with("squar")
            || matches!(word, "time" | "times" | "amount" | "replace" | "total")
    };
    reading.has(|meaning| matches!(meaning, M::Per | M::Every | M::Factor(_)))
        || reading.has_word(is_formula)
}

fn is_supported(comparison: &Comparison<'_>, at: usize) -> bool {
    let (said, done) = (&comparison.said, &comparison.done);
    let mut rest = at + 1..said.clause(at).end;
    match said.at(at) {
        // What a static ability allows, a player may do. "May cause" allows nothing.
        M::May => {
            comparison.direct.has_choice || comparison.is_static() || *said.at(at + 1) == M::Unknown
        }
        M::If | M::Unless => is_condition_supported(comparison, at),
        M::Per if rest.any(|at| said.at(at).is_noun()) => {
            done.has(|meaning| matches!(meaning, M::Per | M::Every | M::When))
                || nouns::read(done).iter().any(|noun| noun.is_every)
        }
        _ => true,
    }
}

/// "If able" and "while this is in play" limit nothing. "If you have no other unit" does.
fn is_condition_supported(comparison: &Comparison<'_>, opening: usize) -> bool {
    let (said, done) = (&comparison.said, &comparison.done);
    let clause = opening..said.clause(opening).end;
    let has = |is_wanted: fn(&M) -> bool| clause.clone().any(|at| is_wanted(said.at(at)));
    let denies =
        |at: usize| said.at(at).is_denial() && !matches!(&*said.word(at).lower, "non" | "than");
    let is_about_cards =
        has(M::is_noun) && has(|meaning| matches!(meaning, M::Side(Side::You | Side::Enemy)));
    // "If you have no unit, nothing happens."
    let is_clarification = said.has_word(|word| word == "nothing");
    if !is_about_cards || is_clarification {
        return true;
    }
    let is_denied = clause.clone().any(denies);
    match done.has(|meaning| matches!(meaning, M::If | M::When)) {
        true => {
            let is_twofold =
                |meaning: &M| meaning.is_denial() || matches!(meaning, M::Otherwise | M::Bound(_));
            let denials = (0..said.terms.len()).filter(|&at| denies(at)).count();
            !is_denied || denials > 1 || done.has(is_twofold) || said.says(&M::Otherwise)
        }
        false => {
            !is_denied && !has(|meaning| matches!(meaning, M::Only | M::Comparative(_) | M::Other))
        }
    }
}
