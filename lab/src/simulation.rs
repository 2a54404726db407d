//! Plays one match-up again and again.

use evc_runtime::{Agent, Ending, Game, Record, Recording, Seed, Setup};

use crate::summary::{FaultyGame, Run};
use crate::workers::share_out;
use crate::{AgentKind, Shard, Summary};

/// A game with more moves than this is faulty: its agents repeat some action for ever.
pub const MAX_MOVES: u64 = 200_000;

#[derive(Clone, Debug)]
pub struct Simulation {
    setup: Setup,
    agents: Vec<AgentKind>,
    seed: Seed,
    games: u64,
}

/// What one thread plays with.
struct Table {
    game: Game,
    agents: Vec<Box<dyn Agent + Send>>,
    summary: Summary,
}

impl Simulation {
    /// The last agent also takes any further seats.
    pub fn new(setup: Setup, agents: &[AgentKind], seed: Seed, games: u64) -> Self {
        let agent = |seat| {
            *agents
                .get(seat)
                .or(agents.last())
                .unwrap_or(&AgentKind::Greedy)
        };
        Self {
            agents: (0..setup.seats()).map(agent).collect(),
            setup,
            seed,
            games,
        }
    }

    /// `progress` is told how many more games are done.
    pub fn run(&self, shard: Shard, threads: usize, progress: impl Fn(u64) + Sync) -> Summary {
        let empty = Summary::new(self.description(), shard);
        let new_table = || Table {
            game: self.setup.start(self.seed),
            agents: self.agents(self.seed),
            summary: empty.clone(),
        };
        let tables = share_out(
            shard.of(self.games),
            threads,
            new_table,
            |table, numbers| {
                numbers.clone().for_each(|number| self.play(table, number));
                progress(numbers.end - numbers.start);
            },
        );
        (tables.into_iter()).fold(empty, |total, table| total.plus(table.summary))
    }

    /// Plays one game of the run again, move by move. Games are numbered from 0.
    pub fn record(&self, number: u64) -> Record {
        let seed = self.seed.of_game(number);
        let mut agents = self.agents(seed);
        let mut recording = Recording::start(&self.setup, seed, &format!("game {}", number + 1));
        for _ in 0..MAX_MOVES {
            let Some(decision) = recording.game().decision() else {
                break;
            };
            let seat = decision.seat();
            let option = agents[seat].choose(decision.into());
            recording
                .apply(seat, option)
                .expect("an agent takes one of the options");
        }
        recording.record().clone()
    }

    fn agents(&self, seed: Seed) -> Vec<Box<dyn Agent + Send>> {
        let seats = self.agents.iter().enumerate();
        seats
            .map(|(seat, kind)| kind.build(seed.of_seat(seat)))
            .collect()
    }

    fn play(&self, table: &mut Table, number: u64) {
        let Table {
            game,
            agents,
            summary,
        } = table;
        let seed = self.seed.of_game(number);
        game.restart(&self.setup, seed);
        for (seat, agent) in agents.iter_mut().enumerate() {
            agent.reset(seed.of_seat(seat));
        }
        for _ in 0..MAX_MOVES {
            let Some(decision) = game.decision() else {
                break;
            };
            let seat = decision.seat();
            let option = agents[seat].choose(decision.into());
            game.apply(seat, option)
                .expect("an agent takes one of the options");
        }
        let problem = match game.ending() {
            Some(Ending::Won(seat)) => return summary.add(Some(*seat), game.round()),
            Some(Ending::Faulty(fault)) => fault.to_string(),
            Some(_) => return summary.add(None, game.round()),
            None => format!("the game went on for more than {MAX_MOVES} moves"),
        };
        summary.add_fault(FaultyGame {
            game: number + 1,
            seed: seed.0.to_string(),
            problem,
        });
    }

    fn description(&self) -> Run {
        let rules = self.setup.rules();
        let decks = self.setup.decks();
        Run {
            game: rules.name().to_owned(),
            behaviour: rules.behaviour_hash().to_owned(),
            decks: decks.iter().map(|deck| deck.name().to_owned()).collect(),
            deck_hashes: decks.iter().map(|deck| deck.fingerprint()).collect(),
            agents: self.agents.iter().map(AgentKind::to_string).collect(),
            seed: self.seed.0.to_string(),
            games: self.games,
        }
    }
}
