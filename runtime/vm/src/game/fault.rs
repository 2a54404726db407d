//! Why a game could not go on.

use std::fmt;

use evc_terms::names::listed;

use crate::machine::MAX_MELDED;
use crate::machine::{Halt, Machine};
use crate::{MAX_CARDS, MAX_DEPTH, Rules, STEP_BUDGET};

/// A game that would never end, or whose scripted chance does not fit it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    halt: Halt,
    cards: Vec<String>,
}

impl Fault {
    pub(crate) fn new(rules: &Rules, machine: &mut Machine, halt: Halt) -> Self {
        let culprits = machine.culprits(rules.loaded(), &halt).into_iter();
        let names = culprits.filter_map(|design| rules.name_of(design.into()));
        Self {
            halt,
            cards: names.map(str::to_owned).collect(),
        }
    }

    /// Whether the outcomes that were scripted for chance do not fit the game.
    #[doc(hidden)]
    pub fn is_of_script(&self) -> bool {
        matches!(self.halt, Halt::Chance(_))
    }

    /// The names of the cards that were at work.
    pub fn cards(&self) -> &[String] {
        &self.cards
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted: Vec<String> = self.cards.iter().map(|name| format!("`{name}`")).collect();
        let culprits = match listed(&quoted, "and") {
            nobody if nobody.is_empty() => "the rules".to_owned(),
            cards => cards,
        };
        match &self.halt {
            Halt::OutOfSteps => write!(
                formatter,
                "an endless loop in {culprits}: one move took more than {STEP_BUDGET} steps"
            ),
            Halt::TooDeep => write!(
                formatter,
                "an endless loop in {culprits}: reactions went more than {MAX_DEPTH} deep"
            ),
            Halt::TooManyCards => {
                write!(formatter, "{culprits} made more than {MAX_CARDS} cards")
            }
            Halt::TooManyMelds => write!(
                formatter,
                "{culprits} laid more than {MAX_MELDED} cards in melds, or cards with too many ways to be laid"
            ),
            Halt::Chance(problem) => formatter.write_str(problem),
        }
    }
}

impl std::error::Error for Fault {}
