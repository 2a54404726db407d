//! Writes a playtest as the body of a `test` block: the position, the moves, and what they changed.

use evc_assist::quoted;
use evc_bytecode::Label;
use evc_terms::inflection;
use evc_vm::stage::Verdict;
use evc_vm::{CardView, Move, Rules, Side, View};
use serde_json::Value;

use super::run::Answer;
use super::start::{owners, side_of};
use super::{Owner, Placed, Run, Start};

const SEATS: [&str; 4] = ["you", "enemy", "third player", "fourth player"];
/// A longer zone is expected by its size, which says more to a reader than its list.
const LONGEST_LIST: usize = 8;

impl Run {
    /// The lines of a test that goes as far as this stage.
    pub fn test_lines(&self, stage: usize) -> Option<Vec<String>> {
        let rules = &self.linked.rules;
        let stages = self.stages.get(..=stage)?;
        let (first, last) = (stages.first()?, stages.last()?);
        let mut lines = given(&self.start.known_to(rules), rules);
        let moves = stages.iter().filter_map(|stage| stage.made.as_ref());
        lines.extend(moves.map(chosen));
        let changes = expected(rules, &first.view, &last.view);
        match last.results.as_ref().filter(|_| stage > 0) {
            Some(results) => lines.extend(verdict(&results.verdict)),
            None if changes.is_empty() => lines.push("expect the game goes on".into()),
            None => {}
        }
        lines.extend(changes);
        Some(lines)
    }
}

fn who(seat: usize) -> &'static str {
    SEATS[seat.min(SEATS.len() - 1)]
}

/// "your hand"
fn owned(owner: Owner, name: &str) -> String {
    match owner {
        None => name.to_owned(),
        Some(0) => format!("your {name}"),
        Some(1) => format!("enemy {name}"),
        Some(seat) => format!("the {}'s {name}", who(seat)),
    }
}

fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(if *flag { "yes" } else { "no" }.to_owned()),
        Value::String(word) => Some(word.clone()),
        _ => None,
    }
}

/// `"Owl", 2 "Bat"`
fn counted_list(entries: Vec<String>) -> String {
    let runs = entries
        .chunk_by(|one, other| one == other)
        .map(|run| match run.len() {
            1 => run[0].clone(),
            count => format!("{count} {}", run[0]),
        });
    runs.collect::<Vec<_>>().join(", ")
}

fn given(start: &Start, rules: &Rules) -> Vec<String> {
    let mut lines = Vec::new();
    if start.seats(rules) > *rules.seats().start() {
        lines.push(format!("given players: {}", start.seats(rules)));
    }
    if start.active > 0 {
        lines.push(format!("given active player: {}", who(start.active)));
    }
    for ((owner, name), value) in &start.values {
        lines.extend(literal(value).map(|value| format!("given {}: {value}", owned(*owner, name))));
    }
    for (pile, cards) in &start.piles {
        let entries = cards
            .iter()
            .map(|slot| slot.as_ref().map_or("nothing".into(), entry));
        let zone = owned(pile.owner, &pile.zone);
        lines.push(format!("given {zone}: {}", counted_list(entries.collect())));
    }
    lines
}

fn entry(placed: &Placed) -> String {
    let values = placed
        .values
        .iter()
        .filter_map(|(name, value)| match value {
            Value::Bool(true) => Some(name.clone()),
            _ => Some(format!("{name} {}", literal(value)?)),
        });
    match values.collect::<Vec<_>>().join(" and ") {
        none if none.is_empty() => quoted(&placed.card),
        values => format!("{} with {values}", quoted(&placed.card)),
    }
}

fn verdict(verdict: &Verdict) -> Vec<String> {
    let has_won = |&seat: &usize| match seat {
        0 => "expect you have won".to_owned(),
        _ => format!("expect {} has won", who(seat)),
    };
    match verdict {
        Verdict::Won(seats) | Verdict::Shared(seats) => seats.iter().map(has_won).collect(),
        Verdict::Drawn => vec!["expect the game is drawn".into()],
        Verdict::Lost => vec!["expect everybody has lost".into()],
        Verdict::Faulty(_) => Vec::new(),
    }
}

fn chosen(answer: &Answer) -> String {
    let chooser = match answer.seat {
        0 => "you choose".to_owned(),
        seat => format!("{} chooses", who(seat)),
    };
    let moves = Vec::from_iter(answer.moves.iter().map(move_words)).join(", ");
    match answer.moves.len() {
        0 => format!("{chooser} {}", Label::DONE),
        1 if answer.is_several => format!("{chooser} only {moves}"),
        _ => format!("{chooser} {moves}"),
    }
}

fn move_words(made: &Move) -> String {
    let mut words = Vec::new();
    let subject = match (&made.card, &made.value, made.player) {
        (Some(name), ..) | (_, Some(Value::String(name)), _) => Some(quoted(name)),
        (_, Some(value), _) => literal(value),
        (.., Some(seat)) if made.zone.is_none() => Some(who(seat).to_owned()),
        _ => None,
    };
    // A test would read some words as a seat, or as the start of the next move.
    let is_taken = |word: &str| matches!(word, "you" | "enemy" | "player" | "then");
    let is_plain = made.action.chars().all(|c| c.is_lowercase() || c == ' ')
        && !made.action.split(' ').any(is_taken);
    match &subject {
        Some(_) if made.action == "choose" || !is_plain && made.action.contains(' ') => {}
        Some(_) if is_plain => words.push(format!("to {}", made.action)),
        None if !is_plain => words.push(quoted(&made.action)),
        _ => words.push(made.action.clone()),
    }
    words.extend(subject);
    words.extend(
        made.zone
            .as_ref()
            .map(|zone| format!("in {}", owned(made.player, zone))),
    );
    words.extend(match made.slot {
        Some(slot) => Some(format!("at slot {slot}")),
        None => made.index.map(|index| format!("at place {}", index + 1)),
    });
    words.join(" ")
}

fn expected(rules: &Rules, before: &View, after: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for owner in owners(after) {
        let (before, after) = (side_of(before, owner), side_of(after, owner));
        for (name, value) in after
            .attributes
            .iter()
            .filter(|(_, value)| value.is_number())
        {
            if before.attributes.get(name) != Some(value) {
                lines.push(format!("expect {} is {value}", owned(owner, name)));
            }
        }
        lines.extend(changed_zones(owner, before, after));
        lines.extend(changed_cards(rules, owner, after));
    }
    lines
}

fn changed_zones(owner: Owner, before: &Side, after: &Side) -> Vec<String> {
    let names = |cards: &[CardView]| -> Vec<String> {
        cards
            .iter()
            .flat_map(|view| &view.card)
            .map(|name| quoted(name))
            .collect()
    };
    let mut lines = Vec::new();
    for ((zone, cards), old) in after.zones.iter().zip(before.zones.values()) {
        let verb = inflection::agreeing("is", inflection::is_plural(zone));
        let zone = owned(owner, zone);
        lines.push(match names(cards) {
            same if same == names(old) => continue,
            none if none.is_empty() => format!("expect {zone} {verb} empty"),
            many if many.len() > LONGEST_LIST => {
                format!("expect count of {zone} is {}", many.len())
            }
            few => format!("expect {zone} {verb} {}", counted_list(few)),
        });
    }
    lines
}

/// The numbers that are not as printed, of the cards in play that their name is enough to find.
fn changed_cards(rules: &Rules, owner: Owner, side: &Side) -> Vec<String> {
    let zones = rules.zones().iter().filter(|zone| zone.in_play);
    let mut lines = Vec::new();
    for (zone, cards) in zones.filter_map(|zone| side.zones.get_key_value(&zone.name)) {
        let is_alone = |view: &&CardView| cards.iter().filter(|c| c.card == view.card).count() == 1;
        for view in cards.iter().filter(is_alone) {
            let Some(card) = view.card.as_ref().and_then(|name| rules.find_card(name)) else {
                continue;
            };
            for (name, printed) in card.attributes() {
                let now = view.attributes.get(&name).filter(|now| now.is_number());
                if let Some(now) = now.filter(|now| **now != printed) {
                    let (card, zone) = (quoted(card.name()), owned(owner, zone));
                    lines.push(format!("expect {name} of {card} in {zone} is {now}"));
                }
            }
        }
    }
    lines
}
