//! Least squares from running sums: each feature's effect on the outcome, with the others held.
//!
//! The sums are whole numbers, so threads and shards can add them up in any order, and their size
//! does not grow with the number of games.

use serde::{Deserialize, Serialize};

use super::cholesky::{Factor, dot, row_start};
use super::{DOUBT, Estimate};
use crate::merge::Total;

/// Makes the equations solvable when features always sum to the same, as the cards of a deck do.
/// It weighs as much as a quarter of one game.
const RIDGE: f64 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Moments {
    rows: u64,
    /// Fewer than the rows, where those of one game sum to zero.
    observations: u64,
    y: i64,
    yy: i64,
    /// The lower triangle of the features' products.
    xx: Vec<i64>,
    xy: Vec<i64>,
    /// These two say how much the outcome varies where each feature is present.
    xxy: Vec<i64>,
    xxyy: Vec<i64>,
}

impl Moments {
    pub fn new(features: usize) -> Self {
        Self {
            rows: 0,
            observations: 0,
            y: 0,
            yy: 0,
            xx: vec![0; row_start(features)],
            xy: vec![0; features],
            xxy: vec![0; features],
            xxyy: vec![0; features],
        }
    }

    pub fn has_features(&self, features: usize) -> bool {
        [&self.xy, &self.xxy, &self.xxyy]
            .iter()
            .all(|sums| sums.len() == features)
            && self.xx.len() == row_start(features)
    }

    /// The features that are not zero, in ascending order, and the outcome. A row is not
    /// independent if it follows from others.
    pub fn record(&mut self, row: &[(usize, i64)], y: i64, is_independent: bool) {
        self.rows += 1;
        self.observations += u64::from(is_independent);
        self.y += y;
        self.yy += y * y;
        for (index, &(feature, x)) in row.iter().enumerate() {
            let products = &mut self.xx[row_start(feature)..];
            for &(other, other_x) in &row[..=index] {
                products[other].add(&(x * other_x));
            }
            self.xy[feature].add(&(x * y));
            self.xxy[feature].add(&(x * x * y));
            self.xxyy[feature].add(&(x * x * y * y));
        }
    }

    /// Whether the feature was ever not zero.
    fn has_varied(&self, feature: usize) -> bool {
        self.xx[row_start(feature) + feature] > 0
    }

    /// For each of the first features, its coefficient less the mean of its class, if it varied.
    /// `unit` is the size of one of anything, and the estimates are for one.
    pub fn fit(&self, classes: &[usize], unit: f64) -> Vec<Option<Estimate>> {
        let features = self.xy.len();
        let products = self.xx.iter().map(|&sum| sum as f64 / (unit * unit));
        let factor = Factor::new(products.collect(), features, RIDGE);
        let explained = factor.solve(self.xy.iter().map(|&sum| sum as f64 / unit).collect());
        let residue = (self.yy as f64 - dot(&explained, &explained)).max(0.0);
        let varied = (0..features).filter(|&feature| self.has_varied(feature));
        let spare = (self.observations as f64 - varied.count() as f64).max(0.0);
        let pooled = (residue + DOUBT) / (spare + DOUBT);
        let estimate = |feature: usize| {
            let contrast = factor.solve(self.contrast(feature, classes)?);
            // Where a card makes games less certain than most, the pooled variance is too small.
            let local = pooled * self.relative_variance(feature, unit).max(1.0);
            Some(Estimate {
                value: dot(&contrast, &explained),
                variance: local * dot(&contrast, &contrast),
                degrees_of_freedom: spare + DOUBT,
            })
        };
        (0..classes.len()).map(estimate).collect()
    }

    fn contrast(&self, feature: usize, classes: &[usize]) -> Option<Vec<f64>> {
        let peers: Vec<usize> = (0..classes.len())
            .filter(|&other| classes[other] == classes[feature] && self.has_varied(other))
            .collect();
        if !self.has_varied(feature) || peers.len() < 2 {
            return None;
        }
        let mut contrast = vec![0.0; self.xy.len()];
        for &peer in &peers {
            contrast[peer] = -1.0 / peers.len() as f64;
        }
        contrast[feature] += 1.0;
        Some(contrast)
    }

    /// The outcome's variance where a feature is present, over its variance in all games.
    fn relative_variance(&self, feature: usize, unit: f64) -> f64 {
        let rows = (self.rows as f64).max(1.0);
        let mean = self.y as f64 / rows;
        let variance = |weight: f64, sum: f64, squares: f64| {
            let spread = squares - 2.0 * mean * sum + mean * mean * weight;
            (spread.max(0.0) + DOUBT) / (weight + DOUBT)
        };
        let [weight, sum, squares] = [
            self.xx[row_start(feature) + feature],
            self.xxy[feature],
            self.xxyy[feature],
        ]
        .map(|sum| sum as f64 / (unit * unit));
        variance(weight, sum, squares) / variance(rows, self.y as f64, self.yy as f64)
    }
}

impl Total for Moments {
    fn add(&mut self, other: &Self) {
        self.rows.add(&other.rows);
        self.observations.add(&other.observations);
        self.y.add(&other.y);
        self.yy.add(&other.yy);
        self.xx.add(&other.xx);
        self.xy.add(&other.xy);
        self.xxy.add(&other.xxy);
        self.xxyy.add(&other.xxyy);
    }
}
