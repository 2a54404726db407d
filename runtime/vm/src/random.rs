//! Random numbers that are the same on every platform.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// Where a stream of random numbers begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

#[deny(missing_docs)]
impl Seed {
    /// The seed of one game of a run.
    pub fn of_game(self, number: u64) -> Self {
        let mixed = SplitMix64::seed_from_u64(self.0).next_u64();
        Self(SplitMix64::seed_from_u64(mixed ^ number).next_u64())
    }

    /// The seed of the agent in one seat of this game, whose stream is not that of chance.
    pub fn of_seat(self, seat: usize) -> Self {
        self.of_game(!(seat as u64))
    }
}

/// Xoshiro256++. Its sampling is fixed here, so that no update of a library changes a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator(Xoshiro256PlusPlus);

#[deny(missing_docs)]
impl Generator {
    /// The same seed gives the same numbers on every platform.
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0))
    }

    /// A number from 0 up to, but not including, `bound`. The bias is below `bound` in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_wide(bound as u64) as usize
    }

    #[inline]
    pub(crate) fn below_wide(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// A seed for another generator, or for a game.
    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
