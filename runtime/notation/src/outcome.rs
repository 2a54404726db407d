use serde::{Deserialize, Serialize};

/// One random outcome, as a record lists it. Exactly one of `shuffle`, `pick` and `roll` is set;
/// a test may give just the `card` of a pick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// The pile from bottom to top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shuffle: Option<Vec<String>>,
    /// The candidate that was taken, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<u64>,
    /// The side that came up, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<u64>,
    /// How many candidates or sides there were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
}

/// What a game asks of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Shuffle,
    Pick,
    Roll,
}

impl Need {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Shuffle => "a shuffle",
            Self::Pick => "a pick",
            Self::Roll => "a roll",
        }
    }
}

impl Outcome {
    pub fn serves(&self) -> Need {
        match self {
            Self {
                shuffle: Some(_), ..
            } => Need::Shuffle,
            Self { roll: Some(_), .. } => Need::Roll,
            _ => Need::Pick,
        }
    }

    pub fn noun(&self) -> &'static str {
        self.serves().noun()
    }
}
