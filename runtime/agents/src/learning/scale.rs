//! Every game scores in units of its own, so a score is judged beside those of the games so far.

/// Older scores fade, since play gets better.
const MEMORY: f32 = 2000.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Scale {
    mean: f32,
    /// The mean distance from the mean.
    spread: f32,
    count: f32,
}

impl Scale {
    pub fn note(&mut self, score: f32) {
        self.count = (self.count + 1.0).min(MEMORY);
        self.mean += (score - self.mean) / self.count;
        self.spread += ((score - self.mean).abs() - self.spread) / self.count;
    }

    /// Between -1 and 1, and 0 for a usual score.
    pub fn place(self, score: f32) -> f32 {
        let distance = score - self.mean;
        match distance.abs() + self.spread {
            0.0 => 0.0,
            whole => distance / whole,
        }
    }
}
