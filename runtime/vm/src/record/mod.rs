//! Records: a game's start, moves and chance, with what is expected after each move.

mod expectation;
pub(crate) mod replay;
mod saved_game;

use evc_notation::keys;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::replay::Difference;
use crate::machine::Tape;
use crate::record::expectation::{changes, snapshot};
use crate::{Bookmark, Game, Move, MoveError, Outcome, Position, Seed, Setup};

/// Format 2 adds the keys `NAME (attribute)`, and those for teams and their results. A record
/// without them is written in format 1, which every release reads.
const FORMAT: u64 = 2;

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
            Heading { format: 1..=FORMAT } => serde_json::from_str(line).map_err(explain),
            Heading { format } => Err(format!(
                "the record has format {format}, and this evc reads up to format {FORMAT}"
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

/// A moment that a [`Recording`] can go back to. It holds nothing of the past.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    game: Game,
    events: Bookmark,
    steps: usize,
}

impl Recording {
    /// The game keeps its events.
    pub fn start(setup: &Setup, seed: Seed, name: &str) -> Self {
        Self::start_with_chance(setup, seed, name, Vec::new())
    }

    /// The same, where chance takes these outcomes in their order before any of its own.
    pub fn start_with_chance(setup: &Setup, seed: Seed, name: &str, chance: Vec<Outcome>) -> Self {
        let tape = Tape {
            script: chance.into(),
            ..Tape::default()
        };
        let setup = &*setup.for_game(seed);
        let rules = &setup.rules;
        let names =
            |deck: &crate::Deck| deck.card_names(rules).into_iter().map(Into::into).collect();
        let mut recording = Self {
            game: setup.start_with(seed, true, Some(tape)),
            record: Record {
                format: format_of(setup.position.iter().flat_map(Position::sides)),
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

    /// What it started from, for another game like it.
    pub fn setup(&self) -> Result<Setup, String> {
        Ok(self.record.setup(&self.game.rules)?.0)
    }

    pub fn last_step_has_chance(&self) -> bool {
        (self.record.steps.last()).is_some_and(|step| !step.chance.is_empty())
    }

    /// Adds to the outcomes that chance is yet to take.
    pub fn script_chance(&mut self, chance: Vec<Outcome>) {
        let tape = self.game.machine.chance.tape.get_or_insert_default();
        tape.script.extend(chance);
    }

    /// How many of those there are.
    pub fn scripted_chance(&self) -> usize {
        let tape = self.game.machine.chance.tape.as_ref();
        tape.map_or(0, |tape| tape.script.len())
    }

    /// As [`Game::apply`].
    pub fn apply(&mut self, seat: usize, option: usize) -> Result<(), MoveError> {
        let choice = (self.game.decision_of(seat)).and_then(|decision| decision.option(option));
        self.game.apply(seat, option)?;
        self.add_step(choice.map(|choice| choice.as_move));
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            game: self.game.without_events(),
            events: self.game.bookmark(),
            steps: self.record.steps.len(),
        }
    }

    /// Takes back all moves since one of its own checkpoints.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        let mut trace = self.game.machine.trace.take().unwrap_or_default();
        trace.truncate(checkpoint.events.0);
        self.game = checkpoint.game;
        self.game.machine.trace = Some(trace);
        self.record.steps.truncate(checkpoint.steps);
        self.last = snapshot(&self.game);
    }

    fn add_step(&mut self, made: Option<Move>) {
        let tape = self.game.machine.chance.tape.get_or_insert_default();
        let chance = std::mem::take(&mut tape.log);
        let now = snapshot(&self.game);
        let expect = changes(&self.last, &now);
        self.last = now;
        self.record.format = self.record.format.max(format_of([&expect]));
        self.record.steps.push(Step {
            made,
            chance,
            expect,
        });
    }
}

/// The earliest format that can hold all these.
fn format_of<'a>(parts: impl IntoIterator<Item = &'a Map<String, Value>>) -> u64 {
    let has_outcome = |part: &Map<_, _>| {
        expectation::OUTCOME_FIELDS
            .iter()
            .any(|key| part.contains_key(*key))
    };
    match (parts.into_iter()).any(|part| keys::has_marked(part) || has_outcome(part)) {
        true => FORMAT,
        false => 1,
    }
}
