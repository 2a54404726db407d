//! Who sits at the table, and what they are called.

use evc_agents::AgentKind;
use evc_terms::sentence::Voice;
use evc_vm::Rules;
use serde::{Deserialize, Serialize};

/// The name of the only person at a table.
const YOU: &str = "You";
/// The name of a seat that the rules play.
const THE_GAME: &str = "The game";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[non_exhaustive]
pub struct Participant {
    pub name: String,
    /// None for a person.
    pub agent: Option<AgentKind>,
}

impl Participant {
    fn person(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            agent: None,
        }
    }

    /// The person in a seat, of whom nothing else is known.
    pub fn unnamed(seat: usize) -> Self {
        Self::person(&format!("Player {}", seat + 1))
    }

    /// The only person at a table, and their opponent.
    pub fn duellists(opponent: &str, agent: AgentKind) -> Vec<Self> {
        vec![Self::person(YOU), Self::ai(opponent, agent)]
    }

    fn ai(name: &str, agent: AgentKind) -> Self {
        Self {
            name: name.to_owned(),
            agent: Some(agent),
        }
    }

    /// One for each seat, with the usual names. A seat without an agent is a person's.
    pub fn all(rules: &Rules, agents: &[Option<AgentKind>]) -> Vec<Self> {
        let is_solo = rules.is_solo();
        let people = agents.iter().filter(|agent| agent.is_none()).count();
        let name = |number: usize, agent: Option<AgentKind>| match agent {
            None if people == 1 => YOU.to_owned(),
            None => format!("Player {number}"),
            Some(_) if is_solo && number > 1 => THE_GAME.to_owned(),
            Some(_) if is_solo || agents.len() - people == 1 => "Computer".to_owned(),
            Some(_) => format!("Computer {number}"),
        };
        let seats = (1..).zip(agents).map(|(number, &agent)| Self {
            name: name(number, agent),
            agent,
        });
        seats.collect()
    }

    /// It speaks to the only person at a table as "you".
    pub fn voice(all: &[Self]) -> Voice {
        Voice {
            names: all.iter().map(|it| it.name.clone()).collect(),
            you: all.iter().position(|it| it.name == YOU),
        }
    }

    pub fn is_person(&self) -> bool {
        self.agent.is_none()
    }

    pub fn is_the_game(&self) -> bool {
        !self.is_person() && self.name == THE_GAME
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    agent: Option<String>,
}

impl From<Participant> for Stored {
    fn from(Participant { name, agent }: Participant) -> Self {
        let agent = agent.map(|agent| agent.to_string());
        Self { name, agent }
    }
}

impl TryFrom<Stored> for Participant {
    type Error = String;

    fn try_from(Stored { name, agent }: Stored) -> Result<Self, String> {
        let agent = agent.map(|agent| agent.parse()).transpose()?;
        Ok(Self { name, agent })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn agent(self) -> AgentKind {
        match self {
            Self::Easy => AgentKind::Greedy,
            Self::Medium => AgentKind::Mcts(100),
            Self::Hard => AgentKind::MCTS,
        }
    }

    pub fn of(agent: AgentKind) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.agent() == agent)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }
}
