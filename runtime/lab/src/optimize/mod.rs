//! Searches for the strongest legal deck.
//!
//! Random decks first show which cards tend to win. Then a population of decks is [bred](breeding):
//! all play the same games, the best are kept, and the rest are replaced by their offspring. Half of
//! those games are against earlier champions, so that the search goes on once the field is beaten.
//! The last survivors race against the field alone.
//!
//! The best of many looks better than it is, so the winner's strength is measured on fresh seeds.

mod best_deck;
mod breeding;
mod trials;

use std::cmp::Reverse;

use evc_agents::AgentKind;
use evc_bytecode::DesignId;
use evc_vm::{Deck, Generator, Rules, Seed};

pub use self::best_deck::{BestDeck, Copies, Rival};
use self::breeding::Breeder;
use self::trials::{Standing, Trials};
use crate::Workers;
use crate::decks::{self, Cards, Lineup};
use crate::merge::{Total, result_format};
use crate::stats::{Contest, rounded};

const POPULATION: usize = 48;
const SURVIVORS: usize = 12;
const MAX_GENERATIONS: u64 = 40;
/// With fewer games than this for each deck, there are fewer generations instead.
const GAMES_TO_JUDGE: u64 = 24;
/// How many random decks make up the field of a game that has no others.
const RANDOM_RIVALS: usize = 8;
/// So many games of agents that do not search take a moment.
const BATCH: u64 = 1000;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptimizeOptions {
    /// For the search and the final measurement together.
    pub games: u64,
    pub seed: Seed,
    /// It plays every seat.
    pub agent: AgentKind,
    /// By default, the fewest that the game allows.
    pub players: Option<usize>,
    /// The cards that the deck must have, a name for each copy.
    pub around: Vec<String>,
    /// The cards that it must not have.
    pub without: Vec<String>,
    /// The decks to beat. By default, the bundled ones. A random one stands for several.
    pub field: Vec<Deck>,
}

impl Default for OptimizeOptions {
    fn default() -> Self {
        Self {
            games: 200_000,
            seed: Seed(1),
            agent: AgentKind::Greedy,
            players: None,
            around: Vec::new(),
            without: Vec::new(),
            field: Vec::new(),
        }
    }
}

#[derive(Debug)]
pub struct Optimizer {
    rules: Rules,
    options: OptimizeOptions,
    contest: Contest,
    breeder: Breeder,
    names: Vec<String>,
    field: Vec<Cards>,
}

impl Optimizer {
    pub fn new(rules: &Rules, mut options: OptimizeOptions) -> Result<Self, String> {
        if !rules.has_decks() {
            return Err(format!(
                "{} is played without decks, so there is none to optimize; `evc balance` ranks its cards",
                rules.title()
            ));
        }
        let contest = decks::contest(rules, options.players)?;
        let (core, banned) = (
            Deck::of(rules, &options.around)?,
            Deck::of(rules, &options.without)?,
        );
        let maker = decks::maker(rules, contest, |card| !banned.designs().contains(&card))?;
        let has_random_rivals = options.field.iter().any(Deck::is_random);
        if has_random_rivals && !contest.has_rivals() {
            return Err(format!(
                "in {} the player meets only the game itself",
                rules.title()
            ));
        }
        options.field.retain(|deck| !deck.is_random());
        let mut rivals = match has_random_rivals && options.field.is_empty() {
            true => Vec::new(),
            false => Lineup::new(rules, contest, &options.field).rivals,
        };
        if let Some(deck) = left_out(&options.field, &rivals) {
            return Err(format!(
                "`{}` is a player's deck, and in {} the player meets only the game itself",
                deck.name(),
                rules.title()
            ));
        }
        let example = rivals
            .first()
            .filter(|_| options.around.is_empty())
            .unwrap_or(&core);
        let pool = maker.pool_of(example.designs()).clone();
        rivals.retain(|deck| contest.is_solo || maker.pool_of(deck.designs()).cards == pool.cards);
        if let Some(deck) = left_out(&options.field, &rivals) {
            let others = match options.around.is_empty() {
                true => format!("`{}`", options.field[0].name()),
                false => "the cards that the deck must have".into(),
            };
            return Err(format!(
                "`{}` is in another group of the sweep than {others}, and groups never meet",
                deck.name()
            ));
        }
        let mut random = Generator::new(options.seed);
        let (names, field) = field(&rivals, contest, has_random_rivals, || {
            maker.around(&[], &pool, &mut random)
        });
        Ok(Self {
            breeder: Breeder::new(rules, maker, pool, core.designs())?,
            rules: rules.clone(),
            options,
            contest,
            names,
            field,
        })
    }

    pub fn run(&self, workers: &Workers<'_>) -> BestDeck {
        let mut trials = Trials::new(&self.rules, self.contest, &self.options, *workers);
        let mut random = Generator::new(self.options.seed.of_seat(0));
        let tenth = self.options.games / 10;
        let favourites = self.scout(&mut trials, 2 * tenth, &mut random);
        let survivors = self.evolve(&mut trials, 6 * tenth, &favourites, &mut random);
        let race = tenth / SURVIVORS as u64;
        let best = trials.ranked(survivors, &self.field, race).remove(0);
        let mut fresh_games = tenth.max(1);
        // Even an interrupted search says how strong its deck is, if that takes just a moment.
        if workers.is_stopped() && !self.options.agent.searches() {
            trials.workers = workers.unstoppable();
            fresh_games = fresh_games.min(BATCH);
        }
        let results = trials.against_each(&best, &self.field, fresh_games);
        self.result(&best, &results, trials, workers.is_stopped())
    }

    /// The cards of the pool, the most promising first.
    fn scout(&self, trials: &mut Trials<'_>, games: u64, random: &mut Generator) -> Cards {
        let mut sums = vec![(0.0, 0.0); self.rules.designs().len()];
        for start in (0..games).step_by(BATCH as usize) {
            let batch = start..games.min(start + BATCH);
            let decks: Vec<Cards> = batch.map(|_| self.breeder.fresh(random)).collect();
            // Random decks would lose to the field too often to tell one from another.
            let fitness = trials.once_each(
                &decks,
                if self.contest.has_rivals() {
                    &decks
                } else {
                    &self.field
                },
            );
            if trials.is_stopped() {
                break;
            }
            let mean = fitness.iter().sum::<i64>() as f64 / decks.len() as f64;
            for (deck, fitness) in decks.iter().zip(fitness) {
                for card in deck {
                    let (gain, count) = &mut sums[card.index()];
                    *gain += fitness as f64 - mean;
                    *count += 1.0;
                }
            }
        }
        let promise = |card: &DesignId| {
            let (gain, count) = sums[card.index()];
            gain / (count + 1.0)
        };
        let mut cards = self.breeder.pool.cards.clone();
        cards.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        cards
    }

    /// The best decks of the last generation, the best first.
    fn evolve(
        &self,
        trials: &mut Trials<'_>,
        games: u64,
        favourites: &[DesignId],
        random: &mut Generator,
    ) -> Vec<Cards> {
        let games_in_all = games / POPULATION as u64;
        let generations = (games_in_all / GAMES_TO_JUDGE).clamp(1, MAX_GENERATIONS);
        let mut population: Vec<Cards> = (0..POPULATION)
            .map(|_| self.breeder.promising(favourites, random))
            .collect();
        let mut champions: Vec<Cards> = Vec::new();
        for _ in 0..generations {
            while population.len() < POPULATION {
                population.push(
                    self.breeder
                        .child(&population[..SURVIVORS], favourites, random),
                );
            }
            let recent = champions.iter().rev().take(self.field.len());
            let rivals: Vec<Cards> = self.field.iter().chain(recent).cloned().collect();
            population = trials.ranked(population, &rivals, games_in_all / generations);
            population.truncate(SURVIVORS);
            champions.extend(self.contest.has_rivals().then(|| population[0].clone()));
        }
        population
    }

    fn result(
        &self,
        best: &[DesignId],
        standings: &[Standing],
        trials: Trials<'_>,
        interrupted: bool,
    ) -> BestDeck {
        let mut names: Vec<&str> = best
            .iter()
            .map(|&card| self.rules.card_with(card).name())
            .collect();
        names.sort_unstable();
        let mut deck: Vec<_> = (names.chunk_by(|a, b| a == b))
            .map(|copies| (copies.len(), copies[0].to_owned()))
            .collect();
        deck.sort_by_key(|&(copies, _)| Reverse(copies));
        let mut total = Standing::default();
        standings.iter().for_each(|standing| total.add(standing));
        let rate = |standing: &Standing| standing.results.rate(self.contest.sides(), 1);
        let against = self.names.iter().zip(standings);
        let gave_up = trials.patience.gave_up();
        BestDeck {
            format: result_format(gave_up.is_some()),
            game: self.rules.name().to_owned(),
            agent: self.options.agent.to_string(),
            seed: self.options.seed.0.to_string(),
            games: trials.games,
            interrupted: interrupted || gave_up.is_some(),
            gave_up,
            deck: deck
                .into_iter()
                .map(|(copies, name)| Copies { name, copies })
                .collect(),
            strength: rate(&total),
            mean_rounds: rounded(total.rounds as f64 / total.results.games.max(1) as f64),
            against: (against.filter_map(|(name, standing)| {
                Some(Rival {
                    deck: name.clone(),
                    rate: rate(standing)?,
                })
            }))
            .collect(),
            faulty: trials.faulty,
            faults: trials.faults,
        }
    }
}

/// The first of the given decks that is not among the rivals.
fn left_out<'a>(given: &'a [Deck], rivals: &[Deck]) -> Option<&'a Deck> {
    (given.iter()).find(|deck| rivals.iter().all(|rival| rival.designs() != deck.designs()))
}

/// The names and the cards of the decks to beat.
fn field(
    rivals: &[Deck],
    contest: Contest,
    has_random_rivals: bool,
    mut random_deck: impl FnMut() -> Cards,
) -> (Vec<String>, Vec<Cards>) {
    if rivals.is_empty() && !contest.has_rivals() {
        return (vec!["the game".into()], vec![Cards::new()]);
    }
    let mut field = (
        decks::distinct_names(rivals.iter().map(Deck::name)),
        rivals.iter().map(|deck| deck.designs().to_vec()).collect(),
    );
    if has_random_rivals || rivals.is_empty() {
        field.extend((1..=RANDOM_RIVALS).map(|it| (format!("random deck {it}"), random_deck())));
    }
    field
}
