//! What an edit changed. Every figure here is one family of tests, so an edit that changes none of
//! them is reported as a change in no more than one run of twenty.

use serde::Serialize;

use super::tally::Paired;
use super::{CardFigures, Measurements};
use crate::merge::Total;
use crate::stats::{Effect, Estimate};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// The cards whose effect has clearly changed, the largest change first.
    pub changed: Vec<String>,
    /// The cards that only the new version has. They are in no deck, and are not measured.
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// The games that other seats won than in the old version.
    pub other_results: u64,
    /// In the first player's win rate.
    pub first_player: Option<Effect>,
    /// In the mean number of rounds.
    pub length: Option<Effect>,
}

pub(super) struct Comparison<'a> {
    measurements: &'a Measurements,
    paired: &'a Paired,
    tests: usize,
    pub cards: Vec<Option<Effect>>,
}

impl Measurements {
    pub(super) fn comparison(&self, effects: &[Option<Estimate>]) -> Option<Comparison<'_>> {
        let paired = self.tally.paired.as_ref()?;
        let tests = effects.iter().flatten().count() + self.run.pairs.len() + 2;
        let changes = match self.run.method.has_decks() {
            false => (effects.iter().zip(self.effects(&paired.old)))
                .map(|(new, old)| Some((*new)?.minus(old?)))
                .collect(),
            true => self.effects(&paired.change),
        };
        let cards = changes
            .into_iter()
            .map(|change| Some(change?.effect(tests, 2.0)));
        Some(Comparison {
            measurements: self,
            paired,
            tests,
            cards: cards.collect(),
        })
    }
}

impl Comparison<'_> {
    pub fn matchup(&self, pair: usize) -> Option<Effect> {
        let mut differences = self.paired.matchups[pair];
        if let Some(mirror) = self.measurements.mirror_of(pair) {
            differences.add(&self.paired.matchups[mirror].of_opponent());
        }
        Some(self.in_win_rate(differences.mean()?))
    }

    pub fn summary(&self, cards: &[CardFigures]) -> Changes {
        let clear = |card: &CardFigures| {
            Some((
                card.change.filter(Effect::is_clear)?.effect.abs(),
                card.name.clone(),
            ))
        };
        let mut changed: Vec<(f64, String)> = cards.iter().filter_map(clear).collect();
        changed.sort_by(|a, b| b.0.total_cmp(&a.0));
        Changes {
            changed: changed.into_iter().map(|(_, name)| name).collect(),
            added: self.measurements.run.added.clone(),
            removed: self.measurements.run.removed.clone(),
            other_results: self.paired.other_results,
            first_player: self
                .paired
                .first_seat
                .mean()
                .map(|mean| self.in_win_rate(mean)),
            length: self
                .paired
                .rounds
                .mean()
                .map(|mean| mean.effect(self.tests, f64::MAX)),
        }
    }

    fn in_win_rate(&self, outcome: Estimate) -> Effect {
        let share = 1.0 / self.measurements.run.contest.sides() as f64;
        outcome.scaled(share).effect(self.tests, 1.0)
    }
}
