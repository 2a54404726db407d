//! Plays a record again, and finds the first thing in which the game differs from it.

use std::fmt;

use serde_json::Map;

use crate::machine::Tape;
use crate::record::Step;
use crate::record::expectation::{Check, compare, merge, snapshot};
use crate::{Deck, Ending, Game, Move, Record, Recording, Rules, Seed, Setup, Viewer};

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

impl Record {
    /// Replays and checks every step. The game that results can be played on, and goes on as the
    /// recorded one would have.
    pub fn replay(&self, rules: &Rules) -> Result<Recording, Box<Difference>> {
        self.replay_checking_from(0, rules)
    }

    /// Gives the same game, and compares the board with the record only at the end, if the
    /// cards are those that it was made with.
    pub(crate) fn catch_up(&self, rules: &Rules) -> Result<Recording, Box<Difference>> {
        if self.behaviour.as_deref() != Some(rules.behaviour_hash()) {
            return self.replay(rules);
        }
        let last = self.steps.len().saturating_sub(1);
        // The first difference explains more than the last.
        (self.replay_checking_from(last, rules)).or_else(|_| self.replay(rules))
    }

    fn replay_checking_from(
        &self,
        first: usize,
        rules: &Rules,
    ) -> Result<Recording, Box<Difference>> {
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
            let before = game.bookmark();
            let checked = play_step(&mut game, (index == 0).then_some(&setup), step)
                .and_then(|()| merge(rules, &mut expected, &step.expect))
                .and_then(|()| match index < first {
                    true => Ok(()),
                    false => compare(&game, &expected),
                });
            if let Err(problem) = checked {
                let events = game
                    .events_since(before, Viewer::Referee)
                    .map(|event| event.text);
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
            let option = (decision
                .find_recorded(made)
                .filter(|_| !made.action.is_empty()))
            .ok_or_else(|| {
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
