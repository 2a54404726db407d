//! The totals of a sweep, which can be stored and added up.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::faults::keep_first;
use crate::merge::{self, Part, Total, come_to, result_format};
use crate::{FaultyGame, MergeError, Outcomes, Shard};

/// What must be the same for shards to belong together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub game: String,
    pub grouped_by: Option<String>,
    pub behaviour: String,
    pub agent: String,
    pub seed: String,
    /// In each group, in all shards together.
    pub games: Vec<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SweepSummary {
    format: u32,
    command: String,
    pub game: String,
    /// The name of the attribute that the groups differ in.
    pub grouped_by: Option<String>,
    pub groups: Vec<GroupTotals>,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupTotals {
    /// Of the attribute that the groups differ in.
    pub value: Option<i64>,
    pub games: u64,
    #[serde(flatten)]
    pub outcomes: Outcomes,
    pub faulty: u64,
    /// The first of those, by their numbers in the group.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<FaultyGame>,
    /// The best first.
    pub cards: Vec<CardTotals>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardTotals {
    pub name: String,
    pub kind: String,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl SweepSummary {
    pub(crate) fn new(run: Run, shard: Shard, mut groups: Vec<GroupTotals>) -> Self {
        for group in &mut groups {
            (group.cards)
                .sort_by_cached_key(|card| (Reverse(card.wins), card.losses, card.name.clone()));
        }
        let mut sizes = groups.iter().zip(&run.games);
        Self {
            format: result_format(
                groups
                    .iter()
                    .any(|group| !group.faults.is_empty() || group.outcomes.has_additions()),
            ),
            command: "sweep".into(),
            game: run.game.clone(),
            grouped_by: run.grouped_by.clone(),
            interrupted: sizes.any(|(group, &games)| group.games < shard.size(games)),
            gave_up: None,
            groups,
            run,
            shard: (shard != Shard::WHOLE).then_some(shard),
        }
    }

    /// Notes why the run gave up, if it did.
    pub(crate) fn note_giving_up(&mut self, problem: Option<String>) {
        self.format = self.format.max(result_format(problem.is_some()));
        self.gave_up = problem;
    }

    /// Adds up all the shards of one sweep, to just what the whole would have given.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let first = merge::check(&parts)?;
        let mut groups = first.groups_by_name();
        for part in &parts[1..] {
            groups.add(&part.groups_by_name());
        }
        Ok(Self::new(first.run.clone(), Shard::WHOLE, groups))
    }

    /// With the cards in an order that all shards share.
    fn groups_by_name(&self) -> Vec<GroupTotals> {
        let mut groups = self.groups.clone();
        for group in &mut groups {
            group.cards.sort_by(|a, b| a.name.cmp(&b.name));
        }
        groups
    }
}

impl Total for GroupTotals {
    fn add(&mut self, other: &Self) {
        self.games.add(&other.games);
        self.outcomes.add(&other.outcomes);
        self.faulty.add(&other.faulty);
        keep_first(&mut self.faults, other.faults.iter().cloned());
        self.cards.add(&other.cards);
    }
}

impl Total for CardTotals {
    fn add(&mut self, other: &Self) {
        self.wins.add(&other.wins);
        self.losses.add(&other.losses);
        self.draws.add(&other.draws);
    }
}

impl Part for SweepSummary {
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
        let is_whole = |(group, &games): (&GroupTotals, &u64)| {
            (group.outcomes.games())
                .is_some_and(|ended| come_to([&ended, &group.faulty], group.games))
                && self.shard().size(games) == group.games
        };
        self.groups.len() == self.run.games.len()
            && self.groups.iter().zip(&self.run.games).all(is_whole)
    }

    fn comparisons(&self, other: &Self) -> Vec<(bool, &'static str)> {
        let values =
            |summary: &Self| -> Vec<_> { summary.groups.iter().map(|group| group.value).collect() };
        let names = |summary: &Self| -> Vec<_> {
            let cards = summary
                .groups_by_name()
                .into_iter()
                .flat_map(|group| group.cards);
            cards.map(|card| card.name).collect()
        };
        let (one, two) = (&self.run, &other.run);
        vec![
            (one.game == two.game, "games"),
            (one.behaviour == two.behaviour, "cards or rules"),
            (
                values(self) == values(other) && one.games == two.games,
                "groups",
            ),
            (names(self) == names(other), "cards' names"),
            (one.agent == two.agent, "agents"),
            (one.seed == two.seed, "seeds"),
        ]
    }
}
