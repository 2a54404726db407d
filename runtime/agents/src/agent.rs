//! What an agent is, and the two that do not search.

use evc_vm::{Dealer, Decision, Game, Generator, Seed, View, Viewer};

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
        self.0.game().view(Viewer::Seat(self.0.seat()))
    }

    /// A game that fits this seat's view, with the unknown cards dealt anew and fresh chance.
    pub fn sample(&self, random: &mut Generator) -> Game {
        Dealer::new(self.0.game(), self.0.seat()).sample(random)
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

/// After this many decisions in one turn, some free action is being repeated for ever.
pub(crate) const LONG_TURN: u32 = 200;
/// After this many, an agent that searches passes unless a move gains something.
pub(crate) const WEARY_TURN: u32 = 20;

/// Takes a random option that is not a pass, while there is one and the turn is not endless.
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
        pass_or_not(
            decision,
            decision.moves_this_turn() >= LONG_TURN,
            &mut self.0,
        )
    }

    fn reset(&mut self, seed: Seed) {
        *self = Self::new(seed);
    }
}

/// A random option that passes, or one that does not. Where there is no such option, another.
#[inline]
pub(crate) fn pass_or_not(
    decision: Decision<'_>,
    should_pass: bool,
    random: &mut Generator,
) -> usize {
    let is_wanted = || decision.passing().map(|passes| passes == should_pass);
    let mut left = match is_wanted().filter(|&it| it).count() {
        0 if should_pass => return random.below(decision.option_count()),
        0 => return 0,
        count => random.below(count) + 1,
    };
    let is_picked = |is_wanted| {
        left -= usize::from(is_wanted);
        left == 0
    };
    is_wanted().position(is_picked).unwrap_or(0)
}

/// Of more options than this, such as all the numbers in a range, an even spread is weighed.
const MAX_OPTIONS: usize = 256;

#[inline]
pub(crate) fn weighed_options(decision: Decision<'_>) -> impl Iterator<Item = usize> {
    let count = decision.option_count();
    let is_weighed = move |&option: &usize| {
        count <= MAX_OPTIONS
            || option % count.div_ceil(MAX_OPTIONS) == 0
            || option + 1 == count
            || decision.passes(option)
    };
    (0..count).filter(is_weighed)
}
