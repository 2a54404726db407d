//! The totals of a run, which can be stored and added up.

use serde::{Deserialize, Serialize};

use crate::faults::keep_first;
use crate::merge::{self, Part, Total, come_to, result_format};
use crate::{FaultyGame, MergeError, Shard};

/// What must be the same for shards to belong together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub game: String,
    pub behaviour: String,
    pub decks: Vec<String>,
    pub deck_hashes: Vec<String>,
    pub agents: Vec<String>,
    pub seed: String,
    pub games: u64,
}

/// It holds nothing that varies from run to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    format: u32,
    command: String,
    /// The wins, the draws and the faulty games together.
    pub games: u64,
    /// For each seat.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// Of the games that are not faulty.
    pub mean_rounds: f64,
    rounds: u64,
    pub faulty: u64,
    pub faults: Vec<FaultyGame>,
    /// The run was stopped before all its games were played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// It was stopped because its games kept failing, the last of them with this problem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gave_up: Option<String>,
    run: Run,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
}

impl Summary {
    pub(crate) fn new(run: Run, shard: Shard) -> Self {
        Self {
            format: result_format(false),
            command: "sim".into(),
            interrupted: false,
            gave_up: None,
            games: 0,
            wins: vec![0; run.agents.len()],
            draws: 0,
            mean_rounds: 0.0,
            rounds: 0,
            faulty: 0,
            faults: Vec::new(),
            run,
            shard: (shard != Shard::WHOLE).then_some(shard),
        }
    }

    pub fn game(&self) -> &str {
        &self.run.game
    }

    /// The name of each seat's deck, and that of its agent.
    pub fn seats(&self) -> impl Iterator<Item = (&str, &str)> {
        let deck = |seat: usize| self.run.decks.get(seat).map_or("", String::as_str);
        (self.run.agents.iter().enumerate()).map(move |(seat, agent)| (deck(seat), agent.as_str()))
    }

    pub fn seed(&self) -> &str {
        &self.run.seed
    }

    pub(crate) fn add(&mut self, winner: Option<usize>, rounds: u32) {
        self.games += 1;
        self.rounds += u64::from(rounds);
        match winner {
            Some(seat) => self.wins[seat] += 1,
            None => self.draws += 1,
        }
    }

    pub(crate) fn add_fault(&mut self, fault: FaultyGame) {
        self.games += 1;
        self.faulty += 1;
        keep_first(&mut self.faults, [fault]);
    }

    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.draws += other.draws;
        self.faulty += other.faulty;
        self.rounds.add(&other.rounds);
        self.wins.add(&other.wins);
        keep_first(&mut self.faults, other.faults);
        self.mean_rounds = self.rounds as f64 / (self.games - self.faulty).max(1) as f64;
        self
    }

    /// Notes why the run gave up, if it did.
    pub(crate) fn note_giving_up(&mut self, problem: Option<String>) {
        self.format = self.format.max(result_format(problem.is_some()));
        self.gave_up = problem;
    }

    /// Adds up all the shards of one run, to just what the whole run would have given.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let whole = Self::new(merge::check(&parts)?.run.clone(), Shard::WHOLE);
        Ok(parts.into_iter().fold(whole, Self::plus))
    }
}

impl Part for Summary {
    fn format(&self) -> u32 {
        self.format
    }

    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    fn gave_up(&self) -> Option<&str> {
        self.gave_up.as_deref()
    }

    fn is_sound(&self) -> bool {
        come_to(
            self.wins.iter().chain([&self.draws, &self.faulty]),
            self.games,
        ) && self.shard().size(self.run.games) == self.games
            && self.wins.len() == self.run.agents.len()
    }

    fn comparisons(&self, other: &Self) -> Vec<(bool, &'static str)> {
        let (one, two) = (&self.run, &other.run);
        vec![
            (one.game == two.game, "games"),
            (one.behaviour == two.behaviour, "cards or rules"),
            (one.deck_hashes == two.deck_hashes, "decks"),
            (one.agents == two.agents, "agents"),
            (one.seed == two.seed, "seeds"),
            (one.games == two.games, "numbers of games"),
        ]
    }
}
