//! The small words that limit a step: "if", "may", "instead", "not", "for each".

use evc_text::gist::{Bound, Limit, Meaning as M, Side};
use evc_text::skim::{Reading, term};

use super::comparison::{Aspect, Comparison, Difference, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let text = &comparison.text;
    let added =
        (text.meanings()).filter(|&(at, _)| !text.is_aside(at) && !is_supported(comparison, at));
    let added = added.map(|(at, meaning)| match meaning {
        M::May => Aspect::Condition.added(&term(at)),
        _ => Aspect::Condition.added(&(at..text.clause(at).end)),
    });
    let omitted = due(&comparison.done.limits).filter(|it| !it.is_aside && !is_told(text, it.what));
    let omitted = omitted.map(|limit| Aspect::Condition.omitted(limit));
    added.chain(omitted).chain(weakened(comparison)).collect()
}

fn is_told(said: &Reading<'_>, limit: Limit) -> bool {
    match limit {
        Limit::If => has_condition(said),
        Limit::May => {
            said.has(|meaning| matches!(meaning, M::May | M::Bound(Bound::AtMost)))
                || said.has_word(|word| word == "can")
        }
        Limit::Instead => has_replacement(said),
        Limit::NoOther => {
            said.has(M::is_denial)
                || said.has(|meaning| matches!(meaning, M::Only | M::Otherwise | M::Number(0 | 1)))
        }
        Limit::Prohibition => said.has(M::is_denial) || said.says(&M::Number(0)),
        Limit::Other => said.has(|meaning| {
            matches!(
                meaning,
                M::Other | M::Only | M::Not | M::Number(_) | M::Ordinal(2)
            )
        }),
        Limit::Per => has_formula(said),
        Limit::Failure | Limit::AllNamed | Limit::AnyNamed => true,
    }
}

/// "a Fox or an Owl" for "a Fox and an Owl".
fn weakened(comparison: &Comparison<'_>) -> Option<Difference> {
    let (said, done) = (&comparison.said, &comparison.done);
    let (or, and) = (said.limit(Limit::AnyNamed)?, done.limit(Limit::AllNamed)?);
    (done.limit(Limit::AnyNamed).is_none() && !said.has(M::is_denial))
        .then(|| Aspect::Condition.contradicted(&or.at.terms, and))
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

fn has_formula(reading: &Reading<'_>) -> bool {
    let is_formula = |word: &str| {
        word.starts_with("squar")
            || matches!(word, "time" | "times" | "amount" | "replace" | "total")
    };
    reading.has(|meaning| matches!(meaning, M::Per | M::Every | M::Factor(_)))
        || reading.has_word(is_formula)
}

fn is_supported(comparison: &Comparison<'_>, at: usize) -> bool {
    let (said, done) = (&comparison.text, &comparison.done);
    let mut rest = at + 1..said.clause(at).end;
    match said.at(at) {
        // What a static ability allows, a player may do. "May cause" allows nothing.
        M::May => {
            comparison.direct.has_choice || comparison.is_static() || *said.at(at + 1) == M::Unknown
        }
        M::If | M::Unless => is_condition_supported(comparison, at),
        M::Per if rest.any(|at| said.at(at).is_noun()) => {
            done.has(|meaning| matches!(meaning, M::Per | M::Every | M::When))
                || done.targets.iter().any(|noun| noun.is_every)
        }
        _ => true,
    }
}

/// "If able" and "while this is in play" limit nothing. "If you have no other unit" does.
fn is_condition_supported(comparison: &Comparison<'_>, opening: usize) -> bool {
    let (said, done) = (&comparison.text, &comparison.done);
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
