//! How fast events are shown.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const NAMED: [(Self, &str); 4] = [
        (Self::Slow, "Slow"),
        (Self::Normal, "Normal"),
        (Self::Fast, "Fast"),
        (Self::Instant, "Instant"),
    ];

    /// The time that passes on the table in so much real time.
    pub fn scale(self, seconds: f32) -> f32 {
        match self {
            Self::Slow => seconds * 0.55,
            Self::Normal => seconds,
            Self::Fast => seconds * 2.5,
            Self::Instant => f32::INFINITY,
        }
    }
}
