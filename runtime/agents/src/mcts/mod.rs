//! Information-set Monte Carlo tree search.
//!
//! Each iteration deals the hidden cards anew, follows the [tree](tree) as far as it goes, plays on
//! with a quick [roll-out](rollout), and credits each move with what came of it for the seat that
//! made it. One tree serves all the deals, so no move can rest on what the seat does not know.
//!
//! Only exactly rounded arithmetic is used, so that every platform makes the same choices.

mod rollout;
mod tree;

use evc_vm::{Dealer, Decision, Game, Generator, Seed};

use self::rollout::Rollout;
use self::tree::{NodeId, ROOT, Tree};
use crate::agent::{LONG_TURN, WEARY_TURN, pass_or_not, weighed_options};
use crate::{Agent, Seat};

/// A move gets moves of its own in the tree once it has been tried this often.
const VISITS_TO_GROW: u32 = 4;
/// The same, where another seat moves next. With few visits a search plays worse than a roll-out,
/// and would flatter whatever came before.
const VISITS_TO_GROW_FOR_OTHERS: u32 = 48;

/// In a weary turn, a move must be this much better than passing. A win is worth 1.
const CLEAR_GAIN: f64 = 0.05;

/// Searches each decision for a fixed number of iterations, and takes the most tried option.
#[derive(Clone, Debug)]
pub struct Mcts {
    random: Generator,
    iterations: u32,
}

impl Mcts {
    pub const DEFAULT_ITERATIONS: u32 = 1000;
    pub const MAX_ITERATIONS: u32 = 10_000_000;

    pub fn new(seed: Seed, iterations: u32) -> Self {
        Self {
            random: Generator::new(seed),
            iterations: iterations.clamp(1, Self::MAX_ITERATIONS),
        }
    }
}

impl Agent for Mcts {
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        let decision = seat.decision();
        if decision.option_count() == 1 || decision.moves_this_turn() >= LONG_TURN {
            return pass_or_not(decision, true, &mut self.random);
        }
        Search::new(decision, &mut self.random).run(decision, self.iterations)
    }

    fn reset(&mut self, seed: Seed) {
        self.random = Generator::new(seed);
    }
}

struct Search<'a> {
    seat: usize,
    dealer: Dealer,
    /// The sample that is being played.
    game: Game,
    tree: Tree,
    rollout: Rollout,
    random: &'a mut Generator,
    /// The options at the root that are worth a search, and their keys.
    candidates: Vec<(usize, u64)>,
    /// Room to work in.
    options: Vec<(usize, u64)>,
    path: Vec<(NodeId, usize)>,
}

impl<'a> Search<'a> {
    fn new(decision: Decision<'_>, random: &'a mut Generator) -> Self {
        let mut dealer = Dealer::for_search(decision.game(), decision.seat());
        let game = dealer.sample(random);
        Self {
            seat: decision.seat(),
            dealer,
            rollout: Rollout::new(&game),
            game,
            tree: Tree::new(),
            random,
            candidates: Vec::new(),
            options: Vec::new(),
            path: Vec::new(),
        }
    }

    fn run(mut self, decision: Decision<'_>, iterations: u32) -> usize {
        list_options(decision, &mut self.options);
        for (option, key) in self.options.clone() {
            if decision.passes(option) || !self.changes_nothing(option) {
                self.candidates.push((option, key));
            }
        }
        match self.candidates[..] {
            [] => return self.random.below(decision.option_count()),
            [(only, _)] => return only,
            _ => {}
        }
        for left in (0..iterations).rev() {
            self.iterate();
            if self.tree.lead_at_root() > left {
                break;
            }
        }
        self.best_option(decision)
    }

    /// Whether an action leads straight back to where it began, in each of a few deals.
    fn changes_nothing(&mut self, option: usize) -> bool {
        let moment = |game: &Game| {
            let phase = game.decision_of(self.seat)?.phase_index()?;
            Some((phase, game.position_key()))
        };
        (0..4).all(|_| {
            self.dealer.deal(&mut self.game, self.random);
            let before = moment(&self.game);
            self.game.apply(self.seat, option).is_ok()
                && before.is_some()
                && moment(&self.game) == before
        })
    }

    fn iterate(&mut self) {
        self.dealer.deal(&mut self.game, self.random);
        self.path.clear();
        let (mut node, option) = self.tree.select(ROOT, &self.candidates, self.random);
        self.path.push((node, self.seat));
        self.rollout.begin();
        self.rollout.apply(&mut self.game, self.seat, option);
        while let Some(decision) = self.rollout.next_decision(&self.game) {
            let seat = decision.seat();
            let is_own = seat == self.seat;
            let needed = if is_own {
                VISITS_TO_GROW
            } else {
                VISITS_TO_GROW_FOR_OTHERS
            };
            if !self.tree.may_branch(node, needed) {
                break;
            }
            // What is chosen in secret, or at the same time, must not steer what follows.
            let is_hidden = !is_own && (decision.is_secret() || decision.is_simultaneous());
            let option;
            if is_hidden || decision.option_count() == 1 {
                option = self.random.below(decision.option_count());
            } else {
                list_options(decision, &mut self.options);
                (node, option) = self.tree.select(node, &self.options, self.random);
                self.path.push((node, seat));
            }
            self.rollout.apply(&mut self.game, seat, option);
        }
        self.rollout.finish(&mut self.game, self.random);
        for &(node, seat) in &self.path {
            self.tree
                .credit(node, self.rollout.value(&mut self.game, seat));
        }
    }

    fn best_option(&self, decision: Decision<'_>) -> usize {
        let tried = || {
            (self.candidates.iter())
                .filter_map(|&(option, key)| Some((option, self.tree.result_at_root(key)?)))
        };
        let (best, (_, best_value)) = tried()
            .max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .expect("there was an iteration");
        let is_weary = decision.moves_this_turn() >= WEARY_TURN;
        let pass = tried().find(|&(option, (_, value))| {
            is_weary && decision.passes(option) && value + CLEAR_GAIN >= best_value
        });
        pass.map_or(best, |(option, _)| option)
    }
}

/// Each option with its key, but for those that only repeat an earlier one.
fn list_options(decision: Decision<'_>, options: &mut Vec<(usize, u64)>) {
    options.clear();
    for option in weighed_options(decision) {
        let key = decision.option_key(option);
        if options.iter().all(|&(_, other)| other != key) {
            options.push((option, key));
        }
    }
}
