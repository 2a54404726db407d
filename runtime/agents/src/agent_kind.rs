//! The agents that can be asked for by name.

use std::fmt;
use std::str::FromStr;

use evc_vm::Seed;

use crate::{Agent, Greedy, Learned, Lookahead, Mcts, Random};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentKind {
    Random,
    Greedy,
    Learned,
    Lookahead,
    /// With this many iterations for each decision.
    Mcts(u32),
}

impl AgentKind {
    /// What `mcts` stands for.
    pub const MCTS: Self = Self::Mcts(Mcts::DEFAULT_ITERATIONS);

    pub fn build(self, seed: Seed) -> Box<dyn Agent + Send> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::Greedy => Box::new(Greedy::new(seed)),
            Self::Learned => Box::new(Learned::new(seed)),
            Self::Lookahead => Box::new(Lookahead::new(seed)),
            Self::Mcts(iterations) => Box::new(Mcts::new(seed, iterations)),
        }
    }

    /// Whether it tries moves out, which makes its games hundreds of times slower.
    pub fn searches(self) -> bool {
        !matches!(self, Self::Random | Self::Greedy | Self::Learned)
    }
}

impl FromStr for AgentKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim().to_lowercase();
        if let Some(iterations) = name.strip_prefix("mcts:") {
            let most = Mcts::MAX_ITERATIONS;
            return match iterations.trim().parse() {
                Ok(iterations) if (1..=most).contains(&iterations) => Ok(Self::Mcts(iterations)),
                _ => Err(format!(
                    "the N of `mcts:N` counts iterations, from 1 to {most}"
                )),
            };
        }
        match name.as_str() {
            "random" => Ok(Self::Random),
            "greedy" => Ok(Self::Greedy),
            "learned" => Ok(Self::Learned),
            "lookahead" => Ok(Self::Lookahead),
            "mcts" => Ok(Self::MCTS),
            _ => Err(
                "the agents are `random`, `greedy`, `learned`, `lookahead`, `mcts` and `mcts:N`"
                    .into(),
            ),
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Random => formatter.write_str("random"),
            Self::Greedy => formatter.write_str("greedy"),
            Self::Learned => formatter.write_str("learned"),
            Self::Lookahead => formatter.write_str("lookahead"),
            Self::MCTS => formatter.write_str("mcts"),
            Self::Mcts(iterations) => write!(formatter, "mcts:{iterations}"),
        }
    }
}
