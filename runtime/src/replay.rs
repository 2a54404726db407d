//! Plays a record again, and finds the first thing in which the game differs from it.

use std::fmt;

use serde_json::{Map, Value};

use crate::bytecode::{Shape, Sort};
use crate::chance::Tape;
use crate::record::{Step, snapshot};
use crate::{
    CardView, Deck, Ending, Game, Move, Record, Recording, Rules, Seed, Setup, Side, View, Viewer,
    names,
};

/// The first thing in which a game differs from its record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// From 1. There is none if the game could not be set up.
    pub step: Option<usize>,
    pub made: Option<Move>,
    pub problem: String,
    /// What happened in that step.
    pub events: Vec<String>,
    /// The record was made with cards or rules that behave differently.
    pub other_behaviour: bool,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.step, &self.made) {
            (Some(step), Some(made)) => write!(formatter, "step {step} ({made}): ")?,
            (Some(step), None) => write!(formatter, "step {step}: ")?,
            _ => {}
        }
        formatter.write_str(&self.problem)
    }
}

impl std::error::Error for Difference {}

type Check = Result<(), String>;

impl Record {
    /// Replays and checks every step. The game that results can be played on, and goes on as the
    /// recorded one would have.
    pub fn replay(&self, rules: &Rules) -> Result<Recording, Box<Difference>> {
        let setup = self.setup(rules);
        let rules = &(setup.as_ref().map_or(rules, |(setup, _)| &setup.rules)).clone();
        let differ = |step: Option<usize>, problem, events| Difference {
            step: step.map(|index| index + 1),
            made: step.and_then(|index| self.steps[index].made.clone()),
            problem,
            events,
            other_behaviour: (self.behaviour.as_deref())
                .is_some_and(|hash| hash != rules.behaviour_hash()),
        };
        let (setup, seed) = setup.map_err(|problem| differ(None, problem, vec![]))?;
        let mut game = setup.idle_game(seed, true, None);
        let mut expected = Map::new();
        for (index, step) in self.steps.iter().enumerate() {
            let earlier_entries = game.machine.trace.as_ref().map_or(0, Vec::len);
            let checked = play_step(&mut game, (index == 0).then_some(&setup), step)
                .and_then(|()| merge(&mut expected, &step.expect))
                .and_then(|()| compare(rules, &expected, &view_for(&game, &expected)));
            if let Err(problem) = checked {
                (game.machine.trace.get_or_insert_default()).drain(..earlier_entries);
                let events = game.events(Viewer::Referee).map(|event| event.text);
                return Err(Box::new(differ(Some(index), problem, events.collect())));
            }
        }
        game.machine.chance.tape = Some(Box::default());
        Ok(Recording {
            last: snapshot(&game),
            game,
            record: self.clone(),
        })
    }

    pub(crate) fn setup(&self, rules: &Rules) -> Result<(Setup, Seed), String> {
        if self.game != rules.name() {
            let (recorded, loaded) = (&self.game, rules.name());
            return Err(format!("it is a record of `{recorded}`, not of `{loaded}`"));
        }
        let rules = &match &self.variant {
            Some(variant) => rules.variant(variant)?,
            None => rules.clone(),
        };
        if self.steps.is_empty() {
            return Err("the record has no steps".into());
        }
        let seed = self.seed.as_deref().map_or(Ok(0), str::parse);
        let seed = Seed(seed.map_err(|_| "the seed is not a whole number")?);
        let setup = match &self.position {
            Some(position) => Setup::from_position(rules, position.clone()),
            None => {
                let decks = self.decks.iter().map(|names| Deck::of(rules, names));
                Setup::new(rules, decks.collect::<Result<_, _>>()?)
            }
        };
        Ok((setup.map_err(|error| error.to_string())?, seed))
    }
}

pub(crate) fn play_step(game: &mut Game, start: Option<&Setup>, step: &Step) -> Check {
    game.machine.chance.tape = Some(Box::new(Tape {
        script: step.chance.iter().cloned().collect(),
        is_strict: true,
        log: Vec::new(),
    }));
    match (start, &step.made) {
        (Some(setup), None) => game.play_from(setup.entry),
        (Some(_), Some(_)) => return Err("the first step cannot have a move".into()),
        (None, None) => return Err("the step has no move".into()),
        (None, Some(made)) => {
            let decision = match made.seat {
                Some(seat) => game.decision_of(seat),
                None => game.decision(),
            };
            let decision = decision.ok_or(match game.ending() {
                Some(_) => "the game is already over",
                None => "that seat has nothing to decide",
            })?;
            let option =
                (decision.find(made).filter(|_| !made.action.is_empty())).ok_or_else(|| {
                    format!(
                        "the move is not legal; the options are {}",
                        decision.listed()
                    )
                })?;
            (game.apply(decision.seat(), option)).map_err(|error| error.to_string())?;
        }
    }
    if let Some(Ending::Faulty(fault)) = game.ending() {
        return Err(fault.to_string());
    }
    match game
        .machine
        .chance
        .tape
        .as_ref()
        .and_then(|t| t.script.front())
    {
        Some(outcome) => Err(format!("{} is left over", outcome.noun())),
        None => Ok(()),
    }
}

/// What a step leaves out is expected to be unchanged.
fn merge(expected: &mut Map<String, Value>, news: &Map<String, Value>) -> Check {
    let merge_side = |side: &mut Value, news: &Value| {
        let news = news.as_object().ok_or("a player must be an object")?;
        news.iter()
            .for_each(|(key, value)| side[key] = value.clone());
        Ok::<(), String>(())
    };
    for (key, value) in news {
        let known = expected.entry(key).or_insert(Value::Null);
        match key.as_str() {
            "shared" => merge_side(known, value)?,
            "players" => {
                let news = value.as_array().ok_or("`players` must be a list")?;
                let mut sides = known.as_array_mut().map(std::mem::take).unwrap_or_default();
                sides.resize(sides.len().max(news.len()), Map::new().into());
                (sides.iter_mut().zip(news)).try_for_each(|(side, news)| merge_side(side, news))?;
                *known = sides.into();
            }
            _ => *known = value.clone(),
        }
    }
    Ok(())
}

/// Working out attributes takes time, so it is done only for zones that the record gives them in.
fn view_for(game: &Game, expected: &Map<String, Value>) -> View {
    let players = expected
        .get("players")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let sides = players.chain(expected.get("shared"));
    game.view_in_detail(Viewer::Referee, &|zone| {
        let lists = sides
            .clone()
            .filter_map(|side| side.get(&zone.name)?.as_array());
        lists.flatten().any(Value::is_object)
    })
}

fn compare(rules: &Rules, expected: &Map<String, Value>, view: &View) -> Check {
    for (key, wanted) in expected {
        let real: Value = match key.as_str() {
            "round" => view.round.into(),
            "active" => view.active.into(),
            "over" => view.over.into(),
            "winner" => view.winner.into(),
            "shared" => {
                compare_side(rules, wanted, &view.shared)?;
                continue;
            }
            "players" => {
                for (seat, wanted) in wanted.as_array().into_iter().flatten().enumerate() {
                    let side = view.players.get(seat).ok_or("there are too many players")?;
                    compare_side(rules, wanted, side)
                        .map_err(|problem| format!("seat {seat}: {problem}"))?;
                }
                continue;
            }
            _ => {
                let fields = ["round", "active", "over", "winner", "players", "shared"];
                return Err(names::unknown("field", key, fields));
            }
        };
        same(key, wanted, &real)?;
    }
    Ok(())
}

fn same(name: &str, wanted: &Value, real: &Value) -> Check {
    let is_same = match (wanted, real) {
        (Value::Array(wanted), Value::Array(real)) => {
            wanted.iter().all(|tag| real.contains(tag))
                && real.iter().all(|tag| wanted.contains(tag))
        }
        _ => wanted == real,
    };
    match is_same {
        true => Ok(()),
        false => Err(format!(
            "`{name}` is {real}, and the record expects {wanted}"
        )),
    }
}

fn compare_side(rules: &Rules, wanted: &Value, side: &Side) -> Check {
    for (name, wanted) in wanted.as_object().into_iter().flatten() {
        match (side.attributes.get(name), side.zones.get(name)) {
            (Some(real), _) => same(name, wanted, real)?,
            (_, Some(cards)) => compare_zone(rules, name, wanted, cards)?,
            _ => {
                let known = side.attributes.keys().chain(side.zones.keys());
                return Err(names::unknown(
                    "zone or attribute",
                    name,
                    known.map(|k| &**k),
                ));
            }
        }
    }
    Ok(())
}

fn compare_zone(rules: &Rules, zone: &str, wanted: &Value, cards: &[CardView]) -> Check {
    let wanted = (wanted.as_array()).ok_or_else(|| format!("`{zone}` must be a list"))?;
    let declared = rules
        .program()
        .zones
        .iter()
        .find(|other| other.name == zone);
    let real: Vec<Option<&CardView>> = match declared.map(|zone| zone.shape) {
        Some(Shape::Slots(slots)) => (1..=slots)
            .map(|slot| cards.iter().find(|card| card.slot == Some(slot)))
            .collect(),
        _ => cards.iter().map(Some).collect(),
    };
    let mut wanted_names = Vec::new();
    for entry in wanted {
        wanted_names.push(match entry.get("card").unwrap_or(entry) {
            Value::String(name) => Some(rules.card(name)?.name()),
            Value::Null if entry.is_null() => None,
            other => return Err(format!("{other} in `{zone}` is not a card")),
        });
    }
    let real_names: Vec<Option<&str>> = real
        .iter()
        .map(|c| c.and_then(|c| c.card.as_deref()))
        .collect();
    if wanted_names != real_names {
        let words = |names: Vec<Option<&str>>| crate::values::to_words(Sort::Cards, &names.into());
        return Err(format!(
            "`{zone}` holds [{}], and the record expects [{}]",
            words(real_names),
            words(wanted_names)
        ));
    }
    for (index, (wanted, card)) in wanted.iter().zip(real).enumerate() {
        let Some(card) = card else { continue };
        compare_card(wanted, card).map_err(|problem| {
            let name = card.card.as_deref().unwrap_or_default();
            format!("`{name}` at index {index} of `{zone}`: {problem}")
        })?;
    }
    Ok(())
}

fn compare_card(wanted: &Value, card: &CardView) -> Check {
    for (name, wanted) in wanted.as_object().into_iter().flatten() {
        match (name.as_str(), card.attributes.get(name)) {
            ("card", _) => {}
            (_, Some(real)) => same(name, wanted, real)?,
            ("owner", _) => same(name, wanted, &card.owner.into())?,
            _ => {
                let known = card.attributes.keys().map(String::as_str);
                return Err(names::unknown("attribute", name, known));
            }
        }
    }
    Ok(())
}
