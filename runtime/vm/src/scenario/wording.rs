//! The options of a decision, in the words by which a test would take them.

use serde_json::Value;

use crate::game::quoted_list;
use crate::{Decision, Move};

const SEATS: [&str; 4] = ["you", "enemy", "third player", "fourth player"];

pub(super) fn options(decision: Decision<'_>) -> String {
    let mut moves = Vec::from_iter(decision.options().into_iter().map(|it| it.as_move));
    // Copies in a hand are one option to a test.
    moves.dedup_by(|one, other| {
        one.card.is_some() && is_alike(one, other) && one.zone.is_none() && other.zone.is_none()
    });
    quoted_list(moves.len(), |option| {
        let made = &moves[option];
        let has_twin = moves.iter().filter(|other| is_alike(made, other)).count() > 1;
        let is_placed = made.index.is_some() && (made.card.is_none() || has_twin);
        let parts = [
            action(made, decision.phase().is_some()),
            subject(made),
            zone(made).filter(|_| is_placed),
            place(made).filter(|_| is_placed),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    })
}

fn is_alike(one: &Move, other: &Move) -> bool {
    (&one.action, &one.card) == (&other.action, &other.card)
}

fn action(made: &Move, is_of_phase: bool) -> Option<String> {
    match made.action.as_str() {
        action if is_of_phase => Some(format!("to {action}")),
        "choose" => None,
        action if action.starts_with(char::is_lowercase) || subject(made).is_some() => {
            Some(action.to_owned())
        }
        option => Some(format!("\"{option}\"")),
    }
}

fn subject(made: &Move) -> Option<String> {
    match (&made.card, &made.value) {
        (Some(card), _) => Some(format!("\"{card}\"")),
        (_, Some(Value::String(member))) => Some(member.clone()),
        (_, Some(Value::Array(tags))) if let [Value::String(tag)] = &tags[..] => Some(tag.clone()),
        (_, Some(number)) => Some(number.to_string()),
        _ => made.player.filter(|_| made.zone.is_none()).map(seat),
    }
}

fn zone(made: &Move) -> Option<String> {
    let owner = match made.player {
        None => "the".to_owned(),
        Some(0) => "your".to_owned(),
        Some(1) => seat(1),
        Some(other) => format!("{}'s", seat(other)),
    };
    Some(format!("in {owner} {}", made.zone.as_ref()?))
}

fn place(made: &Move) -> Option<String> {
    let slot = made.slot.map(|slot| format!("at slot {slot}"));
    slot.or(made.index.map(|index| format!("at place {}", index + 1)))
}

fn seat(seat: usize) -> String {
    (SEATS.get(seat)).map_or_else(|| format!("player {}", seat + 1), |&words| words.to_owned())
}
