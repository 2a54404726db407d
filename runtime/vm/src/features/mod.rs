//! A decision as numbers, for an agent that learns. They hold only what its seat may know.
//!
//! A feature's key is made of the names that the game gives things, and never of their places in a
//! bundle. So what is learned of one version of a game holds for the next.

mod key;
mod lens;
mod options;
mod situation;

use evc_bytecode::AttributeId;

use self::key::Key;
use self::lens::Lens;
use crate::machine::{Board, Loaded, Machine};
use crate::weights::Feature;
use crate::{Decision, Game, Rules};

/// What a modifier may cost before the stored value has to do.
const STEPS_FOR_A_VALUE: i64 = 10_000;

/// Looks at one decision after another, in memory that it keeps.
#[derive(Clone, Debug)]
pub struct Observer {
    rules: Rules,
    lens: Lens,
    /// Current values are computed by the game's own code, which needs a machine to run on.
    bench: Option<Game>,
}

/// One decision, while it is being looked at.
pub struct Glance<'a> {
    decision: Decision<'a>,
    lens: &'a Lens,
    loaded: &'a Loaded,
    board: &'a Board,
    player: u8,
    bench: &'a mut Option<Game>,
    is_bench_set: bool,

    /// What is asked, and by which card.
    occasion: Key,
    /// The card that the question is about: the one that asks, or that has just been picked.
    subject: Option<usize>,
}

impl Observer {
    pub fn new(rules: &Rules) -> Self {
        let lens = Lens::new(rules);
        Self {
            rules: rules.clone(),

            lens,
            bench: None,
        }
    }

    pub fn is_for(&self, rules: &Rules) -> bool {
        self.rules.is(rules)
    }

    /// The keys of all names in the game. With its behaviour, they settle what each feature is.
    pub fn keys(&self) -> impl Iterator<Item = u32> {
        self.lens.keys().map(|key| key.0)
    }

    /// Adds the features that all its options share. The game is of the observer's rules.
    pub fn look_at<'a>(
        &'a mut self,
        decision: Decision<'a>,
        features: &mut Vec<Feature>,
    ) -> Glance<'a> {
        let mut glance = Glance {
            decision,
            lens: &self.lens,
            loaded: decision.game.rules.loaded(),
            board: &decision.game.machine.board,
            player: decision.question.player,
            bench: &mut self.bench,
            is_bench_set: false,

            occasion: Key::of(""),
            subject: None,
        };
        glance.situation(features);
        glance
    }
}

impl Glance<'_> {
    #[inline]
    fn knows(&self, card: usize) -> bool {
        self.board.cards[card].known >> (self.player - 1) & 1 != 0
    }

    /// Nobody, the seat, an ally or an opponent.
    #[inline]
    fn side(&self, player: u8) -> u32 {
        match player {
            0 => 0,
            _ if player == self.player => 1,
            _ if self.board.progress.team_of(self.player) >> (player - 1) & 1 != 0 => 2,
            _ => 3,
        }
    }

    /// With its modifiers.
    fn current(&mut self, id: AttributeId, card: usize) -> i64 {
        let rules = &self.decision.game.rules;
        let bench = (self.bench).get_or_insert_with(|| {
            Game::idle(rules.clone(), Machine::new(self.loaded, self.board.clone()))
        });
        if !std::mem::replace(&mut self.is_bench_set, true) {
            bench.machine.board.clone_from(self.board);
            (bench.machine.budget, bench.ending) = (STEPS_FOR_A_VALUE, None);
        }
        match bench.ending {
            None => bench.current(id, card),
            Some(_) => self.board.stored(self.loaded, id, card),
        }
    }
}
