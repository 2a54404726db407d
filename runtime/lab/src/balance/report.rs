//! The figures that follow from the measurements.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Changes, Measurements, Method};
use crate::FaultyGame;
use crate::merge::{Total, result_format};
use crate::spread::percentile;
use crate::stats::{Effect, Estimate, Moments, Rate, Results, rounded};
use crate::teams::{first_of, members};

/// Chances and rates are from 0 to 1. It holds nothing that varies from run to run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    format: u32,
    pub game: String,
    pub title: String,
    pub method: Method,
    pub agent: String,
    pub seed: String,
    pub games: u64,
    /// The run was stopped before all its games were played.
    pub interrupted: bool,
    /// It was stopped because its games kept failing, the last of them with this problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gave_up: Option<String>,
    /// The strongest first. The intervals of all cards together have a confidence of 95%.
    pub cards: Vec<CardFigures>,
    /// The cards that no player ever had in place of another.
    pub unmeasured: Vec<String>,
    /// Each player's win rate, the first player's first.
    pub seats: Vec<Rate>,
    /// Where some seats are together for the whole game, the seats of each team, from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Vec<usize>>,
    /// The win rate of a team that is no better than its rivals.
    #[serde(skip)]
    pub equal_share: f64,
    /// The first player's win rate less an equal share. There is none without rivals.
    pub first_player_advantage: Option<Effect>,
    pub length: GameLength,
    pub matchups: Vec<Matchup>,
    pub never_fired: Vec<SilentAbility>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Changes>,
    pub faulty: u64,
    pub faults: Vec<FaultyGame>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardFigures {
    pub name: String,
    pub kind: String,
    /// On the chance of winning. See [`Method::meaning`].
    #[serde(flatten)]
    pub effect: Effect,
    /// Win rates. There is none where that never happened.
    pub in_deck: Option<Rate>,
    pub drawn: Option<Rate>,
    pub played: Option<Rate>,
    /// The effect less that in the old version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Effect>,
}

/// In rounds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameLength {
    pub mean: f64,
    /// Nine games in ten lie between these two.
    pub short: u32,
    pub long: u32,
    /// How many games had each length.
    pub games: BTreeMap<u32, u64>,
}

/// How one named deck does against another, over all seats.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    pub deck: String,
    pub against: String,
    #[serde(flatten)]
    pub rate: Rate,
    /// The rate less that in the old version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Effect>,
}

/// An ability that never changed anything, though players had its card.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SilentAbility {
    pub card: String,
    /// The event that it waits for, or the value that it modifies.
    pub trigger: String,
    pub file: String,
    pub line: u32,
    /// The traced games in which a player had the card.
    pub games: u64,
}

impl Report {
    /// The decks of the matchup table's rows, and those of its columns.
    pub fn matchup_decks(&self) -> [Vec<&str>; 2] {
        let (mut rows, mut columns): (Vec<&str>, Vec<&str>) = self
            .matchups
            .iter()
            .map(|matchup| (&*matchup.deck, &*matchup.against))
            .unzip();
        for names in [&mut rows, &mut columns] {
            names.sort_unstable();
            names.dedup();
        }
        [rows, columns]
    }

    /// From 1. Without teams it is the seat's own number.
    pub fn team_number(&self, seat: usize) -> usize {
        1 + self
            .teams
            .iter()
            .position(|team| team.contains(&seat))
            .unwrap_or(seat)
    }

    pub fn matchup(&self, deck: &str, against: &str) -> Option<&Matchup> {
        (self.matchups.iter()).find(|matchup| matchup.deck == deck && matchup.against == against)
    }
}

impl Measurements {
    pub fn report(&self) -> Report {
        let (run, tally) = (&self.run, &self.tally);
        let mut effects = self.effects(&tally.moments);
        let is_wanted = |card: usize| run.focus.is_none_or(|focus| focus == card);
        let unmeasured = (run.cards.iter().enumerate())
            .filter(|&(card, _)| is_wanted(card) && effects[card].is_none());
        let unmeasured = unmeasured.map(|(_, entry)| entry.name.clone()).collect();
        for (card, effect) in effects.iter_mut().enumerate() {
            *effect = effect.filter(|_| is_wanted(card));
        }
        let comparison = self.comparison(&effects);
        let sides = run.contest.sides();
        let seats: Vec<Rate> = tally
            .seats
            .iter()
            .filter_map(|results| results.rate(sides, 1))
            .collect();
        let equal_share = self.equal_share(&seats);
        let advantage = |first: &Rate| {
            let [effect, low, high] =
                [first.rate, first.low, first.high].map(|rate| rounded(rate - equal_share));
            Effect { effect, low, high }
        };
        let cards = self.cards(&effects, |card| comparison.as_ref()?.cards[card]);
        let matchups = self.matchups(|pair| comparison.as_ref()?.matchup(pair));
        Report {
            format: result_format(self.gave_up.is_some() || run.contest.teams.is_some()),
            game: run.game.clone(),
            title: run.title.clone(),
            method: run.method,
            agent: run.agent.clone(),
            seed: run.seed.clone(),
            games: tally.games,
            interrupted: self.interrupted,
            gave_up: self.gave_up.clone(),
            against: comparison
                .as_ref()
                .map(|comparison| comparison.summary(&cards)),
            cards,
            unmeasured,
            first_player_advantage: seats
                .first()
                .filter(|_| run.contest.has_rivals())
                .map(advantage),
            teams: match run.contest.teams {
                Some(_) => run
                    .contest
                    .teams()
                    .map(|team| members(team).collect())
                    .collect(),
                None => Vec::new(),
            },
            equal_share,
            seats,
            length: GameLength::of(&tally.lengths),
            matchups,
            never_fired: self.silent_abilities(),
            faulty: tally.faulty,
            faults: tally.faults.clone(),
        }
    }

    /// Where several may win or all may lose, the teams' rates do not come to one.
    fn equal_share(&self, seats: &[Rate]) -> f64 {
        let contest = self.run.contest;
        let rates = contest.teams().filter_map(|team| seats.get(first_of(team)));
        let total: f64 = rates.map(|rate| rate.rate).sum();
        let is_whole = !contest.has_rivals() || (total - 1.0).abs() < 0.001;
        (if is_whole { 1.0 } else { total }) / contest.sides() as f64
    }

    /// For each card, as a difference in the chance of winning.
    pub(super) fn effects(&self, moments: &Moments) -> Vec<Option<Estimate>> {
        let estimates = moments.fit(&self.tally.classes, self.run.unit() as f64);
        let scaled = |estimate: Option<Estimate>| Some(estimate?.scaled(self.run.contest.scale()));
        estimates.into_iter().map(scaled).collect()
    }

    fn cards(
        &self,
        effects: &[Option<Estimate>],
        change: impl Fn(usize) -> Option<Effect>,
    ) -> Vec<CardFigures> {
        let tests = effects.iter().flatten().count();
        let figures = |(card, effect): (usize, &Option<Estimate>)| {
            let entry = &self.run.cards[card];
            let [in_deck, drawn, played] = [0, 1, 2]
                .map(|stage| self.tally.reached[card][stage].rate(self.run.contest.sides(), tests));
            Some(CardFigures {
                name: entry.name.clone(),
                kind: entry.kind.clone(),
                effect: (*effect)?.effect(tests, 1.0),
                in_deck,
                drawn,
                played,
                change: change(card),
            })
        };
        let mut cards: Vec<CardFigures> = effects.iter().enumerate().filter_map(figures).collect();
        cards.sort_by(|a, b| b.effect.effect.total_cmp(&a.effect.effect));
        cards
    }

    /// In a duel, the games of one deck against another are also those of the other against it.
    pub(super) fn mirror_of(&self, pair: usize) -> Option<usize> {
        let (deck, rival) = self.run.pairs[pair];
        let mirror = self.run.pairs.binary_search(&(rival, deck)).ok();
        mirror.filter(|_| self.run.contest.is_closed() && self.run.contest.sides() == 2)
    }

    fn matchups(&self, change: impl Fn(usize) -> Option<Effect>) -> Vec<Matchup> {
        let matchup = |(pair, &(deck, rival)): (usize, &(usize, usize))| {
            let mut results: Results = self.tally.matchups[pair];
            if let Some(mirror) = self.mirror_of(pair) {
                results.add(&self.tally.matchups[mirror].of_opponent());
            }
            Some(Matchup {
                deck: self.run.decks[deck].clone(),
                against: self.run.rivals[rival].clone(),
                rate: results.rate(self.run.contest.sides(), 1)?,
                change: change(pair),
            })
        };
        self.run
            .pairs
            .iter()
            .enumerate()
            .filter_map(matchup)
            .collect()
    }

    fn silent_abilities(&self) -> Vec<SilentAbility> {
        (self.run.abilities.iter().zip(&self.tally.fired))
            .filter(|&(ability, &fired)| fired == 0 && self.tally.traced[ability.card] > 0)
            .map(|(ability, _)| SilentAbility {
                card: self.run.cards[ability.card].name.clone(),
                trigger: ability.trigger.clone(),
                file: ability.file.clone(),
                line: ability.line,
                games: self.tally.traced[ability.card],
            })
            .collect()
    }
}

impl GameLength {
    fn of(games: &BTreeMap<u32, u64>) -> Self {
        let total: f64 = games.values().map(|&count| count as f64).sum();
        let rounds: f64 = games
            .iter()
            .map(|(&rounds, &count)| f64::from(rounds) * count as f64)
            .sum();
        Self {
            mean: rounded(rounds / total.max(1.0)),
            short: percentile(games, 0.05),
            long: percentile(games, 0.95),
            games: games.clone(),
        }
    }
}
