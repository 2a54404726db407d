//! Numbers, with their sign and what they measure.

use evc_bytecode::Holder;
use evc_text::gist::{Amount, Bound, Direction, Meaning as M, Movement, Unit};
use evc_text::skim::Said;
use evc_text::summary::Done;

use super::comparison::{Aspect, Comparison, Difference, claims, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said.amounts, &comparison.done.amounts);
    let added = claims(said).filter(|amount| {
        !amount.is_loose
            && !done.iter().any(|one| agrees(comparison, amount, one))
            && !is_known_otherwise(comparison, amount)
            && !done.iter().any(|one| {
                one.value == amount.value
                    && amount.unit == Unit::Cards
                    && one.unit != Unit::Cards
                    && is_told_without_number(comparison, one)
            })
    });
    let omitted = due(done).filter(|one| {
        is_required(comparison, one)
            && !said.iter().any(|amount| agrees(comparison, amount, one))
            && !is_told_without_number(comparison, one)
    });
    let added = added.map(|amount| addition(comparison, amount));
    added
        .chain(omitted.map(|amount| Aspect::Amount.omitted(amount)))
        .collect()
}

/// If only the player is wrong, it takes the whole clauses to show that.
fn addition(comparison: &Comparison<'_>, said: &Said<Amount>) -> Difference {
    let anyones = Amount {
        side: None,
        ..said.what.clone()
    };
    let mut done = comparison.done.amounts.iter();
    let Some(mut done) = done.find(|it| agrees(comparison, &anyones, it)).cloned() else {
        return Aspect::Amount.added(&said.at.terms);
    };
    done.at.words = done.at.clause.to_string();
    Aspect::Side.contradicted(&comparison.text.clause(said.at.head), &done)
}

/// Whether the text has a number with a unit.
pub(super) fn has_measure(comparison: &Comparison<'_>) -> bool {
    claims(&comparison.said.amounts).any(|amount| !amount.is_loose && amount.unit != Unit::Unknown)
}

fn is_required(comparison: &Comparison<'_>, amount: &Amount) -> bool {
    let text = &comparison.text;
    match amount.value {
        Some(_) => !amount.is_loose,
        // "deals 0" for "deals no damage".
        None if amount.is_nil => {
            !text.says(&M::Number(0)) && !text.has_word(|word| word == "nothing")
        }
        None => !text.says(&M::Stats),
    }
}

fn agrees(comparison: &Comparison<'_>, said: &Amount, done: &Amount) -> bool {
    let all = &comparison.done.amounts;
    let has_same_unit = match (said.unit, done.unit) {
        (Unit::Place, other) | (other, Unit::Place) => other == Unit::Place,
        (Unit::Unknown, _) | (_, Unit::Unknown) => said.value.is_some() && done.value.is_some(),
        (one, other) => one == other,
    };
    let is_transfer = || {
        let is_twin = |other: &Amount| (other.value, other.unit) == (done.value, done.unit);
        (all.iter()).any(|other| is_twin(other) && other.movement == Movement::Moves(Direction::Up))
    };
    let has_same_movement = match (said.movement, done.movement) {
        (Movement::Moves(one), Movement::Moves(other)) => one == other,
        (Movement::Denied, _) => done.value.is_none(),
        (Movement::Given, Movement::Moves(Direction::Down)) => is_transfer(),
        (Movement::Moves(Direction::Down), Movement::Given)
        | (Movement::Set, Movement::Moves(_))
        | (Movement::Moves(_), Movement::Set) => false,
        _ => true,
    };
    let is_a_players = matches!(done.unit, Unit::Attribute(id)
        if comparison.model.attribute(id).holder == Holder::Player);
    let has_same_side = match (said.side, done.side) {
        (Some(said), Some(done)) if is_a_players => said == done,
        _ => true,
    };
    has_same_unit && has_same_movement && has_same_side && has_same_value(said, done, all)
}

fn has_same_value(said: &Amount, done: &Amount, all: &[Done<Amount>]) -> bool {
    let (value, wanted) = match (said.value, done.value) {
        (Some(value), Some(wanted)) => (value, wanted),
        // "It gains Health for each…" needs no 1.
        (None, Some(wanted)) => return wanted == 1,
        // "1 Gold for each Level" is "Gold equal to its Level".
        (Some(value), None) => {
            return all.iter().any(|other| other.value == Some(value)) || value == 1;
        }
        (None, None) => return true,
    };
    let has = |value, bound| {
        (all.iter())
            .any(|other| (other.value, other.unit, other.bound) == (Some(value), done.unit, bound))
    };
    let one_less = value.saturating_sub(1);
    let is_count = matches!(done.unit, Unit::Cards | Unit::Unknown);
    match (said.bound, done.bound) {
        // "2, or else less than 2" is "2 or less".
        (Some(Bound::AtMost), _) if has(value, None) && has(one_less, Some(Bound::AtMost)) => {
            wanted == value || wanted == one_less
        }
        _ if value != wanted => false,
        (Some(Bound::AtLeast), Some(Bound::AtMost | Bound::Exactly))
        | (Some(Bound::AtMost | Bound::Exactly), Some(Bound::AtLeast)) => false,
        (Some(Bound::AtLeast), None) => is_count,
        (Some(Bound::AtMost), None) | (None | Some(Bound::Exactly), Some(Bound::AtMost)) => {
            is_count || value == 1 || said.unit == Unit::Unknown
        }
        (None, Some(Bound::AtLeast)) => is_count,
        _ => true,
    }
}

/// The number is printed on a card, or the rules have it.
fn is_known_otherwise(comparison: &Comparison<'_>, amount: &Said<Amount>) -> bool {
    let Some(value) = amount.value else {
        return true;
    };
    match amount.unit {
        Unit::Attribute(attribute) if matches!(amount.movement, Movement::Moves(_)) => {
            comparison.reach.steps.contains(&(attribute, value))
                && !comparison.direct.changed.contains(&attribute)
        }
        Unit::Attribute(attribute) => {
            let said = &comparison.text;
            let prints_it = |at: usize| match said.at(at) {
                M::This => comparison.card.printed(attribute) == Some(value),
                M::Card(id) => (comparison.printed_by)(*id, attribute) == Some(value),
                _ => false,
            };
            let mut thresholds =
                (comparison.reach.thresholds.iter()).chain(&comparison.consequences.thresholds);
            said.clause(amount.at.head).any(prints_it)
                || (thresholds.any(|threshold| *threshold == (attribute, value))
                    && !comparison.direct.thresholds.contains(&(attribute, value)))
        }
        Unit::Cards | Unit::Unknown => {
            // "destroy all three"
            let mut named = comparison.direct.cards.clone();
            named.sort_unstable();
            named.dedup();
            // "if you have two" before "the second strongest", or "the other".
            let needs_two = comparison
                .done
                .has(|meaning| matches!(meaning, M::Other | M::Ordinal(2)));
            let said = &comparison.text;
            let mut before = said.clause(amount.at.head).start..amount.at.head;
            let is_in_condition = before.any(|at| matches!(said.at(at), M::If | M::Unless));
            let is_threshold = |&(_, threshold): &(_, i64)| threshold == value;
            named.len() as i64 == value
                || (value == 2 && needs_two && is_in_condition)
                || (amount.unit == Unit::Unknown
                    && comparison.consequences.thresholds.iter().any(is_threshold))
                || (amount.unit == Unit::Unknown
                    && *comparison.text.before(amount.at.head) == M::Every)
        }
        _ => false,
    }
}

fn is_told_without_number(comparison: &Comparison<'_>, done: &Amount) -> bool {
    let said = &comparison.said.amounts;
    let text = &comparison.text;
    let lacks_number = !said
        .iter()
        .any(|amount| !amount.is_loose && amount.unit == done.unit);
    match (done.value, done.unit, done.bound) {
        // "or a cheaper one"
        (_, Unit::Attribute(_), Some(Bound::AtMost)) => {
            let is_lower = |at: usize| match text.at(at) {
                M::Comparative(Direction::Down) | M::Change(Direction::Down) => true,
                M::Bound(Bound::Below) => !matches!(text.at(at + 1), M::Number(_)),
                _ => false,
            };
            let one_more = done.value.map(|value| value.saturating_add(1));
            let is_fallback = |amount: &Said<Amount>| amount.value == one_more;
            said.iter().any(is_fallback) && (0..text.terms.len()).any(is_lower)
        }
        (Some(1), Unit::Cards, _) => lacks_number && text.says(&M::Only),
        (Some(1), Unit::Unknown, _) => {
            text.has(|meaning| matches!(meaning, M::Additional | M::Other | M::Comparative(_)))
        }
        // "room for one more card in your hand" for "hand limit".
        (_, Unit::Attribute(id), None) => {
            let words = &comparison.model.attribute(id).name.words;
            let is_part = |meaning: &M| match meaning {
                M::Zone(zone) => words.contains(&comparison.model.zones[zone.index()].name.text),
                _ => false,
            };
            text.has(is_part) && said.iter().any(|amount| amount.value == done.value)
        }
        _ => false,
    }
}
