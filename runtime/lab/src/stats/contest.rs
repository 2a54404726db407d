//! Turns a game into rows of a regression.
//!
//! The model is that a team's chance of winning is linear in what it has, less the mean of what its
//! rivals have. What a team "has" includes its seats, so effects are free of turn order. A seat
//! that plays alone is a team too.

use evc_bytecode::MAX_SEATS;
use serde::{Deserialize, Serialize};

use super::Moments;
use crate::outcome::Outcome;
use crate::teams::{self, Seats};

/// What one seat has in a game: features with their amounts, in any order and with repeats.
pub(crate) type Holdings = Vec<(usize, i64)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contest {
    pub seats: usize,
    /// Only the first seat is a player, and any others are the game.
    pub is_solo: bool,
    /// Where some seats are together for the whole game, each team, and then zeros.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<[Seats; MAX_SEATS]>,
    /// One side's gain need not be another's loss, since teams form in play or all may lose. So
    /// each is measured by what it has itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_open: bool,
}

impl Contest {
    /// Each seat against all others.
    pub const fn of(seats: usize) -> Self {
        Self {
            seats,
            is_solo: false,
            teams: None,
            is_open: false,
        }
    }

    pub fn with_teams(self, teams: &[Seats]) -> Self {
        let padded = std::array::from_fn(|index| teams.get(index).copied().unwrap_or(0));
        Self {
            teams: (teams.len() < self.players()).then_some(padded),
            ..self
        }
    }

    /// How many seats are players.
    pub fn players(self) -> usize {
        if self.is_solo { 1 } else { self.seats }
    }

    /// The seats of each team of players.
    pub fn teams(self) -> impl Iterator<Item = Seats> + Clone {
        let alone = std::array::from_fn(|seat| 1 << seat);
        let teams: [Seats; MAX_SEATS] = self.teams.unwrap_or(alone);
        teams
            .into_iter()
            .take(self.players())
            .filter(|&team| team != 0)
    }

    pub fn team_count(self) -> usize {
        self.teams().count()
    }

    /// Each team in turn, for ever.
    pub fn team(self, number: u64) -> Seats {
        let team = self
            .teams()
            .nth((number % self.team_count() as u64) as usize);
        team.expect("there is a team")
    }

    /// Whether the players are not all on one side, against the game.
    pub fn has_rivals(self) -> bool {
        self.team_count() > 1
    }

    /// How many sides share a draw.
    pub fn sides(self) -> usize {
        self.team_count().max(2)
    }

    /// Whether what one side gains, the others lose.
    pub fn is_closed(self) -> bool {
        self.has_rivals() && !self.is_open
    }

    /// A seat's share of the win, less an equal share, in units of an equal share.
    pub fn merit(self, seat: usize, outcome: Outcome) -> i64 {
        let winning_sides = match self.is_closed() {
            true => self
                .teams()
                .filter(|team| team & outcome.winners != 0)
                .count(),
            false => usize::from(!outcome.is_drawn()),
        };
        self.sides() as i64 * i64::from(outcome.has_won(seat)) - winning_sides as i64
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
        merit: impl Fn(usize) -> i64,
    ) {
        let (is_closed, own_weight) = (self.is_closed(), self.sides() as i64 - 1);
        // Of two rivals' rows, one only mirrors the other.
        let rows = if is_closed && self.sides() == 2 {
            1
        } else {
            self.team_count()
        };
        let mut row = Holdings::new();
        for (index, team) in self.teams().enumerate().take(rows) {
            row.clear();
            for (seat, held) in holdings.iter().enumerate() {
                let weight = if team >> seat & 1 != 0 {
                    own_weight
                } else {
                    -i64::from(is_closed)
                };
                row.extend(
                    held.iter()
                        .map(|&(feature, amount)| (feature, weight * amount)),
                );
            }
            sum_repeats(&mut row);
            let is_independent = !is_closed || rows == 1 || index > 0;
            moments.record(&row, merit(teams::first_of(team)), is_independent);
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
