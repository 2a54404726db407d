//! The triangular factor L of a symmetric matrix L Lᵀ, which is all that least squares needs.

/// The lower triangle, row by row.
pub(super) struct Factor(Vec<f64>);

/// Where a row begins in a lower triangle that is stored row by row.
pub(super) fn row_start(row: usize) -> usize {
    row * (row + 1) / 2
}

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

impl Factor {
    /// Of a positive semidefinite matrix, with `ridge` added to its diagonal.
    pub fn new(mut triangle: Vec<f64>, size: usize, ridge: f64) -> Self {
        for row in 0..size {
            let (earlier, rest) = triangle.split_at_mut(row_start(row));
            let own = &mut rest[..=row];
            substitute(earlier, &mut own[..row]);
            own[row] = (own[row] + ridge - dot(&own[..row], &own[..row]))
                .max(ridge)
                .sqrt();
        }
        Self(triangle)
    }

    /// L⁻¹ times the vector.
    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        substitute(&self.0, &mut vector);
        vector
    }
}

fn substitute(triangle: &[f64], vector: &mut [f64]) {
    for index in 0..vector.len() {
        let row = &triangle[row_start(index)..][..=index];
        vector[index] = (vector[index] - dot(&row[..index], &vector[..index])) / row[index];
    }
}
