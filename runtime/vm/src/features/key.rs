//! The keys of features, which are the same on every platform.

use crate::weights::Feature;

/// Numbers below this are told apart exactly.
const EXACT: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key(pub u32);

impl Key {
    pub const fn of(name: &str) -> Self {
        let (mut key, mut at) = (Self(1), 0);
        while at < name.len() {
            key = key.with(name.as_bytes()[at] as u32);
            at += 1;
        }
        key
    }

    #[inline]
    pub const fn with(self, number: u32) -> Self {
        Self(
            (self.0.rotate_left(13) ^ number)
                .wrapping_add(1)
                .wrapping_mul(0x9E37_79B1),
        )
    }

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        self.with(other.0)
    }

    /// Larger numbers come in ranges, four to each doubling.
    #[inline]
    pub fn about(self, number: i64) -> Self {
        let size = number.unsigned_abs();
        let range = match size {
            0..EXACT => size as u32,
            _ => 4 * size.ilog2() + (size >> (size.ilog2() - 2)) as u32 % 4,
        };
        self.with(2 * range + u32::from(number < 0))
    }

    #[inline]
    pub fn present(self) -> Feature {
        Feature {
            row: (self.0 >> 16) as u16,
            value: 1.0,
        }
    }

    /// It grows with the number, and ever more slowly.
    #[inline]
    pub fn measuring(self, number: i64) -> Feature {
        let number = number as f32;
        Feature {
            value: 4.0 * number / (12.0 + number.abs()),
            ..self.present()
        }
    }
}
