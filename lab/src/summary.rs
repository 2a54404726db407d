//! The totals of a run, which can be stored and added up.

use serde::{Deserialize, Serialize};

use crate::Shard;

const FORMAT: u32 = 1;
/// How many faulty games are kept with their seeds. The first ones are kept.
const KEPT_FAULTS: usize = 20;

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultyGame {
    /// Its number in the run, from 1.
    pub game: u64,
    pub seed: String,
    pub problem: String,
}

/// It holds nothing that varies from run to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    format: u32,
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
    run: Run,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
}

/// Why some results cannot be added up. An index is that of the result at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    #[error("there is nothing to merge")]
    Empty,
    #[error("it has a format that this evc does not read")]
    UnknownFormat(usize),
    #[error("its numbers do not add up, so it was changed or damaged")]
    Damaged(usize),
    #[error("it is of another run: the {1} differ")]
    OtherRun(usize, &'static str),
    #[error("shard {1} is there twice")]
    Doubled(usize, u64),
    #[error("shard {0} of {1} is missing")]
    Missing(u64, u64),
}

impl MergeError {
    pub fn culprit(&self) -> Option<usize> {
        match *self {
            Self::UnknownFormat(index)
            | Self::Damaged(index)
            | Self::OtherRun(index, _)
            | Self::Doubled(index, _) => Some(index),
            Self::Empty | Self::Missing(..) => None,
        }
    }
}

impl Summary {
    pub(crate) fn new(run: Run, shard: Shard) -> Self {
        Self {
            format: FORMAT,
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

    /// One thread's games come in order.
    pub(crate) fn add_fault(&mut self, fault: FaultyGame) {
        self.games += 1;
        self.faulty += 1;
        self.faults
            .extend((self.faults.len() < KEPT_FAULTS).then_some(fault));
    }

    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.draws += other.draws;
        self.faulty += other.faulty;
        self.rounds = self.rounds.saturating_add(other.rounds);
        self.wins
            .iter_mut()
            .zip(other.wins)
            .for_each(|(wins, more)| *wins += more);
        self.faults.extend(other.faults);
        self.faults.sort_by_key(|fault| fault.game);
        self.faults.truncate(KEPT_FAULTS);
        self.mean_rounds = self.rounds as f64 / (self.games - self.faulty).max(1) as f64;
        self
    }

    /// Adds up all the shards of one run, to just what the whole run would have given.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let first = parts.first().ok_or(MergeError::Empty)?;
        let count = first.shard().count;
        let mut seen = std::collections::BTreeSet::new();
        for (index, part) in parts.iter().enumerate() {
            part.check(index)?;
            if let Some(difference) = first.difference(part) {
                return Err(MergeError::OtherRun(index, difference));
            }
            if !seen.insert(part.shard().index) {
                return Err(MergeError::Doubled(index, part.shard().index));
            }
        }
        if let Some(missing) = (1..=count).find(|index| !seen.contains(index)) {
            return Err(MergeError::Missing(missing, count));
        }
        let whole = Self::new(first.run.clone(), Shard::WHOLE);
        Ok(parts.into_iter().fold(whole, Self::plus))
    }

    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn check(&self, index: usize) -> Result<(), MergeError> {
        if self.format != FORMAT {
            return Err(MergeError::UnknownFormat(index));
        }
        let mut counts = self.wins.iter().chain([&self.draws, &self.faulty]);
        let total = counts.try_fold(0u64, |total, &count| total.checked_add(count));
        let share = self
            .shard()
            .is_valid()
            .then(|| self.shard().of(self.run.games));
        let is_sound = total == Some(self.games)
            && share.is_some_and(|share| share.end - share.start == self.games)
            && self.wins.len() == self.run.agents.len();
        is_sound.then_some(()).ok_or(MergeError::Damaged(index))
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let (one, two) = (&self.run, &other.run);
        [
            (one.game == two.game, "games"),
            (one.behaviour == two.behaviour, "cards or rules"),
            (one.deck_hashes == two.deck_hashes, "decks"),
            (one.agents == two.agents, "agents"),
            (one.seed == two.seed, "seeds"),
            (one.games == two.games, "numbers of games"),
            (
                self.shard().count == other.shard().count,
                "numbers of shards",
            ),
        ]
        .into_iter()
        .find_map(|(is_same, what)| (!is_same).then_some(what))
    }
}
