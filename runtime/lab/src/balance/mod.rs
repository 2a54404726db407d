//! Measures what each card does for the chance of winning.
//!
//! It is an experiment, not a survey: chance decides who has which card (see [`Method`]), so a card
//! gets no credit for being held by whoever is ahead. Each game becomes a row of a regression on
//! the cards of all seats and on the seats themselves. The sums are [`Measurements`], and the
//! figures that follow from them a [`Report`].

mod catalog;
mod changes;
mod deal;
mod findings;
mod html;
mod measurements;
mod plots;
mod probe;
mod report;
mod sheets;
mod tally;
mod watch;

use evc_agents::AgentKind;
use evc_vm::{Deck, Generator, Rules, Seed, Setup};
use serde::{Deserialize, Serialize};

use self::catalog::Version;
pub use self::changes::Changes;
use self::deal::{Deal, Dealer};
pub use self::measurements::Measurements;
use self::measurements::Run;
pub use self::report::{CardFigures, GameLength, Matchup, Report, SilentAbility};
use self::tally::Tally;
use self::watch::{Played, Watch};
use crate::faults::Failure;
use crate::move_limit::MAX_MOVES;
use crate::patience::Patience;
use crate::runner::{Runner, chunk_for};
use crate::{FaultyGame, Shard, Workers, decks};

/// The first games of a run keep a trace, which is slower, to see which abilities fire.
const TRACED_GAMES: u64 = 5000;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BalanceOptions {
    pub games: u64,
    pub seed: Seed,
    /// It plays every seat.
    pub agent: AgentKind,
    /// By default, the fewest that the game allows.
    pub players: Option<usize>,
    /// The decks to measure in. Without any, the decks are random.
    pub decks: Vec<Deck>,
    /// Measures this card alone, which needs far fewer games.
    pub card: Option<String>,
    /// An earlier version of the game. Each game is played in both, with the same decks and seed.
    pub against: Option<Rules>,
}

impl Default for BalanceOptions {
    fn default() -> Self {
        Self {
            games: 50_000,
            seed: Seed(1),
            agent: AgentKind::Greedy,
            players: None,
            decks: Vec::new(),
            card: None,
            against: None,
        }
    }
}

/// How chance decides who has which card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Each seat has a random legal deck.
    RandomDecks,
    /// Each seat has one of the given decks, with a few cards swapped for random ones.
    GivenDecks,
    /// For a game without decks: whoever takes a card from an offer gets a random one of that offer.
    RandomPicks,
    /// For a game without decks in which more cards are dealt than taken: the opening hands.
    DealtHands,
}

impl Method {
    /// With decks, two versions of a game give each seat the same cards.
    fn has_decks(self) -> bool {
        matches!(self, Self::RandomDecks | Self::GivenDecks)
    }

    /// What a card's effect is, as a sentence.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::RandomDecks => {
                "A card's effect is what one copy adds to the chance of winning, in place of an \
                 average card in a random legal deck."
            }
            Self::GivenDecks => {
                "A card's effect is what one copy adds to the chance of winning, in place of an \
                 average card in the given decks."
            }
            Self::RandomPicks => {
                "This game has no decks to bring, so a card's effect is what taking it adds to the \
                 chance of winning, in place of an average card on offer."
            }
            Self::DealtHands => {
                "This game has no decks to bring, so a card's effect is what it adds to the chance \
                 of winning, in place of an average card in the opening hand."
            }
        }
    }
}

/// One card's figures, or None if the workers were stopped. Some thousands of games are enough.
///
/// ```no_run
/// # use std::sync::atomic::AtomicBool;
/// # use evc_lab::{BalanceOptions, Workers, measure_card};
/// # fn show(rules: &evc_vm::Rules, cancel: &AtomicBool) -> Result<(), String> {
/// let mut options = BalanceOptions::default();
/// options.games = 4000;
/// let progress = |games| println!("{games} more games are done");
/// let workers = Workers::new(2).reporting_to(&progress).stopped_by(cancel);
/// if let Some(card) = measure_card(rules, "Night Owl", options, &workers)? {
///     println!("{:?}", card.effect);
/// }
/// # Ok(())
/// # }
/// ```
pub fn measure_card(
    rules: &Rules,
    name: &str,
    mut options: BalanceOptions,
    workers: &Workers<'_>,
) -> Result<Option<CardFigures>, String> {
    options.card = Some(name.to_owned());
    let report = Balance::new(rules, options)?
        .run(Shard::WHOLE, workers)
        .report();
    if let Some(problem) = report.gave_up {
        return Err(problem);
    }
    if report.interrupted {
        return Ok(None);
    }
    let unmeasured = || match report.faults.first() {
        Some(fault) => fault.problem.clone(),
        None => format!("no player ever had `{name}` in place of another card"),
    };
    report
        .cards
        .first()
        .cloned()
        .map(Some)
        .ok_or_else(unmeasured)
}

#[derive(Debug)]
pub struct Balance {
    run: Run,
    agent: AgentKind,
    seed: Seed,
    dealer: Dealer,
    /// The game as it is, and then as it was.
    versions: Vec<Version>,
}

/// What one thread plays with, and what it has found.
struct Worker {
    /// For each version, from its first game on.
    runners: Vec<Option<Runner>>,
    tally: Tally,
}

impl Balance {
    pub fn new(rules: &Rules, options: BalanceOptions) -> Result<Self, String> {
        let contest = decks::contest(rules, options.players)?;
        let mut versions = vec![Version::current(rules)];
        if let Some(old) = &options.against {
            versions.push(Version::earlier(old, &versions[0], contest)?);
        }
        let dealer = Dealer::new(&versions, contest, &options)?;
        Ok(Self {
            run: Run::new(&versions, &dealer, &options),
            agent: options.agent,
            seed: options.seed,
            dealer,
            versions,
        })
    }

    pub fn run(&self, shard: Shard, workers: &Workers<'_>) -> Measurements {
        let new_worker = || Worker {
            runners: self.versions.iter().map(|_| None).collect(),
            tally: Tally::new(&self.run),
        };
        let mut patience = Patience::default();
        let done = workers.share_out(
            shard.of(self.run.games),
            chunk_for(&[self.agent], 50),
            &mut patience,
            new_worker,
            |worker, number| self.measure(worker, number),
            |Worker { tally, .. }, number, result| match result {
                Ok((deal, games)) => tally.record(&self.run, &deal, &games),
                Err(problem) => {
                    tally.record_fault(FaultyGame::new(number, self.seed.of_game(number), problem));
                }
            },
        );
        let tallies = done.iter().map(|worker| &worker.tally);
        let mut measurements = Measurements::new(self.run.clone(), shard, tallies);
        measurements.note_giving_up(patience.gave_up());
        measurements
    }

    /// One game, in each version.
    fn measure(&self, worker: &mut Worker, number: u64) -> Result<(Deal, Vec<Played>), Failure> {
        let seed = self.seed.of_game(number);
        // Chance in the game and the seats have the streams below this one.
        let mut random = Generator::new(seed.of_seat(usize::from(u8::MAX)));
        let deal = self.dealer.deal(number, &mut random);
        let is_traced = number < TRACED_GAMES && self.run.focus.is_none();
        let versions = self.versions.iter().zip(&mut worker.runners).enumerate();
        let games = versions.map(|(index, (version, runner))| {
            let watch = Watch::new(
                version,
                (&self.run, self.agent),
                &deal,
                random.clone(),
                is_traced && index == 0,
            );
            self.play(version, runner, &deal, seed, watch)
        });
        let games = games.collect::<Result<_, _>>()?;
        Ok((deal, games))
    }

    fn play(
        &self,
        version: &Version,
        runner: &mut Option<Runner>,
        deal: &Deal,
        seed: Seed,
        mut watch: Watch<'_>,
    ) -> Result<Played, Failure> {
        let decks = deal.decks.iter().map(|cards| version.deck_of(cards));
        let setup = Setup::new(&version.rules, decks.collect()).map_err(Failure::new)?;
        let runner = runner.get_or_insert_with(|| Runner::new(&setup, &[self.agent]));
        let is_traced = watch.is_traced;
        let game = runner.play_watched(&setup, seed, MAX_MOVES, is_traced, |decision, option| {
            watch.see(decision, option)
        });
        watch.finish(game)
    }
}
