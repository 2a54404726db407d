//! What an agent has learned of a game: a row of numbers for each feature.

use std::fmt;

pub const LANES: usize = 16;
pub const ROWS: usize = 1 << u16::BITS;

/// A stored weight is a whole number of these parts of 1.
const PARTS: f32 = 512.0;

/// The index of a row, and its weights.
const ROW_BYTES: usize = 2 + 2 * LANES;

pub type Row = [f32; LANES];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feature {
    /// Features that have little to do with each other may share one.
    pub row: u16,
    /// Mostly 1, and never far from it.
    pub value: f32,
}

#[derive(Clone, PartialEq)]
pub struct Weights(Box<[Line; ROWS]>);

/// A row on one line of the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Line(Row);

#[inline]
pub fn add_to(sum: &mut Row, row: &Row, factor: f32) {
    for lane in 0..LANES {
        sum[lane] += row[lane] * factor;
    }
}

impl Weights {
    pub fn all(weight: f32) -> Self {
        let rows = vec![Line([weight; LANES]); ROWS].into_boxed_slice();
        Self(rows.try_into().expect("it has that length"))
    }

    #[inline]
    pub fn row(&self, row: u16) -> &Row {
        &self.0[usize::from(row)].0
    }

    #[inline]
    pub fn row_mut(&mut self, row: u16) -> &mut Row {
        &mut self.0[usize::from(row)].0
    }

    #[inline]
    pub fn sum(&self, features: &[Feature]) -> Row {
        let mut sum = [0.0; LANES];
        for feature in features {
            add_to(&mut sum, self.row(feature.row), feature.value);
        }
        sum
    }

    /// These rows alone, with their weights rounded.
    pub fn to_bytes(&self, rows: impl Iterator<Item = u16>) -> Vec<u8> {
        let stored = |weight: f32| ((weight * PARTS).round() as i16).cast_unsigned();
        let numbers = rows.flat_map(|row| [row].into_iter().chain(self.row(row).map(stored)));
        numbers.flat_map(u16::to_le_bytes).collect()
    }

    /// The rows that it does not have are zero.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks::<ROW_BYTES>() else {
            return None;
        };
        let mut weights = Self::all(0.0);
        for row in rows {
            let number = |at: usize| u16::from_le_bytes([row[2 * at], row[2 * at + 1]]);
            *weights.row_mut(number(0)) =
                std::array::from_fn(|lane| f32::from(number(lane + 1).cast_signed()) / PARTS);
        }
        Some(weights)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Weights").finish_non_exhaustive()
    }
}
