//! How a game ends: its winners, and its final scores.

use super::{Fault, Game};
use crate::machine::{Happening, Verdict, seats_in};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[deny(missing_docs)]
pub enum Ending {
    /// By this seat alone, from 0.
    Won(usize),
    /// By these seats together, which are two or more: a team, or those who tie.
    Shared(Vec<usize>),
    /// Nobody has won or lost.
    Drawn,
    /// Everybody has lost.
    Lost,
    /// It could not go on.
    Faulty(Fault),
}

#[deny(missing_docs)]
impl Ending {
    /// The seats that have won, in order.
    pub fn winners(&self) -> &[usize] {
        match self {
            Self::Won(seat) => std::slice::from_ref(seat),
            Self::Shared(seats) => seats,
            _ => &[],
        }
    }
}

impl Ending {
    pub(crate) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Won(seats) if seats.is_power_of_two() => Self::Won(seats.ilog2() as usize),
            Verdict::Won(seats) => Self::Shared(seats_in(seats).collect()),
            Verdict::Lost => Self::Lost,
            _ => Self::Drawn,
        }
    }
}

impl Game {
    /// Each team's seats. A seat that plays alone is a team too.
    pub fn teams(&self) -> Vec<Vec<usize>> {
        let teams = self.machine.board.progress.teams.into_iter().enumerate();
        let firsts = teams.filter(|&(seat, team)| team.trailing_zeros() as usize == seat);
        firsts.map(|(_, team)| seats_in(team).collect()).collect()
    }

    /// A seat is its own ally.
    pub fn are_allies(&self, one: usize, other: usize) -> bool {
        self.machine.board.progress.teams[one] >> other & 1 != 0
    }

    /// The seats that are out of the game.
    pub fn eliminated(&self) -> Vec<usize> {
        seats_in(self.machine.board.progress.out).collect()
    }

    /// Each seat's final score as the game now stands, if the rules have one.
    pub fn final_scores(&mut self) -> Option<Vec<i64>> {
        let function = self.rules.program().final_score.as_ref()?.score.function;
        let players = 1..=self.seats() as i64;
        Some(
            players
                .map(|player| self.evaluate(function, &[0, player]))
                .collect(),
        )
    }

    /// How well the game stands for a seat, by the rules' own score. Without one it is how far
    /// the seat's team leads by the final score, or else 0.
    pub fn score(&mut self, seat: usize) -> f64 {
        let program = self.rules.program();
        let divisor = f64::from(program.scoring.divisor.max(1));
        match program.score {
            _ if seat >= self.seats() => 0.0,
            Some(score) => self.evaluate(score, &[0, seat as i64 + 1]) as f64 / divisor,
            None => self.lead(seat).unwrap_or(0.0),
        }
    }

    fn lead(&mut self, seat: usize) -> Option<f64> {
        let lowest_wins = self.rules.program().final_score.as_ref()?.score.lowest_wins;
        let scores = self.final_scores()?;
        let mean = |of_allies: bool| {
            let seats =
                (0..scores.len()).filter(|&other| self.are_allies(seat, other) == of_allies);
            let total: f64 = seats.clone().map(|other| scores[other] as f64).sum();
            total / seats.count().max(1) as f64
        };
        let lead = mean(true) - mean(false);
        Some(if lowest_wins { -lead } else { lead })
    }

    #[cold]
    pub(super) fn finish(&mut self, verdict: Verdict) {
        let progress = self.machine.board.progress;
        let verdict = match verdict {
            // With nobody to beat, to run out of rounds is no win.
            Verdict::OutOfRounds if progress.are_one_team(progress.present()) => Verdict::Drawn,
            Verdict::OutOfRounds | Verdict::ByScore => self.verdict_by_score(),
            decided => decided,
        };
        if self.ending.is_some() {
            return;
        }
        let last = self.machine.trace.iter_mut().flatten().next_back();
        if let Some(Happening::Finished(noted)) = last.map(|entry| &mut entry.happening) {
            *noted = verdict;
        }
        self.end(Ending::of(verdict));
    }

    fn verdict_by_score(&mut self) -> Verdict {
        if self.rules.program().final_score.is_none() {
            return Verdict::Drawn;
        }
        let (rules, progress) = (self.rules.clone(), self.machine.board.progress);
        let final_score = rules.program().final_score.as_ref();
        let mut best = progress.present() & !progress.out;
        for rank in final_score.iter().flat_map(|score| score.ranks()) {
            let mut merit = |seat: usize| {
                let number = self.evaluate(rank.function, &[0, seat as i64 + 1]);
                (if rank.lowest_wins { !number } else { number }, seat)
            };
            let merits = Vec::from_iter(seats_in(best).map(&mut merit));
            let highest = merits.iter().map(|&(merit, _)| merit).max();
            let tied = merits.iter().filter(|&&(merit, _)| Some(merit) == highest);
            best = tied.fold(0, |seats, (_, seat)| seats | 1 << seat);
        }
        let ties_are_drawn = final_score.is_some_and(|score| score.ties_are_drawn);
        match best {
            0 => Verdict::Lost,
            _ if ties_are_drawn && !progress.are_one_team(best) => Verdict::Drawn,
            _ => Verdict::Won(progress.with_allies(best)),
        }
    }
}
