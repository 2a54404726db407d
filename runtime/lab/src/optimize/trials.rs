//! Plays the games by which a search judges its decks. No seed is used in two trials.

use std::cmp::Reverse;

use evc_agents::AgentKind;
use evc_bytecode::DesignId;
use evc_vm::{Deck, Rules, Seed, Setup};

use super::OptimizeOptions;
use crate::decks::Cards;
use crate::faults::{Failure, keep_first};
use crate::merge::Total;
use crate::outcome::Outcome;
use crate::patience::Patience;
use crate::runner::{Runner, chunk_for};
use crate::stats::{Contest, Results};
use crate::teams::{self, Seats};
use crate::{FaultyGame, Workers};

/// What a win is worth. Each round takes one off, up to half of it, so that of two decks that
/// always win the quicker is found.
const WIN: i64 = 200;

pub(super) struct Trials<'a> {
    rules: &'a Rules,
    contest: Contest,
    agent: AgentKind,
    seed: Seed,
    pub workers: Workers<'a>,
    pub patience: Patience,
    pub games: u64,
    pub faulty: u64,
    pub faults: Vec<FaultyGame>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub results: Results,
    pub rounds: u64,
    fitness: i64,
}

/// One game of a trial.
struct Bout<'a> {
    /// The standing that it counts for.
    standing: usize,
    deck: &'a [DesignId],
    rival: &'a [DesignId],
    /// Games with one number have one seed and team.
    number: u64,
}

/// With the last round.
type Ending = (Outcome, u32);

#[derive(Default)]
struct Worker {
    runner: Option<Runner>,
    standings: Vec<Standing>,
    games: u64,
    faulty: u64,
    faults: Vec<FaultyGame>,
}

impl<'a> Trials<'a> {
    pub fn new(
        rules: &'a Rules,
        contest: Contest,
        options: &OptimizeOptions,
        workers: Workers<'a>,
    ) -> Self {
        Self {
            rules,
            contest,
            agent: options.agent,
            seed: options.seed,
            workers,
            patience: Patience::default(),
            games: 0,
            faulty: 0,
            faults: Vec::new(),
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.workers.is_stopped() || self.patience.gave_up().is_some()
    }

    /// The best first, after the same games for each. If the run is stopped, the order stays.
    pub fn ranked(&mut self, decks: Vec<Cards>, rivals: &[Cards], games: u64) -> Vec<Cards> {
        let count = decks.len() as u64;
        let teams = self.contest.team_count() as u64;
        let standings = self.play(decks.len(), count * games, |game| {
            let (standing, number) = ((game % count) as usize, game / count);
            let rival = &rivals[(number / teams) as usize % rivals.len()];
            Bout {
                standing,
                deck: &decks[standing],
                rival,
                number,
            }
        });
        let mut ranked: Vec<_> = decks.into_iter().zip(standings).collect();
        if !self.is_stopped() {
            ranked.sort_by_key(|(_, standing)| Reverse(standing.fitness));
        }
        ranked.into_iter().map(|(deck, _)| deck).collect()
    }

    /// The fitness of each deck in one game of its own.
    pub fn once_each(&mut self, decks: &[Cards], rivals: &[Cards]) -> Vec<i64> {
        let standings = self.play(decks.len(), decks.len() as u64, |number| {
            let standing = number as usize;
            Bout {
                standing,
                deck: &decks[standing],
                rival: &rivals[(standing + 1) % rivals.len()],
                number,
            }
        });
        standings.iter().map(|standing| standing.fitness).collect()
    }

    /// How one deck does against each rival, in so many games in all.
    pub fn against_each(
        &mut self,
        deck: &[DesignId],
        rivals: &[Cards],
        games: u64,
    ) -> Vec<Standing> {
        let teams = self.contest.team_count() as u64;
        self.play(rivals.len(), games, |number| {
            let standing = (number / teams) as usize % rivals.len();
            Bout {
                standing,
                deck,
                rival: &rivals[standing],
                number,
            }
        })
    }

    fn play<'b>(
        &mut self,
        standings: usize,
        games: u64,
        bout: impl Fn(u64) -> Bout<'b> + Sync,
    ) -> Vec<Standing> {
        let mut totals = vec![Standing::default(); standings];
        let new_worker = || Worker {
            standings: totals.clone(),
            ..Worker::default()
        };
        let mut patience = std::mem::take(&mut self.patience);
        let done = self.workers.share_out(
            0..games,
            chunk_for(&[self.agent], 50),
            &mut patience,
            new_worker,
            |worker, game| self.play_one(worker, &bout(game)),
            |worker, game, ending| self.count(worker, game, &bout(game), ending),
        );
        self.patience = patience;
        for worker in done {
            totals.add(&worker.standings);
            self.games += worker.games;
            self.faulty += worker.faulty;
            keep_first(&mut self.faults, worker.faults);
        }
        totals
    }

    fn seed_and_team(&self, bout: &Bout<'_>) -> (Seed, Seats) {
        let seed = self.seed.of_game(self.games + bout.number);
        (seed, self.contest.team(bout.number))
    }

    fn play_one(&self, worker: &mut Worker, bout: &Bout<'_>) -> Result<Ending, Failure> {
        let (seed, team) = self.seed_and_team(bout);
        let mut decks = vec![Deck::of_designs(bout.rival.to_vec()); self.contest.seats];
        for seat in teams::members(team) {
            decks[seat] = Deck::of_designs(bout.deck.to_vec());
        }
        let setup = Setup::new(self.rules, decks).map_err(Failure::new)?;
        let runner = (worker.runner).get_or_insert_with(|| Runner::new(&setup, &[self.agent]));
        let game = runner.play(&setup, seed);
        Ok((Outcome::of(game)?, game.round()))
    }

    fn count(
        &self,
        worker: &mut Worker,
        game: u64,
        bout: &Bout<'_>,
        ending: Result<Ending, String>,
    ) {
        let (seed, team) = self.seed_and_team(bout);
        worker.games += 1;
        match ending {
            Ok((outcome, rounds)) => {
                worker.standings[bout.standing].record(teams::first_of(team), outcome, rounds)
            }
            Err(problem) => {
                worker.faulty += 1;
                keep_first(
                    &mut worker.faults,
                    [FaultyGame::new(self.games + game, seed, problem)],
                );
            }
        }
    }
}

impl Standing {
    fn record(&mut self, seat: usize, outcome: Outcome, rounds: u32) {
        self.results.record(seat, outcome);
        self.rounds += u64::from(rounds);
        self.fitness += match outcome.has_won(seat) {
            true => WIN - i64::from(rounds).min(WIN / 2),
            false if outcome.is_drawn() => WIN / 4,
            false => 0,
        };
    }
}

impl Total for Standing {
    fn add(&mut self, other: &Self) {
        self.results.add(&other.results);
        self.rounds.add(&other.rounds);
        self.fitness.add(&other.fitness);
    }
}
