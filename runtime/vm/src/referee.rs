//! Judges a campaign's goals. A duel is an ordinary game, which the referee plays again from its
//! record with rules that also watch. So no agent's search is slowed by them.

pub use evc_campaign::GoalState;
use evc_campaign::Story;

use crate::record::replay::play_step;
use crate::{Game, Record, Rules};

#[derive(Clone, Debug)]
pub struct Referee(Rules);

impl Rules {
    /// What its campaign is made of, if it has one.
    pub fn story(&self) -> Option<&Story> {
        Some(&self.program().extras.campaign.as_ref()?.story)
    }
}

impl Referee {
    pub fn of(rules: &Rules) -> Result<Self, String> {
        let campaign = rules.program().extras.campaign.as_ref();
        let campaign = campaign.ok_or_else(|| format!("{} has no campaign", rules.title()))?;
        rules.patched(&campaign.referee).map(Self)
    }

    /// Every goal, tip and achievement as it stands at the end of the record.
    pub fn judge(&self, record: &Record) -> Result<Verdicts, String> {
        if record.variant.is_some() {
            return Err("goals and achievements are off in a variant".into());
        }
        let (setup, seed) = record.setup(&self.0)?;
        let mut game = setup.idle_game(seed, false, None);
        for (index, step) in record.steps.iter().enumerate() {
            play_step(&mut game, (index == 0).then_some(&setup), step)?;
        }
        let goals = 0..self.0.program().goals.len();
        Ok(Verdicts(goals.map(|goal| game.goal_state(goal)).collect()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Verdicts(Vec<GoalState>);

impl Verdicts {
    pub fn state(&self, verdict: usize) -> GoalState {
        self.0.get(verdict).copied().unwrap_or_default()
    }

    pub fn is_met(&self, verdict: usize) -> bool {
        self.state(verdict) == GoalState::Met
    }
}

impl Game {
    pub(crate) fn goal_state(&mut self, goal: usize) -> GoalState {
        let has_won = self
            .ending()
            .is_some_and(|ending| ending.winners().contains(&0));
        let function = self.rules.program().goals[goal];
        match self.evaluate(function, &[0, 1, has_won.into()]) {
            state if state == GoalState::Met.value() => GoalState::Met,
            state if state == GoalState::Missed.value() => GoalState::Missed,
            _ => GoalState::Open,
        }
    }
}

impl Record {
    /// Whether it is the same game as the earlier one, played at least as far.
    pub fn continues(&self, earlier: &Self) -> bool {
        (&self.game, &self.variant, &self.seed) == (&earlier.game, &earlier.variant, &earlier.seed)
            && (&self.decks, &self.position) == (&earlier.decks, &earlier.position)
            && self.steps.starts_with(&earlier.steps)
    }
}
