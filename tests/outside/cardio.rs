//! Writes each recorded fight of Cardio as a test that makes the same moves.
//!
//! The records count slots from 0, and the language counts them from 1.

use std::collections::{BTreeMap, VecDeque};
use std::process::Command;

use serde_json::Value;

use crate::Case;

const LINES: [&str; 3] = ["prep line", "front line", "own line"];
const OPENING_HAND: usize = 3;

/// A record shows the end of a round, but the next decision comes after the next arrivals.
const PAUSE_AFTER_EACH_ROUND: &str = "action go on in healing phase, passes";

/// There are none if any fight does not have the expected form.
pub fn cases(expected: &str) -> Vec<Case> {
    let read = || -> Option<Vec<Case>> {
        let fights: Vec<Value> = serde_json::from_str(expected).ok()?;
        let cards = printed_cards();
        fights.iter().map(|fight| case(fight, &cards)).collect()
    };
    read().unwrap_or_default()
}

fn case(fight: &Value, cards: &Cards) -> Option<Case> {
    let name = fight["id"].as_str()?;
    let rounds = fight["rounds"].as_array()?;
    let mut test = Test::default();
    test.start(&fight["start"])?;
    let mut human = Human::at_start(&fight["start"], cards)?;
    for (index, round) in rounds.iter().enumerate() {
        if index > 0 {
            test.choose("go on");
        }
        test.round(round, &mut human)?;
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

    fn round<'a>(&mut self, round: &'a Value, human: &mut Human<'a>) -> Option<()> {
        match round["draw"].as_str() {
            Some("deck") => {
                self.choose("draw from the deck");
                human.draw();
            }
            Some("hamster") => {
                self.choose("take a hamster");
                human.hand.push("Hamster");
            }
            Some(_) => return None,
            None => self.lines.push("expect you can fight".into()),
        }
        for play in round["plays"].as_array()? {
            self.play(&Play::read(play)?, human)?;
        }
        let coins = round["coins"].as_array()?.iter().map(Value::as_bool);
        self.fight(&coins.collect::<Option<Vec<_>>>()?);
        self.after(&round["after"])?;
        human.catch_up(&round["after"])
    }

    fn play<'a>(&mut self, play: &Play<'a>, human: &mut Human<'a>) -> Option<()> {
        let moves = play.moves();
        if !play.is_refused {
            moves.iter().for_each(|made| self.choose(made));
            return human.play(play);
        }
        let allowed = human.moves_before_refusal(play)?;
        moves[..allowed].iter().for_each(|made| self.choose(made));
        let refusal = format!("expect you cannot {}", moves[allowed]);
        self.lines.push(refusal);
        if allowed > 0 {
            self.choose("take it back");
        }
        self.expect_cards("your hand", &human.hand);
        self.expect("your spirits", human.spirits);
        for (slot, card) in (1..).zip(&human.line) {
            self.expect_slot("own line", slot, *card);
        }
        Some(())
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
            let count = format!("number of cards named {} in your used", quoted(copies[0]));
            self.expect(&count, copies.len());
        }
        Some(())
    }

    fn given(&mut self, what: &str, value: &str) {
        self.lines.push(format!("given {what}: {value}"));
    }

    fn choose(&mut self, made: &str) {
        self.lines.push(format!("you choose to {made}"));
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
    fn moves(&self) -> Vec<String> {
        let mut moves = vec![format!("play {}", quoted(self.card))];
        moves.extend((self.sacrifices.iter()).map(|slot| format!("sacrifice slot {slot}")));
        moves.push(format!("fill slot {}", self.slot));
        moves
    }
}

/// The human's side in the middle of a round.
///
/// A record does not say at which decision a play is refused, so that is worked out from this. A
/// wrong answer cannot make a test pass: the game must allow the earlier moves and refuse that one.
struct Human<'a> {
    cards: &'a Cards,
    /// From the top.
    deck: VecDeque<&'a str>,
    hand: Vec<&'a str>,
    line: Vec<Option<&'a str>>,
    spirits: i64,
}

impl<'a> Human<'a> {
    fn at_start(start: &'a Value, cards: &'a Cards) -> Option<Self> {
        let line = start["grid"][2].as_array()?;
        let mut human = Self {
            cards,
            deck: names(&start["deck"])?.into(),
            hand: Vec::new(),
            line: line.iter().map(Value::as_str).collect(),
            spirits: start["spirits"].as_i64()?,
        };
        (0..OPENING_HAND).for_each(|_| human.draw());
        Some(human)
    }

    /// Takes over what the attacks have changed.
    fn catch_up(&mut self, after: &'a Value) -> Option<()> {
        for (occupant, card) in self.line.iter_mut().zip(after["grid"][2].as_array()?) {
            *occupant = name_and_health(card)?.map(|(name, _)| name);
        }
        self.spirits = after["spirits"].as_i64()?;
        Some(())
    }

    fn draw(&mut self) {
        self.hand.extend(self.deck.pop_front());
    }

    fn play(&mut self, play: &Play<'a>) -> Option<()> {
        let card = self.cards.get(play.card)?;
        if let Some(place) = self.hand.iter().position(|&held| held == play.card) {
            self.hand.remove(place);
        }
        for &slot in &play.sacrifices {
            *in_slot(&mut self.line, slot)? = None;
        }
        *in_slot(&mut self.line, play.slot)? = Some(play.card);
        self.spirits -= card.spirit_cost;
        if card.has_fertility {
            self.hand.push(play.card);
        }
        if card.has_packrat {
            self.draw();
        }
        Some(())
    }

    /// If neither the card nor a sacrifice is at fault, the slot must be.
    fn moves_before_refusal(&self, play: &Play<'_>) -> Option<usize> {
        let card = self.cards.get(play.card)?;
        let fire_of = |name: &Option<&str>| Some(self.cards.get((*name)?)?.fire);
        let mut fuel: Vec<i64> = (self.line.iter())
            .map(|name| fire_of(name).unwrap_or(0))
            .collect();
        let is_offered = self.hand.contains(&play.card)
            && card.spirit_cost <= self.spirits
            && card.fire_cost <= fuel.iter().sum()
            && (card.fire_cost > 0 || self.line.contains(&None));
        if !is_offered {
            return Some(0);
        }
        let mut missing = card.fire_cost;
        let allowed = play.sacrifices.iter().take_while(|&&slot| {
            let fire = in_slot(&mut fuel, slot).map_or(0, std::mem::take);
            let is_allowed = missing > 0 && fire > 0;
            missing -= fire;
            is_allowed
        });
        Some(1 + allowed.count())
    }
}

type Cards = BTreeMap<String, Card>;

/// What matters for playing it.
struct Card {
    fire_cost: i64,
    spirit_cost: i64,
    fire: i64,
    has_fertility: bool,
    has_packrat: bool,
}

fn printed_cards() -> Cards {
    let mut command = Command::new(env!("CARGO_BIN_EXE_evc"));
    let listing = command.args(["cards", "--game", "cardio", "--json"]);
    let output = listing.output().expect("evc should start");
    let cards: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
        let problem = String::from_utf8_lossy(&output.stderr);
        panic!("the cards of Cardio cannot be listed: {problem}")
    });
    let read = |entry: &Value| {
        let printed = &entry["attributes"];
        let skills = entry["behaviour"].as_str()?;
        let card = Card {
            fire_cost: printed["fire cost"].as_i64().unwrap_or(0),
            spirit_cost: printed["spirit cost"].as_i64().unwrap_or(0),
            fire: printed["fire"].as_i64().unwrap_or(0),
            has_fertility: skills.contains("fertility"),
            has_packrat: skills.contains("packrat"),
        };
        Some((entry["name"].as_str()?.to_owned(), card))
    };
    cards.iter().filter_map(read).collect()
}

fn slot(recorded: &Value) -> Option<i64> {
    Some(recorded.as_i64()? + 1)
}

fn in_slot<T>(line: &mut [T], slot: i64) -> Option<&mut T> {
    line.get_mut(usize::try_from(slot - 1).ok()?)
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

fn quoted(name: &str) -> String {
    Value::from(name).to_string()
}

fn listed(names: &[&str]) -> String {
    let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
    names.join(", ")
}

fn block(heading: &str, lines: &[String]) -> String {
    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("{heading} {{\n{body}}}\n")
}
