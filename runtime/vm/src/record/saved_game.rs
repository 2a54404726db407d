//! A saved game is a record with its seed and its bundle. Loading it replays it.

use evc_bytecode::{Program, bundle};

use crate::{Record, Recording, Rules, Seed};

impl Recording {
    /// It plays on as it is, whatever becomes of the game's source.
    pub fn saved_game(&self) -> Record {
        let mut record = self.record.clone();
        record.bundle = Some(bundle::write(&Program {
            extras: Default::default(),
            ..self.game.rules.program().clone()
        }));
        record
    }

    /// Shows its cards in the language of these rules from now on.
    pub fn take_language_of(&mut self, rules: &Rules) {
        self.game.rules = self.game.rules.in_language_of(rules);
    }

    /// A seed for one decision of an agent, which is the same after saving and loading.
    pub fn agent_seed(&self, seat: usize) -> Seed {
        let seed = self
            .record
            .seed
            .as_deref()
            .and_then(|seed| seed.parse().ok());
        Seed(seed.unwrap_or(0))
            .of_seat(seat)
            .of_game(self.record.steps.len() as u64)
    }
}

impl Record {
    /// Whether it is a saved game, which needs no other rules.
    pub fn has_bundle(&self) -> bool {
        self.bundle.is_some()
    }

    /// The [behaviour hash](Rules::behaviour_hash) of the cards that it was made with.
    pub fn behaviour_hash(&self) -> Option<&str> {
        self.behaviour.as_deref()
    }

    /// Those of its own bundle, in the language of the others; or else the others.
    pub fn rules_or(&self, others: Option<&Rules>) -> Result<Rules, String> {
        let own = self.bundle.as_deref().map(Rules::from_bundle).transpose();
        let own = own.map_err(|error| format!("in its bundle: {error}"))?;
        match (own, others) {
            (Some(own), Some(others)) => Ok(own.in_language_of(others)),
            (own, others) => Ok(own.or(others.cloned()).ok_or("it holds no bundle")?),
        }
    }

    /// Replays it with its own bundle, or with the given rules if it has none.
    pub fn resume(&self, rules: Option<&Rules>) -> Result<Recording, String> {
        let mut recording = self
            .catch_up(&self.rules_or(rules)?)
            .map_err(|difference| match difference.other_behaviour {
                true => format!("it was made with other cards or rules: {difference}"),
                false => difference.to_string(),
            })?;
        recording.record.bundle = None;
        Ok(recording)
    }
}
