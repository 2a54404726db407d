//! Finds the best ways to play the rest of a turn, by the rules' own score.
//!
//! The search goes breadth first, so that of equal plans it finds one with the fewest actions, and
//! passes over positions that it has seen. Chance is averaged, and other teams are taken to answer
//! with what is worst for the planner. It looks at the whole game: to plan for a seat that may
//! not know all, plan on a [sample](crate::Seat::sample).

use std::collections::VecDeque;

use evc_vm::{Choice, Ending, Game};

use crate::key_map::{KeyMap, KeySet};

/// How many moves one search may try.
const MOVE_BUDGET: usize = 2_000_000;
/// How often a turn may go on after chance, or after another seat's answer.
const MAX_DEPTH: usize = 12;
/// How many moves are made while looking ahead, at most.
const MAX_MOVES_AHEAD: usize = 1000;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    pub steps: Vec<PlanStep>,
    pub prospect: Prospect,
    /// The turn goes on after the last step, in a way that chance or another seat decides.
    pub is_open: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanStep {
    pub choice: Choice,
    /// It begins an action. The other steps answer the questions that come of one.
    pub is_action: bool,
}

/// What can be expected of a plan.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    pub score: f64,
    pub chance_to_win: f64,
    pub chance_to_lose: f64,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plans {
    /// The best first, and no two with the same prospect.
    pub best: Vec<Plan>,
    /// Every way to play the turn was tried.
    pub is_complete: bool,
}

impl Prospect {
    /// The end of the game outweighs any score.
    fn worth(self) -> f64 {
        self.score + 1e6 * (self.chance_to_win - self.chance_to_lose)
    }

    fn plus(self, chance: f64, other: Self) -> Self {
        Self {
            score: self.score + chance * other.score,
            chance_to_win: self.chance_to_win + chance * other.chance_to_win,
            chance_to_lose: self.chance_to_lose + chance * other.chance_to_lose,
        }
    }
}

impl Plans {
    /// The `count` best plans for the seat that is to decide. There are none if the game is over.
    pub fn find(game: &Game, count: usize) -> Self {
        let start = game.for_search();
        let seat = game.decision().map_or(0, |decision| decision.seat());
        let mut search = Search::new(game, seat, MOVE_BUDGET);
        let (steps, mut leaves) = search.ranked(start.clone());
        leaves.dedup_by_key(|leaf| leaf.prospect);
        let best = leaves.iter().take(count).map(|leaf| Plan {
            steps: spell_out(start.clone(), search.seat, &steps, leaf.step),
            prospect: leaf.prospect,
            is_open: leaf.is_open,
        });
        Self {
            best: best.collect(),
            is_complete: search.is_complete,
        }
    }

    /// The option that each of the best plans begins with, the shortest plan first. The search
    /// tries about `budget` moves.
    pub(crate) fn best_first_steps(game: Game, seat: usize, budget: usize) -> Vec<usize> {
        let (steps, leaves) = Search::new(&game, seat, budget).ranked(game);
        (leaves.iter())
            .take_while(|leaf| leaf.prospect == leaves[0].prospect)
            .map(|leaf| options_up_to(&steps, leaf.step)[0])
            .collect()
    }
}

/// An option, and the step before it.
struct Step {
    option: usize,
    previous: Option<usize>,
}

/// Where a plan ends.
struct Leaf {
    step: usize,
    prospect: Prospect,
    is_open: bool,
}

/// The positions that are yet to be searched, each with the step that led there.
#[derive(Default)]
struct Frontier {
    /// In the middle of an action. They go first, which keeps the frontier small.
    unfinished: VecDeque<(Game, Option<usize>)>,
    waiting: VecDeque<(Game, Option<usize>)>,
    seen: KeySet,
    /// Games whose memory can be used again.
    spare: Vec<Game>,
}

impl Frontier {
    fn new(start: Game) -> Self {
        let mut frontier = Self::default();
        frontier.seen.extend(start.decision_key());
        frontier.waiting.push_back((start, None));
        frontier
    }

    fn pop(&mut self) -> Option<(Game, Option<usize>)> {
        (self.unfinished.pop_front()).or_else(|| self.waiting.pop_front())
    }

    /// Takes the game if its position is new, and leaves any other game in its place.
    fn add(&mut self, game: &mut Game, step: usize) -> bool {
        if (game.decision_key()).is_some_and(|key| !self.seen.insert(key)) {
            return false;
        }
        let queue = match game.decision().and_then(|decision| decision.phase_index()) {
            Some(_) => &mut self.waiting,
            None => &mut self.unfinished,
        };
        let spare = self.spare.pop().unwrap_or_else(|| game.clone());
        queue.push_back((std::mem::replace(game, spare), Some(step)));
        true
    }
}

struct Search {
    seat: usize,
    turn: u32,
    moves_left: usize,
    /// The steps that a move may take.
    budget: i64,
    is_complete: bool,
    /// What the positions that chance has led to are worth.
    known: KeyMap<Prospect>,
}

impl Search {
    fn new(game: &Game, seat: usize, moves_left: usize) -> Self {
        Self {
            seat,
            turn: game.turn(),
            moves_left,
            budget: game.step_budget(),
            is_complete: true,
            known: KeyMap::default(),
        }
    }

    /// The best leaf comes first.
    fn ranked(&mut self, start: Game) -> (Vec<Step>, Vec<Leaf>) {
        let (steps, mut leaves) = self.explore(start, 0);
        leaves.sort_by(|a, b| b.prospect.worth().total_cmp(&a.prospect.worth()));
        (steps, leaves)
    }

    fn explore(&mut self, start: Game, depth: usize) -> (Vec<Step>, Vec<Leaf>) {
        let (mut steps, mut leaves) = (Vec::new(), Vec::new());
        let mut next = start.clone();
        let mut frontier = Frontier::new(start);
        while let Some((mut game, previous)) = frontier.pop() {
            let options = game
                .decision_of(self.seat)
                .map_or(Vec::new(), |d| d.distinct_options());
            for option in options {
                if self.moves_left == 0 && !leaves.is_empty() {
                    self.is_complete = false;
                    return (steps, leaves);
                }
                let step = steps.len();
                game.set_step_budget(self.budget);
                let chances = self.try_move(&game, option, &mut next);
                if chances.is_some() || self.moves_left == 0 || !self.is_own_move(&next) {
                    leaves.push(self.leaf(step, chances, &mut next, depth));
                } else if !frontier.add(&mut next, step) {
                    continue;
                }
                steps.push(Step { option, previous });
            }
            frontier.spare.push(game);
        }
        (steps, leaves)
    }

    /// Gives the outcomes of a move that has several. Else `next` becomes the only one.
    fn try_move(
        &mut self,
        game: &Game,
        option: usize,
        next: &mut Game,
    ) -> Option<Vec<(f64, Game)>> {
        let is_certain = next.follow(game, self.seat, option);
        let outcomes = (!is_certain).then(|| game.outcomes(self.seat, option));
        self.moves_left = (self.moves_left).saturating_sub(outcomes.as_ref().map_or(1, Vec::len));
        outcomes.filter(|outcomes| outcomes.len() > 1)
    }

    fn leaf(
        &mut self,
        step: usize,
        chances: Option<Vec<(f64, Game)>>,
        only: &mut Game,
        depth: usize,
    ) -> Leaf {
        let (is_open, prospect) = match chances {
            Some(outcomes) => (
                outcomes.iter().any(|(_, game)| !self.is_over(game)),
                self.average(outcomes, depth),
            ),
            None => (!self.is_over(only), self.prospect(only, depth + 1)),
        };
        Leaf {
            step,
            prospect,
            is_open,
        }
    }

    fn is_over(&self, game: &Game) -> bool {
        game.ending().is_some() || game.turn() != self.turn
    }

    fn is_own_move(&self, game: &Game) -> bool {
        !self.is_over(game) && game.decision_of(self.seat).is_some()
    }

    fn average(&mut self, outcomes: Vec<(f64, Game)>, depth: usize) -> Prospect {
        (outcomes.into_iter()).fold(Prospect::default(), |sum, (chance, mut game)| {
            sum.plus(chance, self.prospect(&mut game, depth + 1))
        })
    }

    fn prospect(&mut self, game: &mut Game, depth: usize) -> Prospect {
        game.set_step_budget(self.budget);
        if self.is_over(game) {
            return self.judge(game);
        }
        if depth > MAX_DEPTH || self.moves_left == 0 {
            self.is_complete = false;
            return self.judge(game);
        }
        let key = game.decision_key();
        if let Some(&known) = key.and_then(|key| self.known.get(&key)) {
            return known;
        }
        let by_worth = |a: &Prospect, b: &Prospect| a.worth().total_cmp(&b.worth());
        let other = game.decision().filter(|_| !self.is_own_move(game));
        let found = match other.map(|other| (other.seat(), other.distinct_options())) {
            Some((seat, options)) => {
                let is_ally = game.are_allies(self.seat, seat);
                let answers = options.into_iter().map(|option| {
                    self.moves_left = self.moves_left.saturating_sub(1);
                    game.set_step_budget(self.budget);
                    self.average(game.outcomes(seat, option), depth)
                });
                match is_ally {
                    true => answers.max_by(by_worth),
                    false => answers.min_by(by_worth),
                }
            }
            None => {
                let (_, leaves) = self.explore(game.clone(), depth);
                leaves.iter().map(|leaf| leaf.prospect).max_by(by_worth)
            }
        };
        let prospect = found.unwrap_or_else(|| self.judge(game));
        self.known.extend(key.map(|key| (key, prospect)));
        prospect
    }

    /// The score, after the turns that the rules want looked ahead, in which everybody passes.
    /// Only an end that needs no such help from the other seats counts as a win or a loss.
    fn judge(&mut self, game: &mut Game) -> Prospect {
        let (chance_to_win, chance_to_lose) = match game.ending() {
            None | Some(Ending::Drawn) => (0.0, 0.0),
            Some(ending) if ending.winners().contains(&self.seat) => (1.0, 0.0),
            Some(_) => (0.0, 1.0),
        };
        let turns_ahead = game.rules().turns_ahead();
        let last_turn = self.turn.saturating_add(turns_ahead);
        for _ in 0..MAX_MOVES_AHEAD {
            let Some(decision) = game
                .decision()
                .filter(|_| turns_ahead > 0 && game.turn() <= last_turn)
            else {
                break;
            };
            let pass = (0..decision.option_count()).find(|&option| decision.passes(option));
            game.apply(decision.seat(), pass.unwrap_or(0))
                .expect("it is one of the options");
        }
        let score = game.score(self.seat);
        self.budget = self.budget.min(game.step_budget_from_now_on());
        Prospect {
            score,
            chance_to_win,
            chance_to_lose,
        }
    }
}

fn options_up_to(steps: &[Step], last: usize) -> Vec<usize> {
    let mut options: Vec<usize> = std::iter::successors(Some(last), |&step| steps[step].previous)
        .map(|step| steps[step].option)
        .collect();
    options.reverse();
    options
}

fn spell_out(mut game: Game, seat: usize, steps: &[Step], last: usize) -> Vec<PlanStep> {
    let options = options_up_to(steps, last);
    let spell = |option: usize| {
        let decision = game.decision_of(seat)?;
        let step = PlanStep {
            is_action: decision.phase().is_some(),
            choice: decision.option(option)?,
        };
        game.apply(seat, option).ok().map(|()| step)
    };
    options.into_iter().map_while(spell).collect()
}
