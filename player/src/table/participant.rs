//! Who sits at the table, and what they are called.

use evc_runtime::bytecode::Sort;
use evc_runtime::{AgentKind, Ending, Rules, names};
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    pub(super) fn unnamed(seat: usize) -> Self {
        Self::person(&format!("Player {}", seat + 1))
    }

    /// The only person at a table, and their opponent.
    pub(crate) fn duellists(opponent: &str, agent: AgentKind) -> Vec<Self> {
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
        let is_solo = rules.program().turns.first_seat_only;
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

    pub(crate) fn is_person(&self) -> bool {
        self.agent.is_none()
    }

    pub(crate) fn is_the_game(&self) -> bool {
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
pub(crate) enum Strength {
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

/// Puts the participants' names in the runtime's sentences, which say "Player 1".
#[derive(Clone, Debug)]
pub(crate) struct Names {
    names: Vec<String>,
    /// No card has a name that would be taken for a seat's.
    may_replace: bool,
}

impl Names {
    pub fn new(rules: &Rules, participants: &[Participant]) -> Self {
        let is_like_seat = |name: &str| {
            let mut rests = name.split("Player ").skip(1);
            rests.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        };
        Self {
            names: participants.iter().map(|it| it.name.clone()).collect(),
            may_replace: !rules.cards().any(|card| is_like_seat(card.name())),
        }
    }

    pub fn of(&self, seat: usize) -> &str {
        self.names.get(seat).map_or("Nobody", String::as_str)
    }

    /// "Player 1 draws from Player 1's deck" becomes "You draw from your deck".
    pub fn put_in(&self, sentence: &str) -> String {
        if !self.may_replace {
            return sentence.to_owned();
        }
        let mut parts = sentence.split("Player ");
        let mut named = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|first: char| first.is_ascii_digit());
            let number = part[..part.len() - rest.len()].parse::<usize>().ok();
            let name = number.and_then(|number| self.names.get(number.checked_sub(1)?));
            let is_first = named.is_empty();
            named += &match (name.map(String::as_str), rest.strip_prefix("'s")) {
                (None, _) => format!("Player {part}"),
                (Some(YOU), Some(owned)) if is_first => format!("Your{owned}"),
                (Some(YOU), Some(owned)) => format!("your{owned}"),
                (Some(YOU), None) if is_first => format!("{YOU}{}", in_second_person(rest)),
                (Some(YOU), None) => format!("you{rest}"),
                (Some(name), _) => format!("{name}{rest}"),
            };
        }
        named
    }

    /// "your deck" or "Ann's deck", but "the deck of Ann's Clone".
    pub fn owned(&self, seat: usize, thing: &str) -> String {
        match self.of(seat) {
            _ if !self.may_replace => format!("Player {}'s {thing}", seat + 1),
            YOU => format!("your {thing}"),
            name => names::owned(name, thing),
        }
    }

    /// The value, with a name in the place of a seat's number.
    pub fn put_in_value(&self, sort: Sort, value: &Value) -> Value {
        match (sort, value.as_u64()) {
            (Sort::Player, Some(seat)) => self.of(seat as usize).into(),
            _ => value.clone(),
        }
    }

    pub fn verdict(&self, ending: &Ending) -> String {
        match ending {
            Ending::Won(seat) if self.of(*seat) == YOU => "You win".into(),
            Ending::Won(_) if self.names.iter().any(|name| name == YOU) => "You lose".into(),
            Ending::Won(seat) => format!("{} wins", self.of(*seat)),
            Ending::Faulty(_) => "The game cannot go on".into(),
            _ => "A draw".into(),
        }
    }
}

/// " plays a card" becomes " play a card".
fn in_second_person(predicate: &str) -> String {
    let Some(words) = predicate.strip_prefix(' ') else {
        return predicate.to_owned();
    };
    let end = words.find(|letter: char| !letter.is_alphabetic());
    let (verb, rest) = words.split_at(end.unwrap_or(words.len()));
    let plain = evc_runtime::inflection::agreeing(verb, true);
    format!(" {plain}{rest}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_name_the_participants_and_address_the_only_person() {
        let names = at_the_table(&[YOU, "Player 1"]);
        for (sentence, named) in [
            ("Player 1 plays Pig", "You play Pig"),
            ("Player 1 passes", "You pass"),
            ("Player 1 tries again", "You try again"),
            ("Player 1 is now ready", "You are now ready"),
            ("Player 1's EP: 1 → 2", "Your EP: 1 → 2"),
            ("Player 2 robs Player 1's hand", "Player 1 robs your hand"),
            ("Player One hits Player 1", "Player One hits you"),
        ] {
            assert_eq!(names.put_in(sentence), named);
        }
    }

    fn at_the_table(names: &[&str]) -> Names {
        Names {
            names: names.iter().map(|&name| name.into()).collect(),
            may_replace: true,
        }
    }

    #[test]
    fn a_name_with_a_possessive_gets_no_second_one() {
        let names = at_the_table(&[YOU, "Barry", "Minionman's Lesson"]);
        assert_eq!(names.owned(0, "Fortress"), "your Fortress");
        assert_eq!(names.owned(1, "Fortress"), "Barry's Fortress");
        assert_eq!(
            names.owned(2, "Fortress"),
            "the Fortress of Minionman's Lesson"
        );
    }

    #[test]
    fn a_value_that_is_a_player_is_shown_by_name() {
        let names = at_the_table(&[YOU, "Barry"]);
        assert_eq!(names.put_in_value(Sort::Player, &1.into()), "Barry");
        assert_eq!(names.put_in_value(Sort::Player, &Value::Null), Value::Null);
        assert_eq!(names.put_in_value(Sort::Number, &1.into()), 1);
    }
}
