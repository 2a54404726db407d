//! Plays one match-up again and again.

use evc_agents::{Agent, AgentKind};
use evc_vm::{Record, Recording, Seed, Setup};

use crate::move_limit::{MAX_MOVES, MoveLimit};
use crate::patience::Patience;
use crate::runner::{Runner, chunk_for, seated};
use crate::summary::{Played, Run};
use crate::{FaultyGame, Shard, Summary, Workers};

#[derive(Clone, Debug)]
pub struct Simulation {
    setup: Setup,
    agents: Vec<AgentKind>,
    seed: Seed,
    games: u64,
}

impl Simulation {
    /// The agents are [seated](crate::seating) by team, and the last also takes any further seats.
    pub fn new(setup: Setup, agents: &[AgentKind], seed: Seed, games: u64) -> Self {
        Self {
            agents: seated(agents, &setup).collect(),
            setup,
            seed,
            games,
        }
    }

    pub fn run(&self, shard: Shard, workers: &Workers<'_>) -> Summary {
        let empty = Summary::new(self.description(), shard);
        let new_runner = || (Runner::new(&self.setup, &self.agents), empty.clone());
        let mut patience = Patience::default();
        let runners = workers.share_out(
            shard.of(self.games),
            chunk_for(&self.agents, 1000),
            &mut patience,
            new_runner,
            |(runner, _), number| {
                let game = runner.play(&self.setup, self.seed.of_game(number));
                Played::of(game)
            },
            |(_, summary), number, result| match result {
                Ok(played) => summary.add(played),
                Err(problem) => {
                    summary.add_fault(FaultyGame::new(number, self.seed.of_game(number), problem));
                }
            },
        );
        let mut total =
            (runners.into_iter()).fold(empty, |total, (_, summary)| total.plus(summary));
        total.interrupted = total.games < shard.size(self.games);
        total.note_giving_up(patience.gave_up());
        total
    }

    /// Plays one game of the run again, move by move. Games are numbered from 0.
    pub fn record(&self, number: u64) -> Record {
        self.recording(number).record().clone()
    }

    pub(crate) fn recording(&self, number: u64) -> Recording {
        let seed = self.seed.of_game(number);
        let mut agents = self.agents(seed);
        let mut recording = Recording::start(&self.setup, seed, &format!("game {}", number + 1));
        let mut limit = MoveLimit::new(MAX_MOVES);
        while let Some(decision) = recording.game().decision()
            && limit.allows(recording.game(), decision.moves_this_turn())
        {
            let seat = decision.seat();
            let option = agents[seat].choose(decision.into());
            recording
                .apply(seat, option)
                .expect("an agent takes one of the options");
        }
        recording
    }

    fn agents(&self, seed: Seed) -> Vec<Box<dyn Agent + Send>> {
        let seats = self.agents.iter().enumerate();
        seats
            .map(|(seat, kind)| kind.build(seed.of_seat(seat)))
            .collect()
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
