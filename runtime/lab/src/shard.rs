//! One machine's share of a run.

use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// The numbers of its games, from 0.
    pub fn of(self, games: u64) -> Range<u64> {
        let edge =
            |index: u64| (u128::from(games) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }

    /// How many of the games are its own.
    pub fn size(self, games: u64) -> u64 {
        let numbers = self.of(games);
        numbers.end - numbers.start
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self {
                index: index.trim().parse().ok()?,
                count: count.trim().parse().ok()?,
            })
        };
        (text
            .split_once('/')
            .and_then(parse)
            .filter(|shard| shard.is_valid()))
        .ok_or_else(|| "write I/N, with I from 1 to N".into())
    }
}
