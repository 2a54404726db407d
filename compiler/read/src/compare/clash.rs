//! Finds what a text gets plainly wrong, where only a part of it is known to mean anything.
//!
//! What either side has alone counts for nothing, since the other may have it in other words.

use evc_model::behaviour::{Behaviour, Sort};
use evc_model::with_room;

/// Two parts that stand in the same place, and cannot both be right.
pub type Clash<'a> = (&'a Behaviour, &'a Behaviour);

/// A step, a keyword or an event of the text that clashes with each of its like on the card.
pub fn first<'a>(said: &'a Behaviour, done: &'a Behaviour) -> Option<Clash<'a>> {
    let real = facts(done);
    facts(said).into_iter().find_map(|own| {
        let alike = real
            .iter()
            .filter(|it| is_namesake(own, it) || (is_a_bound(own) && is_a_bound(it)));
        let clashes: Option<Vec<Clash<'_>>> = alike.map(|other| between(own, other)).collect();
        clashes?.first().copied()
    })
}

fn is_namesake(one: &Behaviour, other: &Behaviour) -> bool {
    (one.sort, &one.word) == (other.sort, &other.word)
}

fn is_a_bound(part: &Behaviour) -> bool {
    part.sort == Sort::Formula && matches!(&*part.word, "AtLeast" | "AtMost")
}

fn facts(whole: &Behaviour) -> Vec<&Behaviour> {
    let (mut pending, mut facts) = (vec![whole], Vec::new());
    while let Some(part) = pending.pop() {
        let is_whole = matches!(
            part.sort,
            Sort::Keyword | Sort::Event | Sort::Static | Sort::Target | Sort::Verb | Sort::Change
        );
        if is_whole || is_a_bound(part) || part.word == "repeat" {
            facts.push(part);
        }
        pending.extend(part.parts.iter().rev());
    }
    facts
}

fn between<'a>(said: &'a Behaviour, done: &'a Behaviour) -> Option<Clash<'a>> {
    let is_a_side = |part: &Behaviour| matches!(&*part.word, "you" | "enemy");
    with_room(|| match (said.sort, done.sort) {
        _ if said == done => None,
        (Sort::Set, Sort::Set) => between_sets(&said.parts, &done.parts),
        // The words that were passed over may say for each of what.
        (Sort::Number, Sort::Formula) if done.word == "Multiply" => {
            between(said, done.parts.iter().find(|it| it.sort == Sort::Number)?)
        }
        (one, other) if one != other => None,
        // Two at once may be one, twice.
        (Sort::Pick, _) => None,
        _ if is_a_bound(said) && is_a_bound(done) && said.word != done.word => {
            // The very opposite may be asked, with the branches the other way round.
            (said.parts == done.parts).then_some((said, done))
        }
        _ if said.word == done.word => {
            let mut pairs = said.parts.iter().zip(&done.parts);
            pairs.find_map(|(one, other)| between(one, other))
        }
        // The other names may stand in the words that were passed over.
        (Sort::Quality, _) if done.word.split(", ").any(|name| name == said.word) => None,
        (Sort::Kinds, _) if done.word.is_empty() => None,
        (Sort::Number | Sort::Kinds | Sort::Quality | Sort::Edit, _) => Some((said, done)),
        (Sort::Reference, _) if is_a_side(said) && is_a_side(done) => Some((said, done)),
        (Sort::Formula, _) if said.parts.is_empty() && done.parts.is_empty() => Some((said, done)),
        _ => None,
    })
}

/// A part goes with the one of its name, or else with the only one of its sort that is left over.
fn between_sets<'a>(said: &'a [Behaviour], done: &'a [Behaviour]) -> Option<Clash<'a>> {
    let left_over = |other: &&Behaviour| !said.iter().any(|own| is_namesake(own, other));
    said.iter()
        .filter(|own| !done.contains(own))
        .find_map(|own| {
            let others = Vec::from_iter(
                done.iter()
                    .filter(left_over)
                    .filter(|it| it.sort == own.sort),
            );
            let only = others.first().copied().filter(|_| others.len() == 1);
            between(
                own,
                done.iter().find(|other| is_namesake(own, other)).or(only)?,
            )
        })
}
