//! Who has won a game and who has lost, and how often each of many games ended so.

use evc_vm::{Ending, Game, STEP_BUDGET};
use serde::{Deserialize, Serialize};

use crate::faults::Failure;
use crate::merge::{Total, is_zero};
use crate::move_limit::MoveLimit;
use crate::teams::{self, Seats};

/// In a draw, a seat is neither a winner nor a loser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub winners: Seats,
    pub losers: Seats,
}

impl Outcome {
    /// Of a game that was played out.
    #[inline]
    pub fn of(game: &Game) -> Result<Self, Failure> {
        match game.ending() {
            Some(Ending::Drawn) => Ok(Self::default()),
            Some(Ending::Faulty(fault)) => Err(Failure {
                problem: fault.to_string(),
                has_run_away: game.steps_of_last_move() > STEP_BUDGET / 10,
            }),
            Some(ending) => Ok(Self::won_by(ending.winners(), game.seats())),
            None => Err(Failure {
                problem: MoveLimit::explain(game),
                has_run_away: true,
            }),
        }
    }

    #[inline]
    pub fn won_by(winners: &[usize], seats: usize) -> Self {
        let winners = winners.iter().fold(0, |all, seat| all | 1 << seat);
        Self {
            winners,
            losers: teams::all_of(seats) & !winners,
        }
    }

    pub fn has_won(self, seat: usize) -> bool {
        self.winners >> seat & 1 != 0
    }

    pub fn is_drawn(self) -> bool {
        self.winners | self.losers == 0
    }
}

/// How some games have ended, without the faulty ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// For each seat, alone or with others.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// The games that everybody lost.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub lost: u64,
    /// Those of the wins that several seats had together, in the order of the seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shared_wins: Vec<SharedWins>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SharedWins {
    /// From 0.
    pub seats: Vec<usize>,
    pub games: u64,
}

impl Outcomes {
    pub(crate) fn new(seats: usize) -> Self {
        Self {
            wins: vec![0; seats],
            draws: 0,
            lost: 0,
            shared_wins: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, outcome: Outcome) {
        match outcome.winners {
            0 if outcome.is_drawn() => self.draws += 1,
            0 => self.lost += 1,
            alone if alone.is_power_of_two() => self.wins[alone.ilog2() as usize] += 1,
            several => {
                let seats = Vec::from_iter(teams::members(several));
                seats.iter().for_each(|&seat| self.wins[seat] += 1);
                self.share(seats, 1);
            }
        }
    }

    fn share(&mut self, seats: Vec<usize>, games: u64) {
        match self
            .shared_wins
            .binary_search_by(|other| other.seats.cmp(&seats))
        {
            Ok(known) => self.shared_wins[known].games.add(&games),
            Err(place) => self.shared_wins.insert(place, SharedWins { seats, games }),
        }
    }

    /// None if the numbers do not fit one another.
    pub(crate) fn games(&self) -> Option<u64> {
        let mut alone = self.wins.clone();
        for shared in &self.shared_wins {
            for &seat in &shared.seats {
                let wins = alone.get_mut(seat)?;
                *wins = wins.checked_sub(shared.games)?;
            }
        }
        let shared = self.shared_wins.iter().map(|shared| shared.games);
        let mut counts = alone
            .into_iter()
            .chain(shared)
            .chain([self.draws, self.lost]);
        counts.try_fold(0, u64::checked_add)
    }

    /// Whether one winner or a draw cannot say it all.
    pub(crate) fn has_additions(&self) -> bool {
        self.lost > 0 || !self.shared_wins.is_empty()
    }
}

impl Total for Outcomes {
    fn add(&mut self, other: &Self) {
        self.wins.add(&other.wins);
        self.draws.add(&other.draws);
        self.lost.add(&other.lost);
        for shared in &other.shared_wins {
            self.share(shared.seats.clone(), shared.games);
        }
    }
}
