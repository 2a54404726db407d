//! Which cards are meant: tags, name matches, cards by name, and keywords.

use super::comparison::{Aspect, Comparison, Difference, term};
use super::meaning::{Label, Meaning as M, Side};
use super::reading::Reading;
use crate::TokenKind;

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said, &comparison.done);
    let is_label = |meaning: &M| matches!(meaning, M::Label(_) | M::Card(_) | M::Keyword(_));
    let mut differences = Vec::new();
    for (at, meaning) in said.meanings().filter(|(_, meaning)| is_label(meaning)) {
        let same: Vec<usize> = places(done, meaning).collect();
        match same.first() {
            _ if said.is_aside(at) => {}
            None if is_claim(comparison, at) => differences.push(Aspect::Cards.added(term(at))),
            Some(&first) if is_wrongly_denied(comparison, at, &same) => {
                differences.push(Aspect::Cards.contradicted(with_denial(said, at), term(first)));
            }
            _ => {}
        }
    }
    for (at, meaning) in done.meanings().filter(|(_, meaning)| is_label(meaning)) {
        let same: Vec<usize> = places(said, meaning).collect();
        match same.first() {
            None if !is_spelt_out(comparison, meaning) => {
                differences.push(Aspect::Cards.omitted(term(at)));
            }
            _ if lacks_own_keyword(comparison, at) => {
                differences.push(Aspect::Cards.omitted(term(at)));
            }
            Some(&first) if denial(done, at).is_some() && !has_denial(comparison, &same) => {
                differences.push(Aspect::Cards.contradicted(term(first), with_denial(done, at)));
            }
            _ => {}
        }
    }
    differences.extend(weakened_condition(comparison));
    differences.extend(misread_keyword(comparison));
    differences
}

fn places<'a>(reading: &'a Reading<'_>, wanted: &'a M) -> impl Iterator<Item = usize> {
    let same = reading
        .meanings()
        .filter(move |(_, meaning)| *meaning == wanted);
    same.map(|(at, _)| at)
}

/// A tag may be an everyday word too, and a card may speak of its own tags.
fn is_claim(comparison: &Comparison<'_>, at: usize) -> bool {
    let said = &comparison.said;
    let word = said.word(at);
    match said.at(at) {
        M::Label(Label::Tag(tag)) => {
            let is_marked = word.kind == TokenKind::Icon || word.text.starts_with(tag.as_str());
            (is_marked || said.at(at + 1).is_noun()) && *said.before(at) != M::This
        }
        _ => true,
    }
}

fn is_wrongly_denied(comparison: &Comparison<'_>, at: usize, same: &[usize]) -> bool {
    let (said, done) = (&comparison.said, &comparison.done);
    let Some(denial_at) = denial(said, at) else {
        return false;
    };
    // "No RED unit attacks" is a way to say that RED units do not.
    let is_prohibition = said.before(denial_at).ends_clause() && done.has(M::is_denial);
    // "If you have no Fox, this does nothing."
    let is_doubled = said
        .sentence(at)
        .filter(|&at| said.at(at).is_denial())
        .count()
        > 1;
    // "If there is no Fox" for "If you cannot".
    let is_failure = done
        .meanings()
        .any(|(at, meaning)| *meaning == M::Not && done.at(at + 1).ends_clause());
    // "Turn a unit that is not RED into a RED one", where the card only says that it becomes so.
    let is_needless = done.says(&M::Become) && places(said, said.at(at)).count() > 1;
    !(is_prohibition || is_doubled || is_failure || is_needless)
        && same.iter().all(|&at| denial(done, at).is_none())
}

/// The denial may stand apart from its word: "that isn't one already", "Otherwise, …".
fn has_denial(comparison: &Comparison<'_>, same: &[usize]) -> bool {
    let said = &comparison.said;
    let denied_words: Vec<usize> = (0..said.terms.len())
        .filter(|&at| matches!(said.at(at), M::Label(_) | M::Card(_)))
        .filter_map(|at| denial(said, at))
        .collect();
    let is_free_denial = |(at, meaning): (usize, &M)| {
        (meaning.is_denial() || matches!(meaning, M::Otherwise | M::Until))
            && !denied_words.contains(&at)
    };
    // A card that makes a unit RED may leave unsaid that it passes over those that are.
    let is_plain_to_see = comparison.done.says(&M::Become)
        && places(&comparison.done, said.at(same[0])).count() > 1
        && same.len() == 1;
    is_plain_to_see
        || same.iter().any(|&at| denial(said, at).is_some())
        || said.meanings().any(is_free_denial)
}

/// The term that denies a word: "non-RED", "is not a RED unit", "unless you have a RED unit".
pub(super) fn denial(reading: &Reading<'_>, at: usize) -> Option<usize> {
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

fn with_denial(reading: &Reading<'_>, at: usize) -> std::ops::Range<usize> {
    denial(reading, at).unwrap_or(at)..at + 1
}

/// A keyword may be told in words like those of its reminder.
fn is_spelt_out(comparison: &Comparison<'_>, meaning: &M) -> bool {
    let is_fact = |meaning: &&&M| {
        matches!(
            meaning,
            M::Side(_) | M::Deed(_) | M::Attribute(_) | M::Loss(_)
        )
    };
    let mut facts = comparison.reminders.iter().filter(is_fact).peekable();
    matches!(meaning, M::Keyword(_))
        && facts.peek().is_some()
        && facts.all(|fact| {
            places(&comparison.said, fact).count() > places(&comparison.done, fact).count()
        })
}

/// The card has a keyword and gives it to others, and the text tells only of those.
fn lacks_own_keyword(comparison: &Comparison<'_>, at: usize) -> bool {
    let (said, done) = (&comparison.said, &comparison.done);
    let keyword = done.at(at);
    matches!(keyword, M::Keyword(_))
        && done.clause(at).len() == 1
        && places(done, keyword).count() > 1
        && places(said, keyword).count() < 2
        && !said.has(|meaning| matches!(meaning, M::This | M::It))
        && !places(said, keyword).any(|at| said.before(at).ends_clause())
}

/// "immune to your cards", where the reminder speaks of the enemy's.
fn misread_keyword(comparison: &Comparison<'_>) -> Option<Difference> {
    let said = &comparison.said;
    let has_side = comparison
        .reminders
        .iter()
        .any(|meaning| matches!(meaning, M::Side(_)));
    let at = (0..said.terms.len()).find(|&at| {
        let side = said.at(at + 2);
        matches!(
            (said.at(at), said.at(at + 1), side),
            (M::Keyword(_), M::To | M::By | M::From, M::Side(_))
        ) && !comparison.reminders.contains(&side)
    })?;
    has_side.then(|| Aspect::Side.added(at..at + 3))
}

/// "a Fox or an Owl" for "a Fox and an Owl".
fn weakened_condition(comparison: &Comparison<'_>) -> Option<Difference> {
    let joint = |reading: &Reading<'_>, word: &str| {
        (0..reading.terms.len()).find(|&at| {
            let next = reading.on_from(at, |meaning| *meaning == M::Indefinite);
            reading.word(at).lower == word && matches!(reading.at(next), M::Card(_))
        })
    };
    let (said, done) = (&comparison.said, &comparison.done);
    let (or, and) = (joint(said, "or")?, joint(done, "and")?);
    (joint(done, "or").is_none() && !said.has(M::is_denial))
        .then(|| Aspect::Condition.contradicted(or..or + 2, and..and + 2))
}
