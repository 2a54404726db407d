//! Players that are programs.

use crate::{Decision, Game, Generator, Seed, View, Viewer};

/// Makes one seat's decisions.
pub trait Agent {
    /// Gives the index of one of the options.
    fn choose(&mut self, seat: Seat<'_>) -> usize;

    /// Forgets the last game. From here on, its choices depend on the seed and its views alone.
    fn reset(&mut self, seed: Seed);
}

/// All that the seat which decides may know of a game.
#[derive(Clone, Copy, Debug)]
pub struct Seat<'a>(Decision<'a>);

impl<'a> From<Decision<'a>> for Seat<'a> {
    #[inline]
    fn from(decision: Decision<'a>) -> Self {
        Self(decision)
    }
}

impl<'a> Seat<'a> {
    #[inline]
    pub fn decision(&self) -> Decision<'a> {
        self.0
    }

    pub fn view(&self) -> View {
        self.0.game.view(Viewer::Seat(self.0.seat()))
    }

    /// A game that fits this seat's view, with the unknown cards dealt anew and fresh chance.
    pub fn sample(&self, random: &mut Generator) -> Game {
        let mut game = self.0.game.clone();
        game.deal_anew(self.0.seat(), random);
        game
    }
}

/// Takes any option.
#[derive(Clone, Debug)]
pub struct Random(Generator);

impl Random {
    pub fn new(seed: Seed) -> Self {
        Self(Generator::new(seed))
    }
}

impl Agent for Random {
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        self.0.below(seat.decision().option_count())
    }

    fn reset(&mut self, seed: Seed) {
        *self = Self::new(seed);
    }
}

/// Takes a random option that is not a pass, while there is one.
#[derive(Clone, Debug)]
pub struct Greedy(Generator);

impl Greedy {
    pub fn new(seed: Seed) -> Self {
        Self(Generator::new(seed))
    }
}

impl Agent for Greedy {
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        let decision = seat.decision();
        let deeds = || (0..decision.option_count()).filter(|&option| !decision.passes(option));
        match deeds().count() {
            0 => 0,
            count => deeds().nth(self.0.below(count)).unwrap_or(0),
        }
    }

    fn reset(&mut self, seed: Seed) {
        *self = Self::new(seed);
    }
}
