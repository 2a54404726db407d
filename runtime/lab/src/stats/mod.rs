//! Estimates with their intervals.
//!
//! Where many things are tested at once, each interval is widened by Bonferroni's rule, so that all
//! of them together hold the truth 95 times in 100.

mod cholesky;
mod contest;
mod regression;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

pub(crate) use self::contest::{Contest, Holdings};
pub(crate) use self::regression::Moments;
use crate::merge::{Total, is_zero};
use crate::outcome::Outcome;

/// The chance that any interval of a family misses the truth.
const RISK: f64 = 0.05;
/// A variance is estimated as if there were this many more games, each with an even chance. So a
/// few games that all went one way do not give an interval of no width.
const DOUBT: f64 = 4.0;

/// A difference in the chance of winning, or in some mean, with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    pub effect: f64,
    pub low: f64,
    pub high: f64,
}

impl Effect {
    /// Whether the interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// A share of games won, with Wilson's interval. A draw is an equal share of a win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
    pub games: u64,
}

/// In percentage points, such as `+4.2 (+1.0 to +7.4)`.
impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [effect, low, high] = [self.effect, self.low, self.high].map(|chance| chance * 100.0);
        write!(formatter, "{effect:+.1} ({low:+.1} to {high:+.1})")
    }
}

/// Such as `54.2% (51.0 to 57.4)`.
impl fmt::Display for Rate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rate, low, high] = [self.rate, self.low, self.high].map(|rate| rate * 100.0);
        write!(formatter, "{rate:.1}% ({low:.1} to {high:.1})")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub variance: f64,
    pub degrees_of_freedom: f64,
}

impl Estimate {
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            value: self.value * factor,
            variance: self.variance * factor * factor,
            ..self
        }
    }

    /// The interval is too wide, if anything, where the two rise and fall together.
    pub fn minus(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            variance: self.variance + other.variance,
            degrees_of_freedom: self.degrees_of_freedom.min(other.degrees_of_freedom),
        }
    }

    /// As one of a family of `tests`, for a quantity that cannot be further than `bound` from zero.
    pub fn effect(self, tests: usize, bound: f64) -> Effect {
        let margin = quantile(tests, self.degrees_of_freedom) * self.variance.sqrt();
        let [low, effect, high] = [-margin, 0.0, margin]
            .map(|offset| rounded((self.value + offset).clamp(-bound, bound)));
        Effect { effect, low, high }
    }
}

/// How many standard errors an interval reaches to each side.
fn quantile(tests: usize, degrees_of_freedom: f64) -> f64 {
    let below = 1.0 - RISK / 2.0 / tests.max(1) as f64;
    match StudentsT::new(0.0, 1.0, degrees_of_freedom) {
        Ok(student) if degrees_of_freedom < 10_000.0 => student.inverse_cdf(below),
        _ => Normal::standard().inverse_cdf(below),
    }
}

/// To a hundredth of a percentage point, which hides the last bits of a platform's mathematics.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

/// The games of one side, and how many it won and drew.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub games: u64,
    wins: u64,
    draws: u64,
    /// The games that everybody won, and those that everybody lost.
    #[serde(default, skip_serializing_if = "is_zero")]
    all_won: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    all_lost: u64,
}

impl Results {
    pub fn record(&mut self, seat: usize, outcome: Outcome) {
        self.games += 1;
        self.wins += u64::from(outcome.has_won(seat));
        match (outcome.winners, outcome.losers) {
            (0, 0) => self.draws += 1,
            (0, _) => self.all_lost += 1,
            (winners, 0) if !winners.is_power_of_two() => self.all_won += 1,
            _ => {}
        }
    }

    pub fn has_additions(&self) -> bool {
        self.all_won > 0 || self.all_lost > 0
    }

    /// The same games of two sides, from the other side.
    pub fn of_opponent(self) -> Self {
        let others = [self.wins, self.draws, self.all_lost];
        let alone = others.into_iter().fold(self.games, u64::saturating_sub);
        Self {
            wins: alone.saturating_add(self.all_won),
            ..self
        }
    }

    /// A draw is split into `shares`. The rate is one of a family of `tests`.
    pub fn rate(self, shares: usize, tests: usize) -> Option<Rate> {
        let games = (self.games > 0).then_some(self.games as f64)?;
        let rate = ((self.wins as f64 + self.draws as f64 / shares as f64) / games).min(1.0);
        let z = quantile(tests, f64::INFINITY);
        let weight = games + z * z;
        let centre = (rate * games + z * z / 2.0) / weight;
        let margin = z * (rate * (1.0 - rate) * games + z * z / 4.0).sqrt() / weight;
        Some(Rate {
            rate: rounded(rate),
            low: rounded(centre - margin),
            high: rounded(centre + margin),
            games: self.games,
        })
    }
}

impl Total for Results {
    fn add(&mut self, other: &Self) {
        self.games.add(&other.games);
        self.wins.add(&other.wins);
        self.draws.add(&other.draws);
        self.all_won.add(&other.all_won);
        self.all_lost.add(&other.all_lost);
    }
}

/// The differences between pairs of games.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Differences {
    count: u64,
    sum: i64,
    squares: i64,
}

impl Differences {
    pub fn record(&mut self, difference: i64) {
        self.count += 1;
        self.sum.add(&difference);
        self.squares.add(&difference.saturating_mul(difference));
    }

    /// The same games of two sides, from the other side.
    pub fn of_opponent(self) -> Self {
        Self {
            sum: self.sum.saturating_neg(),
            ..self
        }
    }

    pub fn mean(self) -> Option<Estimate> {
        let count = (self.count > 0).then_some(self.count as f64)?;
        let value = self.sum as f64 / count;
        let spread = (self.squares as f64 - value * self.sum as f64).max(0.0);
        let degrees_of_freedom = count - 1.0 + DOUBT;
        Some(Estimate {
            value,
            variance: (spread + DOUBT) / degrees_of_freedom / count,
            degrees_of_freedom,
        })
    }
}

impl Total for Differences {
    fn add(&mut self, other: &Self) {
        self.count.add(&other.count);
        self.sum.add(&other.sum);
        self.squares.add(&other.squares);
    }
}
