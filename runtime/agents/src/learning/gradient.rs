//! How the weights should change, and the steps that change them.

use evc_vm::weights::{Feature, LANES, ROWS, Row, Weights, add_to};

/// Only the rows that some feature has touched.
pub(super) struct Gradient {
    /// For each row of the weights, one more than its place among the `rows`, or 0.
    places: Vec<u32>,
    rows: Vec<(u16, Row)>,
}

impl Gradient {
    pub fn new() -> Self {
        Self {
            places: vec![0; ROWS],
            rows: Vec::new(),
        }
    }

    #[inline]
    fn row(&mut self, row: u16) -> &mut Row {
        let place = &mut self.places[usize::from(row)];
        if *place == 0 {
            self.rows.push((row, [0.0; LANES]));
            *place = self.rows.len() as u32;
        }
        &mut self.rows[*place as usize - 1].1
    }

    #[inline]
    pub fn add(&mut self, features: &[Feature], slopes: &Row) {
        for feature in features {
            add_to(self.row(feature.row), slopes, feature.value);
        }
    }

    fn drain(&mut self, mut take: impl FnMut(u16, &Row)) {
        for (row, slopes) in self.rows.drain(..) {
            self.places[usize::from(row)] = 0;
            take(row, &slopes);
        }
    }
}

/// As if each weight had had such gradients before, so that a first small one takes a small step.
const FIRST_SQUARES: f32 = 0.1;

/// Weights that follow Adagrad: one that has had large gradients takes small steps.
pub(super) struct Climber {
    pub weights: Weights,
    squares: Weights,
    rate: f32,
}

impl Climber {
    pub fn new(weights: Weights, rate: f32) -> Self {
        Self {
            weights,
            squares: Weights::all(FIRST_SQUARES),
            rate,
        }
    }

    /// Takes one step by the sum of the gradients, and leaves them empty.
    pub fn climb(&mut self, gradients: &mut [&mut Gradient]) {
        let Some((total, others)) = gradients.split_first_mut() else {
            return;
        };
        for other in others {
            other.drain(|row, slopes| add_to(total.row(row), slopes, 1.0));
        }
        total.drain(|row, slopes| {
            let (weights, squares) = (self.weights.row_mut(row), self.squares.row_mut(row));
            for lane in 0..LANES {
                squares[lane] += slopes[lane] * slopes[lane];
                weights[lane] += self.rate * slopes[lane] / squares[lane].sqrt();
            }
        });
    }

    pub fn trained_rows(&self) -> impl Iterator<Item = u16> {
        (0..=u16::MAX).filter(|&row| *self.squares.row(row) != [FIRST_SQUARES; LANES])
    }
}
