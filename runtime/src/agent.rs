use evc_agents::Agent as _;

use crate::{Decision, Game, Generator, Seed, View};

/// A player that is a program.
pub trait Agent {
    /// Gives the index of one of the options.
    fn choose(&mut self, seat: Seat<'_>) -> usize;

    /// Forgets the last game. From here on, its choices depend on the seed and its views alone.
    fn reset(&mut self, seed: Seed);
}

/// All that the seat which decides may know of a game.
#[derive(Clone, Copy, Debug)]
pub struct Seat<'a>(evc_agents::Seat<'a>);

impl<'a> From<Decision<'a>> for Seat<'a> {
    #[inline]
    fn from(decision: Decision<'a>) -> Self {
        Self(decision.0.into())
    }
}

impl<'a> Seat<'a> {
    /// What it is asked.
    #[inline]
    pub fn decision(&self) -> Decision<'a> {
        Decision(self.0.decision())
    }

    /// What it sees.
    pub fn view(&self) -> View {
        self.0.view()
    }

    /// A game that fits its view, with the unknown cards dealt anew and fresh chance.
    pub fn sample(&self, random: &mut Generator) -> Game {
        Game(self.0.sample(random))
    }
}

/// Takes a random option that is not a pass, while there is one and the turn is not endless.
#[derive(Clone, Debug)]
pub struct Greedy(evc_agents::Greedy);

impl Greedy {
    /// The seed decides its choices.
    pub fn new(seed: Seed) -> Self {
        Self(evc_agents::Greedy::new(seed))
    }
}

impl Agent for Greedy {
    #[inline]
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        self.0.choose(seat.0)
    }

    fn reset(&mut self, seed: Seed) {
        self.0.reset(seed);
    }
}
