//! Turns a game into rows of a regression.
//!
//! The model is that a seat's chance of winning is linear in what it has, less the mean of what its
//! rivals have. What a seat "has" includes the seat itself, so effects are free of turn order.

use serde::{Deserialize, Serialize};

use super::Moments;

/// What one seat has in a game: features with their amounts, in any order and with repeats.
pub(crate) type Holdings = Vec<(usize, i64)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contest {
    pub seats: usize,
    /// Only the first seat is a player, and any others are the game.
    pub is_solo: bool,
}

impl Contest {
    /// How many seats are players.
    pub fn players(self) -> usize {
        if self.is_solo { 1 } else { self.seats }
    }

    /// How many sides share a draw.
    pub fn sides(self) -> usize {
        self.players().max(2)
    }

    /// A seat's share of the win, less an equal share, in units of an equal share.
    pub fn outcome(self, seat: usize, winner: Option<usize>) -> i64 {
        match winner {
            Some(winner) if winner == seat => self.sides() as i64 - 1,
            Some(_) => -1,
            None => 0,
        }
    }

    /// What turns a coefficient into a difference in the chance of winning.
    pub fn scale(self) -> f64 {
        (self.sides() - 1) as f64 / self.sides() as f64
    }

    /// There are holdings for each player.
    pub fn record(
        self,
        moments: &mut Moments,
        holdings: &[Holdings],
        outcome: impl Fn(usize) -> i64,
    ) {
        // Of two players' rows, one only mirrors the other.
        let rows = if self.players() > 2 {
            self.players()
        } else {
            1
        };
        let mut row = Holdings::new();
        for seat in 0..rows {
            row.clear();
            for (other, held) in holdings.iter().enumerate() {
                let weight = if other == seat {
                    self.sides() as i64 - 1
                } else {
                    -1
                };
                row.extend(
                    held.iter()
                        .map(|&(feature, amount)| (feature, weight * amount)),
                );
            }
            sum_repeats(&mut row);
            moments.record(&row, outcome(seat), rows == 1 || seat > 0);
        }
    }
}

fn sum_repeats(row: &mut Holdings) {
    row.sort_unstable_by_key(|&(feature, _)| feature);
    row.dedup_by(|later, earlier| {
        let is_repeat = later.0 == earlier.0;
        if is_repeat {
            earlier.1 += later.1;
        }
        is_repeat
    });
    row.retain(|&(_, amount)| amount != 0);
}
