//! The agents that can be asked for by name.

use std::fmt;
use std::str::FromStr;

use crate::{Agent, Greedy, Random, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentKind {
    Random,
    Greedy,
}

impl AgentKind {
    pub fn build(self, seed: Seed) -> Box<dyn Agent + Send> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::Greedy => Box::new(Greedy::new(seed)),
        }
    }
}

impl FromStr for AgentKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "greedy" => Ok(Self::Greedy),
            _ => Err("the agents are `random` and `greedy`".into()),
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
        })
    }
}
