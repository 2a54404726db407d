//! Records: a game's start, moves and chance, with what is expected after each move.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::bytecode::{Shape, Storage};
use crate::chance::Tape;
use crate::{CardView, Game, Move, MoveError, Outcome, Position, Rules, Seed, Setup, Side, Viewer};

const FORMAT: u64 = 1;

/// One game, as a line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: u64,
    pub(crate) game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) variant: Option<String>,
    #[serde(default)]
    name: String,
    /// The behaviour hash of the cards that it was made with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) behaviour: Option<String>,
    /// Text, because many readers of JSON lose the last digits of a large number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) decks: Vec<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) position: Option<Position>,
    pub(crate) steps: Vec<Step>,
    /// Only a saved game has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bundle: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub made: Option<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chance: Vec<Outcome>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub expect: Map<String, Value>,
}

impl Record {
    /// The error names the column and the cause.
    pub fn from_json(line: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Heading {
            format: u64,
        }
        let explain = |error: serde_json::Error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            format!("column {}: this is not a record: {cause}", error.column())
        };
        match serde_json::from_str(line).map_err(explain)? {
            Heading { format: FORMAT } => serde_json::from_str(line).map_err(explain),
            Heading { format } => Err(format!(
                "the record has format {format}, and this evc reads format {FORMAT}"
            )),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the game that it is a record of.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The name of the variant that was played, if any.
    pub fn variant(&self) -> Option<&str> {
        self.variant.as_deref()
    }
}

/// A game that writes its record as it is played.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) game: Game,
    pub(crate) record: Record,
    /// All that has been expected so far.
    pub(crate) last: Map<String, Value>,
}

impl Recording {
    /// The game keeps its events.
    pub fn start(setup: &Setup, seed: Seed, name: &str) -> Self {
        let setup = &*setup.for_game(seed);
        let rules = &setup.rules;
        let names =
            |deck: &crate::Deck| deck.card_names(rules).into_iter().map(Into::into).collect();
        let mut recording = Self {
            game: setup.start_with(seed, true, Some(Tape::default())),
            record: Record {
                format: FORMAT,
                game: rules.name().to_owned(),
                variant: rules.as_variant().map(|variant| variant.name.clone()),
                name: name.to_owned(),
                behaviour: Some(rules.behaviour_hash().to_owned()),
                seed: Some(seed.0.to_string()),
                decks: setup.decks.iter().map(names).collect(),
                position: setup.position.clone(),
                steps: Vec::new(),
                bundle: None,
            },
            last: Map::new(),
        };
        recording.add_step(None);
        recording
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// As [`Game::apply`].
    pub fn apply(&mut self, seat: usize, option: usize) -> Result<(), MoveError> {
        let choice = (self.game.decision_of(seat))
            .and_then(|decision| decision.options().into_iter().nth(option));
        self.game.apply(seat, option)?;
        self.add_step(choice.map(|choice| choice.as_move));
        Ok(())
    }

    fn add_step(&mut self, made: Option<Move>) {
        let tape = self.game.machine.chance.tape.get_or_insert_default();
        let chance = std::mem::take(&mut tape.log);
        let now = snapshot(&self.game);
        let expect = changes(&self.last, &now);
        self.last = now;
        self.record.steps.push(Step {
            made,
            chance,
            expect,
        });
    }
}

/// Everything that a step can expect.
pub(crate) fn snapshot(game: &Game) -> Map<String, Value> {
    let view = game.view_in_detail(Viewer::Referee, &|zone| zone.in_play);
    let side = |side: &Side| Value::Object(side_snapshot(game.rules(), side));
    Map::from_iter([
        ("round".into(), view.round.into()),
        ("active".into(), view.active.into()),
        ("over".into(), view.over.into()),
        ("winner".into(), view.winner.into()),
        ("players".into(), view.players.iter().map(side).collect()),
        ("shared".into(), side(&view.shared)),
    ])
}

fn side_snapshot(rules: &Rules, side: &Side) -> Map<String, Value> {
    let mut entries: Map<String, Value> = side.attributes.clone().into_iter().collect();
    for zone in &rules.program().zones {
        let Some(cards) = side.zones.get(&zone.name) else {
            continue;
        };
        let entry = |card: &CardView| match zone.in_play {
            true => card_snapshot(rules, card),
            false => card.card.clone().into(),
        };
        let list = match zone.shape {
            Shape::Slots(slots) => (1..=slots)
                .map(|slot| cards.iter().find(|card| card.slot == Some(slot)))
                .map(|card| card.map_or(Value::Null, entry))
                .collect(),
            _ => cards.iter().map(entry).collect(),
        };
        entries.insert(zone.name.clone(), list);
    }
    entries
}

/// The card's name, and the values that can change.
fn card_snapshot(rules: &Rules, card: &CardView) -> Value {
    let changing = (rules.program().attributes.iter())
        .filter(|attribute| attribute.storage != Storage::Printed || attribute.getter.is_some())
        .filter_map(|attribute| card.attributes.get_key_value(&attribute.name))
        .map(|(name, value)| (name.clone(), value.clone()));
    let name = ("card".to_owned(), card.card.clone().into());
    Value::Object([name].into_iter().chain(changing).collect())
}

/// What has to be said for `before` to become `now`.
fn changes(before: &Map<String, Value>, now: &Map<String, Value>) -> Map<String, Value> {
    let side_changes = |before: Option<&Value>, now: &Value| match (before, now) {
        (Some(Value::Object(before)), Value::Object(now)) => Value::Object(changes(before, now)),
        _ => now.clone(),
    };
    (now.iter())
        .filter(|(key, value)| before.get(*key) != Some(value))
        .map(|(key, value)| {
            let change = match (before.get(key), value) {
                (Some(old), Value::Array(sides)) if key == "players" => (sides.iter().enumerate())
                    .map(|(seat, side)| side_changes(old.get(seat), side))
                    .collect(),
                (old, _) => side_changes(old, value),
            };
            (key.clone(), change)
        })
        .collect()
}
