//! Plays a sample on for some turns with quick moves, and says what that was worth to each seat.

use evc_bytecode::MAX_SEATS;
use evc_vm::{Decision, Ending, Game, Generator};

use crate::agent::pass_or_not;

/// Longer roll-outs cost more, and their noise drowns what the first move did.
const ROUNDS_AHEAD: u32 = 3;
/// How much less a win or a loss counts for each turn that it is away.
const IMPATIENCE: f64 = 0.02;
/// One iteration makes no more moves than this.
const MAX_MOVES: u32 = 400;
/// A roll-out passes after this many moves in a turn, so that a free action cannot use it up.
const MAX_MOVES_IN_TURN: u32 = 30;

pub(super) struct Rollout {
    first_turn: u32,
    /// The decisions that had been made in the first turn when the search began.
    first_move: u32,
    last_turn: u32,
    moves: u32,
    /// For each seat, once it has been asked for in this iteration.
    values: [Option<f64>; MAX_SEATS],
    scales: [Scale; MAX_SEATS],
}

impl Rollout {
    pub fn new(game: &Game) -> Self {
        let turns_in_round = game.rules().turns_in_round(game.seats());
        Self {
            first_turn: game.turn(),
            first_move: game
                .decision()
                .map_or(0, |decision| decision.moves_this_turn()),
            last_turn: game.turn().saturating_add(ROUNDS_AHEAD * turns_in_round),
            moves: 0,
            values: [None; MAX_SEATS],
            scales: Default::default(),
        }
    }

    pub fn begin(&mut self) {
        self.moves = 0;
        self.values = [None; MAX_SEATS];
    }

    /// There is none past the horizon.
    pub fn next_decision<'a>(&self, game: &'a Game) -> Option<Decision<'a>> {
        (game.decision()).filter(|_| self.moves < MAX_MOVES && game.turn() <= self.last_turn)
    }

    pub fn apply(&mut self, game: &mut Game, seat: usize, option: usize) {
        self.moves += 1;
        game.apply(seat, option).expect("it is one of the options");
    }

    /// Plays up to the horizon or the end.
    pub fn finish(&mut self, game: &mut Game, random: &mut Generator) {
        while let Some(decision) = self.next_decision(game) {
            let before = if game.turn() == self.first_turn {
                self.first_move
            } else {
                0
            };
            let should_pass = decision.moves_this_turn() - before >= MAX_MOVES_IN_TURN;
            let (seat, option) = (decision.seat(), pass_or_not(decision, should_pass, random));
            self.apply(game, seat, option);
        }
    }

    /// From -1 to 1.
    pub fn value(&mut self, game: &mut Game, seat: usize) -> f64 {
        let value = self.values[seat].unwrap_or_else(|| self.judge(game, seat));
        *self.values[seat].insert(value)
    }

    fn judge(&mut self, game: &mut Game, seat: usize) -> f64 {
        let outcome = match game.ending() {
            None | Some(Ending::Drawn) => 0.0,
            Some(Ending::Faulty(_)) => return -1.0,
            Some(ending) if ending.winners().contains(&seat) => 1.0,
            Some(_) => -1.0,
        };
        let turns = game.turn() - self.first_turn;
        // Nothing is better than to win now, and no score makes up for losing now.
        if outcome != 0.0 && turns == 0 && !is_cooperative(game) {
            return outcome;
        }
        let standing = self.scales[seat].place(game.score(seat));
        let urgency = 1.0 / (1.0 + IMPATIENCE * f64::from(turns));
        (urgency * outcome + standing) / 2.0
    }
}

/// There the score tells a good win from a poor one.
fn is_cooperative(game: &Game) -> bool {
    game.rules().has_teams() && (0..game.seats()).all(|seat| game.are_allies(0, seat))
}

/// Every game scores in units of its own, so a score is judged beside the others of this search.
#[derive(Clone, Copy, Default)]
struct Scale {
    count: f64,
    mean: f64,
    /// The mean distance from the mean.
    spread: f64,
}

impl Scale {
    /// Between -1 and 1, and 0 for a usual score.
    fn place(&mut self, score: f64) -> f64 {
        self.count += 1.0;
        self.mean += (score - self.mean) / self.count;
        let distance = score - self.mean;
        self.spread += (distance.abs() - self.spread) / self.count;
        match distance.abs() + 2.0 * self.spread {
            0.0 => 0.0,
            whole => distance / whole,
        }
    }
}
