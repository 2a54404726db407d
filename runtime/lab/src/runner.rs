//! One thread's game and agents, which are used again for game after game.

use evc_agents::{Agent, AgentKind};
use evc_vm::{Decision, Game, Seed, Setup};

use crate::move_limit::{MAX_MOVES, MoveLimit};

pub(crate) struct Runner {
    game: Game,
    agents: Vec<Box<dyn Agent + Send>>,
}

/// One for each team or for each seat. The last agent also takes any further ones.
pub(crate) fn seated(agents: &[AgentKind], setup: &Setup) -> impl Iterator<Item = AgentKind> {
    let indices = crate::teams::seating(setup.rules(), setup.seats(), agents.len());
    (indices.into_iter()).map(|index| {
        *agents
            .get(index)
            .or(agents.last())
            .unwrap_or(&AgentKind::Greedy)
    })
}

/// How many games a thread takes at once: few enough for an even finish, a lively progress bar and
/// a prompt stop, and enough to cost nothing. `quick` is the number for agents that do not search.
pub(crate) fn chunk_for(agents: &[AgentKind], quick: u64) -> u64 {
    match agents.iter().any(|agent| agent.searches()) {
        true => 1,
        false => quick,
    }
}

impl Runner {
    pub fn new(setup: &Setup, agents: &[AgentKind]) -> Self {
        let mut game = setup.unstarted();
        if !agents.iter().any(|agent| agent.searches()) {
            game.stop_trailing_cards();
        }
        Self {
            game,
            agents: seated(agents, setup)
                .map(|kind| kind.build(Seed::default()))
                .collect(),
        }
    }

    /// The game has no ending if it went on for too many moves.
    pub fn play(&mut self, setup: &Setup, seed: Seed) -> &mut Game {
        self.game.restart(setup, seed);
        self.play_out(seed, MAX_MOVES, |_, option| option)
    }

    /// The same, for at most `max_moves`. The `referee` sees each decision with the agent's option,
    /// and gives the one that is taken.
    pub fn play_watched(
        &mut self,
        setup: &Setup,
        seed: Seed,
        max_moves: u64,
        keeps_events: bool,
        referee: impl FnMut(Decision<'_>, usize) -> usize,
    ) -> &Game {
        match keeps_events {
            true => self.game = setup.start_with_events(seed),
            false => self.game.restart(setup, seed),
        }
        self.play_out(seed, max_moves, referee)
    }

    #[inline]
    fn play_out(
        &mut self,
        seed: Seed,
        max_moves: u64,
        mut referee: impl FnMut(Decision<'_>, usize) -> usize,
    ) -> &mut Game {
        let Self { game, agents } = self;
        if game.ending().is_some() {
            return game;
        }
        for (seat, agent) in agents.iter_mut().enumerate() {
            agent.reset(seed.of_seat(seat));
        }
        let mut limit = MoveLimit::new(max_moves);
        while let Some(decision) = game.decision()
            && limit.allows(game, decision.moves_this_turn())
        {
            let seat = decision.seat();
            let option = referee(decision, agents[seat].choose(decision.into()));
            game.apply(seat, option)
                .expect("an agent takes one of the options");
        }
        game
    }
}
