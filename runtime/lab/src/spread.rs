//! How some whole numbers are spread, such as one seat's final scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::merge::Total;
use crate::stats::rounded;

/// All its figures follow from `games`, and so shards add up to just those of one run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    pub mean: f64,
    /// The standard deviation of these games.
    pub deviation: f64,
    pub least: i64,
    pub lower_quartile: i64,
    pub median: i64,
    pub upper_quartile: i64,
    pub most: i64,
    /// How many games had each number.
    pub games: BTreeMap<i64, u64>,
}

impl Spread {
    /// The figures follow once it is [added](Total::add) to a total.
    pub(crate) fn record(&mut self, number: i64) {
        *self.games.entry(number).or_default() += 1;
    }

    fn mean_of(&self, measure: impl Fn(f64) -> f64) -> f64 {
        let count: f64 = self.games.values().map(|&games| games as f64).sum();
        let terms = self
            .games
            .iter()
            .map(|(&number, &games)| measure(number as f64) * games as f64);
        terms.sum::<f64>() / count.max(1.0)
    }
}

/// The least number that at least this share of the games did not pass.
pub(crate) fn percentile<T: Copy + Default>(games: &BTreeMap<T, u64>, share: f64) -> T {
    let total: f64 = games.values().map(|&count| count as f64).sum();
    let mut so_far = 0.0;
    let reached = games.iter().find(|&(_, &count)| {
        so_far += count as f64;
        so_far >= share * total
    });
    reached.map_or_else(T::default, |(&number, _)| number)
}

impl Total for Spread {
    fn add(&mut self, other: &Self) {
        for (&number, games) in &other.games {
            self.games.entry(number).or_default().add(games);
        }
        let mean = self.mean_of(|number| number);
        self.mean = rounded(mean);
        self.deviation = rounded(
            self.mean_of(|number| (number - mean) * (number - mean))
                .sqrt(),
        );
        [
            self.least,
            self.lower_quartile,
            self.median,
            self.upper_quartile,
            self.most,
        ] = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| percentile(&self.games, share));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_are_those_of_all_parts_together() {
        let mut total = Spread::default();
        for numbers in [[9, 4, 2, 5], [4, 7, 5, 4]] {
            let mut part = Spread::default();
            numbers
                .into_iter()
                .for_each(|number| part.record(number - 3));
            total.add(&part);
        }
        assert_eq!((total.mean, total.deviation), (2.0, 2.0));
        let quartiles = [total.lower_quartile, total.median, total.upper_quartile];
        assert_eq!((total.least, quartiles, total.most), (-1, [1, 1, 2], 6));
    }
}
