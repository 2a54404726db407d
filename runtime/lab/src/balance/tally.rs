//! The running sums of a balance run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::deal::Deal;
use super::measurements::Run;
use super::watch::{Played, Reach};
use crate::FaultyGame;
use crate::faults::keep_first;
use crate::merge::Total;
use crate::stats::{Differences, Moments, Results};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tally {
    pub games: u64,
    pub faulty: u64,
    pub faults: Vec<FaultyGame>,
    pub moments: Moments,
    /// For each card, the first of those that it is compared with.
    pub classes: Vec<usize>,
    /// For each card: in the deck, drawn and played.
    pub reached: Vec<Vec<Results>>,
    pub seats: Vec<Results>,
    /// For each of the run's pairs.
    pub matchups: Vec<Results>,
    /// How many games had each number of rounds.
    pub lengths: BTreeMap<u32, u64>,
    /// For each card, the traced games in which a player had it.
    pub traced: Vec<u64>,
    /// For each ability, how often it fired in those.
    pub fired: Vec<u64>,
    pub paired: Option<Paired>,
}

/// The old version, and the new one less the old.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Paired {
    pub old: Moments,
    pub change: Moments,
    pub other_results: u64,
    pub first_seat: Differences,
    pub rounds: Differences,
    pub matchups: Vec<Differences>,
}

impl Tally {
    pub fn new(run: &Run) -> Self {
        let moments = Moments::new(run.features());
        Self {
            games: 0,
            faulty: 0,
            faults: Vec::new(),
            classes: run.classes.clone(),
            reached: vec![vec![Results::default(); 3]; run.cards.len()],
            seats: vec![Results::default(); run.contest.players()],
            matchups: vec![Results::default(); run.pairs.len()],
            lengths: BTreeMap::new(),
            traced: vec![0; run.cards.len()],
            fired: vec![0; run.abilities.len()],
            paired: run.old_behaviour.as_ref().map(|_| Paired {
                old: moments.clone(),
                change: moments.clone(),
                other_results: 0,
                first_seat: Differences::default(),
                rounds: Differences::default(),
                matchups: vec![Differences::default(); run.pairs.len()],
            }),
            moments,
        }
    }

    /// Whether it has the shape that [`Self::new`] gives.
    pub fn fits(&self, run: &Run) -> bool {
        let paired_fits = |paired: &Paired| {
            paired.old.has_features(run.features())
                && paired.change.has_features(run.features())
                && paired.matchups.len() == run.pairs.len()
        };
        self.moments.has_features(run.features())
            && [self.classes.len(), self.reached.len(), self.traced.len()] == [run.cards.len(); 3]
            && self
                .classes
                .iter()
                .enumerate()
                .all(|(card, &first)| first <= card)
            && self.reached.iter().all(|results| results.len() == 3)
            && self.seats.len() == run.contest.players()
            && self.matchups.len() == run.pairs.len()
            && self.fired.len() == run.abilities.len()
            && self.paired.is_some() == run.old_behaviour.is_some()
            && self.paired.iter().all(paired_fits)
    }

    pub fn record_fault(&mut self, fault: FaultyGame) {
        self.games += 1;
        self.faulty += 1;
        keep_first(&mut self.faults, [fault]);
    }

    /// One game, as it went in each version.
    pub fn record(&mut self, run: &Run, deal: &Deal, versions: &[Played]) {
        let game = &versions[0];
        self.games += 1;
        self.record_abilities(game);
        if let (Some(paired), Some(old)) = (&mut self.paired, versions.get(1)) {
            paired.record(run, deal, game, old);
        }
        if let Some((pair, seat)) = deal.matchup {
            return self.matchups[pair].record(seat, game.outcome);
        }
        let merit = |seat| run.contest.merit(seat, game.outcome);
        run.contest.record(&mut self.moments, &game.holdings, merit);
        *self.lengths.entry(game.rounds).or_default() += 1;
        for (seat, reach) in game.reach.iter().enumerate() {
            self.seats[seat].record(seat, game.outcome);
            for (results, &reach) in self.reached.iter_mut().zip(reach) {
                for stage in &mut results[..reach as usize] {
                    stage.record(seat, game.outcome);
                }
            }
        }
        for &(card, other) in &game.offers {
            self.join_classes(card, other);
        }
    }

    fn record_abilities(&mut self, game: &Played) {
        let Some(fired) = &game.fired else {
            return;
        };
        for &ability in fired {
            self.fired[ability] += 1;
        }
        for (card, games) in self.traced.iter_mut().enumerate() {
            *games += u64::from(game.reach.iter().any(|reach| reach[card] > Reach::Absent));
        }
    }

    fn join_classes(&mut self, card: usize, other: usize) {
        let (one, two) = (self.classes[card], self.classes[other]);
        if one != two {
            for class in self
                .classes
                .iter_mut()
                .filter(|class| **class == one.max(two))
            {
                *class = one.min(two);
            }
        }
    }
}

impl Paired {
    fn record(&mut self, run: &Run, deal: &Deal, new: &Played, old: &Played) {
        let contest = run.contest;
        let change = |seat| contest.merit(seat, new.outcome) - contest.merit(seat, old.outcome);
        self.other_results += u64::from(new.outcome != old.outcome);
        if let Some((pair, seat)) = deal.matchup {
            return self.matchups[pair].record(change(seat));
        }
        self.first_seat.record(change(0));
        self.rounds
            .record(i64::from(new.rounds) - i64::from(old.rounds));
        contest.record(&mut self.old, &old.holdings, |seat| {
            contest.merit(seat, old.outcome)
        });
        // Once two games part, they pick different cards, and have no row in common.
        if run.method.has_decks() {
            contest.record(&mut self.change, &new.holdings, change);
        }
    }
}

impl Total for Tally {
    fn add(&mut self, other: &Self) {
        self.games.add(&other.games);
        self.faulty.add(&other.faulty);
        keep_first(&mut self.faults, other.faults.iter().cloned());
        self.moments.add(&other.moments);
        for (card, &first) in other.classes.iter().enumerate() {
            self.join_classes(card, first);
        }
        self.reached.add(&other.reached);
        self.seats.add(&other.seats);
        self.matchups.add(&other.matchups);
        for (&rounds, games) in &other.lengths {
            self.lengths.entry(rounds).or_default().add(games);
        }
        self.traced.add(&other.traced);
        self.fired.add(&other.fired);
        if let (Some(paired), Some(other)) = (&mut self.paired, &other.paired) {
            paired.old.add(&other.old);
            paired.change.add(&other.change);
            paired.other_results.add(&other.other_results);
            paired.first_seat.add(&other.first_seat);
            paired.rounds.add(&other.rounds);
            paired.matchups.add(&other.matchups);
        }
    }
}
