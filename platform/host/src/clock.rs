//! The clock, and the chance that a new game begins from.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use web_time::{Instant, SystemTime, UNIX_EPOCH};

/// It never runs backwards.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// A moment of the calendar, as the time since 1970 began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub Duration);

impl Time {
    pub fn now() -> Self {
        let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
        Self(since_epoch.unwrap_or_default())
    }

    /// Zero for a time that is yet to come.
    pub fn age(self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

/// Another one each time.
pub fn fresh_seed() -> u64 {
    // In a browser the hasher's keys are the same at every start.
    RandomState::new().hash_one(Time::now())
}
