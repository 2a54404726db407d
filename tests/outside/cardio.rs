//! Writes each recorded fight of Cardio as a test that makes the same moves.
//!
//! The records count slots from 0, and the language counts them from 1.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Case, quoted};

const LINES: [&str; 3] = ["prep line", "front line", "own line"];

/// A record shows the end of a round, but the next decision comes after the next arrivals.
const PAUSE_AFTER_EACH_ROUND: &str = "action go on in healing phase, passes";

/// There are none if any fight does not have the expected form.
pub fn cases(expected: &str) -> Vec<Case> {
    let read = || -> Option<Vec<Case>> {
        let fights: Vec<Value> = serde_json::from_str(expected).ok()?;
        fights.iter().map(case).collect()
    };
    read().unwrap_or_default()
}

fn case(fight: &Value) -> Option<Case> {
    let name = fight["id"].as_str()?;
    let rounds = fight["rounds"].as_array()?;
    let mut test = Test::default();
    test.start(&fight["start"])?;
    let mut before = &fight["start"];
    for (index, round) in rounds.iter().enumerate() {
        if index > 0 {
            test.choose("go on");
        }
        test.round(round, own_line(before)?)?;
        before = &round["after"];
    }
    test.end(&fight["end"])?;
    let encounter = block("encounter \"Recorded\"", &script(rounds)?);
    let test = block(&format!("test {}", quoted(name)), &test.lines);
    Some(Case {
        name: name.to_owned(),
        source: format!("{PAUSE_AFTER_EACH_ROUND}\n\n{encounter}\n{test}"),
    })
}

fn script(rounds: &[Value]) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    for (number, round) in (1..).zip(rounds) {
        for arrival in round["computer"].as_array()? {
            let (card, slot) = (quoted(arrival[0].as_str()?), slot(&arrival[1])?);
            lines.push(format!(
                "when round {number} begins: {card} arrives in slot {slot}"
            ));
        }
    }
    Some(lines)
}

/// The body of a `test` block.
#[derive(Default)]
struct Test {
    lines: Vec<String>,
}

impl Test {
    fn start(&mut self, start: &Value) -> Option<()> {
        self.given("script", "\"Recorded\"");
        self.given("phase", "arrivals");
        self.given("your spirits", &start["spirits"].to_string());
        let mut deck = names(&start["deck"])?;
        deck.reverse();
        if !deck.is_empty() {
            self.given("your deck", &listed(&deck));
        }
        for (line, cards) in LINES.iter().zip(start["grid"].as_array()?) {
            let entry = |card: &Value| card.as_str().map_or("nothing".into(), quoted);
            let entries: Vec<String> = cards.as_array()?.iter().map(entry).collect();
            self.given(line, &entries.join(", "));
        }
        self.lines.push("draw the opening hand".into());
        Some(())
    }

    fn round<'a>(&mut self, round: &'a Value, mut line: Line<'a>) -> Option<()> {
        match round["draw"].as_str() {
            Some("deck") => self.choose("draw from the deck"),
            Some("hamster") => self.choose("take a hamster"),
            Some(_) => return None,
            None => self.lines.push("expect you can fight".into()),
        }
        for play in round["plays"].as_array()? {
            self.play(&Play::read(play)?, &mut line);
        }
        let coins = round["coins"].as_array()?.iter().map(Value::as_bool);
        self.fight(&coins.collect::<Option<Vec<_>>>()?);
        self.after(&round["after"])
    }

    fn play<'a>(&mut self, play: &Play<'a>, line: &mut Line<'a>) {
        let moves = play.moves(line);
        if play.is_refused {
            let refusal = format!("expect you cannot {}", moves.join(" then "));
            return self.lines.push(refusal);
        }
        moves.iter().for_each(|made| self.choose(made));
        line.retain(|slot, _| !play.sacrifices.contains(slot));
        line.insert(play.slot, play.card);
    }

    fn fight(&mut self, coins: &[bool]) {
        for &is_lucky in coins {
            let roll = if is_lucky { 2 } else { 1 };
            self.lines.push(format!("chance rolls {roll} out of 2"));
        }
        self.choose("fight");
        for (side, luck) in [(true, "lucky"), (false, "unlucky")] {
            let tosses = format!("the number of times a creature was {luck} this turn");
            self.expect(&tosses, coins.iter().filter(|&&coin| coin == side).count());
        }
    }

    fn after(&mut self, after: &Value) -> Option<()> {
        for (line, cards) in LINES.iter().zip(after["grid"].as_array()?) {
            for (slot, card) in (1..).zip(cards.as_array()?) {
                let card = name_and_health(card)?;
                self.expect_slot(line, slot, card.map(|(name, _)| name));
                if let Some((_, health)) = card {
                    self.expect(&format!("health of card at slot {slot} of {line}"), health);
                }
            }
        }
        let waiting = after["waiting"].as_array()?;
        let queue = waiting.iter().map(|arrival| arrival[0].as_str());
        self.expect_cards("waiting", &queue.collect::<Option<Vec<_>>>()?);
        for (place, arrival) in (1..).zip(waiting) {
            let lane = format!("lane of card at place {place} of waiting");
            self.expect(&lane, slot(&arrival[1])?);
        }
        self.expect_cards("your hand", &names(&after["hand"])?);
        self.expect("count of your deck", &after["deck"]);
        self.expect("your hamsters", &after["hamsters"]);
        self.expect("your spirits", &after["spirits"]);
        self.expect("lead", &after["lead"]);
        Some(())
    }

    fn end(&mut self, end: &Value) -> Option<()> {
        self.lines.push(match end["winner"].as_str()? {
            "human" => "expect you have won".into(),
            "computer" => "expect enemy has won".into(),
            _ => return None,
        });
        let deadlocks = "the number of times the fight is deadlocked this game";
        self.expect(deadlocks, u8::from(end["deadlock"].as_bool()?));
        self.expect("your gems", &end["gems"]);
        self.expect("your lives", &end["lives"]);
        let used = names(&end["used"])?;
        self.expect("count of your used", used.len());
        for copies in used.chunk_by(|one, other| one == other) {
            let count = format!("number of {} in your used", quoted(copies[0]));
            self.expect(&count, copies.len());
        }
        Some(())
    }

    fn given(&mut self, what: &str, value: &str) {
        self.lines.push(format!("given {what}: {value}"));
    }

    fn choose(&mut self, made: &str) {
        self.lines.push(format!("you choose {made}"));
    }

    fn expect(&mut self, what: &str, value: impl std::fmt::Display) {
        self.lines.push(format!("expect {what} is {value}"));
    }

    fn expect_cards(&mut self, zone: &str, cards: &[&str]) {
        match cards {
            [] => self.expect(zone, "empty"),
            _ => self.expect(zone, listed(cards)),
        }
    }

    fn expect_slot(&mut self, line: &str, slot: i64, card: Option<&str>) {
        let occupant = format!("card at slot {slot} of {line}");
        match card {
            Some(name) => self.expect(&format!("design of {occupant}"), quoted(name)),
            None => self.expect(&occupant, "nothing"),
        }
    }
}

struct Play<'a> {
    card: &'a str,
    slot: i64,
    sacrifices: Vec<i64>,
    is_refused: bool,
}

impl<'a> Play<'a> {
    fn read(play: &'a Value) -> Option<Self> {
        let sacrifices = play[2].as_array()?.iter().map(slot);
        Some(Self {
            card: play[0].as_str()?,
            slot: slot(&play[1])?,
            sacrifices: sacrifices.collect::<Option<_>>()?,
            is_refused: play[3] == "refused",
        })
    }

    /// One for each decision: the card, its sacrifices, and its slot.
    fn moves(&self, line: &Line<'_>) -> Vec<String> {
        let sacrifice = |slot| {
            // A move needs a name even for a slot that holds nothing, and there any will do.
            let name = line.get(slot).unwrap_or(&self.card);
            format!("{} at slot {slot}", quoted(name))
        };
        let mut moves = vec![format!("play {}", quoted(self.card))];
        moves.extend(self.sacrifices.iter().map(sacrifice));
        moves.push(quoted(&format!("Slot {}", self.slot)));
        moves
    }
}

/// The names of the human's creatures, by slot.
type Line<'a> = BTreeMap<i64, &'a str>;

fn own_line(state: &Value) -> Option<Line<'_>> {
    let slots = (1..).zip(state["grid"][2].as_array()?);
    let names = slots.filter_map(|(slot, card)| Some((slot, card.as_str()?.split(':').next()?)));
    Some(names.collect())
}

fn slot(recorded: &Value) -> Option<i64> {
    Some(recorded.as_i64()? + 1)
}

fn names(list: &Value) -> Option<Vec<&str>> {
    list.as_array()?.iter().map(Value::as_str).collect()
}

/// Reads `"Koala:2"`, or null for an empty slot.
fn name_and_health(card: &Value) -> Option<Option<(&str, &str)>> {
    match card {
        Value::Null => Some(None),
        _ => card.as_str()?.rsplit_once(':').map(Some),
    }
}

fn listed(names: &[&str]) -> String {
    let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
    names.join(", ")
}

fn block(heading: &str, lines: &[String]) -> String {
    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("{heading} {{\n{body}}}\n")
}
