//! Abilities and their steps, in their order and grouping.

use super::{Condition, Statement, Thing, Word};

/// What one ability says.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Standing {
        condition: Option<Condition>,
        /// The statements of a group have one subject.
        groups: Vec<Vec<Statement>>,
    },
    Reaction(Box<Reaction>),
    /// The card can be played only if this holds.
    Playable(Condition),
    ExtraCost(Vec<Step>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    pub once_per_turn: bool,
    pub at_most: Option<i64>,
    pub occasion: Occasion,
    pub nth: Option<i64>,
    /// It is used up by one occasion.
    pub is_next_only: bool,
    /// Its steps wait until the event is over.
    pub is_after: bool,
    /// It does not wait its turn among the abilities that are set off.
    pub is_at_once: bool,
    pub condition: Option<Condition>,
    /// An occasion at which the condition fails does not use it up.
    pub waits: bool,
    /// Its steps begin with an `if` that is none of the trigger's own.
    pub is_set_off: bool,
    /// It has steps, and no text speaks of any.
    pub is_bookkeeping: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    /// It goes without saying.
    Unsaid,
    /// The rules' own words for a trigger.
    Worded(Statement),
    /// "afterwards"
    Settled,
    Phase(PhaseTime),
    Event(Statement),
    /// The costs of an activated ability.
    Paid(Vec<Step>),
}

/// "your next End Phase"
#[derive(Clone, Debug, PartialEq)]
pub struct PhaseTime {
    pub phase: usize,
    pub whose: Option<Thing>,
    pub is_next: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Until {
    TurnEnd,
    Phase(PhaseTime),
    Event(Statement),
    /// The first of them that comes.
    Either(Vec<Until>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Act(Act),
    Group(Vec<Step>),
    If {
        condition: Condition,
        then: Vec<Step>,
        otherwise: Option<Vec<Step>>,
        /// The opposite condition, where "otherwise" would seem to go with an inner one.
        opposite: Option<Condition>,
    },
    /// The usual steps, and those that are done in their place on a condition.
    Instead {
        less: Vec<Step>,
        condition: Condition,
        more: Vec<Step>,
    },
    ForEach(Thing, Vec<Step>),
    Repeat {
        times: Thing,
        body: Vec<Step>,
        /// The body is one deed, which the number can follow.
        is_simple: bool,
    },
    While(Condition, Vec<Step>),
    Stop,
    May {
        who: Thing,
        steps: Vec<Step>,
        /// The steps cannot go on from "may".
        is_set_off: bool,
        declined: Option<Vec<Step>>,
    },
    /// Without a count, one is chosen.
    Choose(Thing, Option<super::Count>, Vec<Alternative>),
    /// The steps are done for each of the choices that the statement tells of.
    Secretly(Statement, Vec<Step>),
    /// Each of these players decides on the steps before any does them.
    SecretTurn(Thing, Vec<Step>),
    /// An ability that outlives its card.
    Later(Option<Until>, Effect),
}

/// Things that are done at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Act {
    pub statements: Vec<Statement>,
    pub until: Option<Until>,
    /// What later steps call its result.
    pub name: Option<Word>,
    /// It speaks of something from the step before it.
    pub is_related: bool,
    /// The style gives it a line of its own.
    pub is_a_line: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    /// What is chosen along with it.
    pub subject: Option<Thing>,
    pub steps: Vec<Step>,
    pub condition: Option<Condition>,
}

/// Branches nest thousands deep, so they are freed one by one and not by recursion.
impl Drop for Reaction {
    fn drop(&mut self) {
        while let Some(step) = self.steps.pop() {
            match step {
                Step::If {
                    then, otherwise, ..
                } => (self.steps).extend(then.into_iter().chain(otherwise.into_iter().flatten())),
                Step::Group(steps) => self.steps.extend(steps),
                _ => {}
            }
        }
    }
}

impl Effect {
    /// Whether all of it is bookkeeping.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Reaction(reaction) => reaction.is_bookkeeping,
            Self::Standing { groups, .. } => groups.is_empty(),
            Self::Playable(_) | Self::ExtraCost(_) => false,
        }
    }
}

impl Reaction {
    /// Whether the rules' words for its occasion end in a colon.
    pub fn is_labelled(&self) -> bool {
        let Occasion::Worded(Statement {
            predicate: super::Predicate::Worded(wording),
            ..
        }) = &self.occasion
        else {
            return false;
        };
        let words = wording.pieces.iter().map(|piece| match piece {
            super::Piece::Word(word) => word,
            _ => "",
        });
        self.nth.is_none() && evc_terms::markup::plain(&words.collect::<String>()).ends_with(':')
    }

    /// Whether it has nothing but its steps.
    pub fn is_bare(&self) -> bool {
        self.occasion == Occasion::Unsaid
            && self.condition.is_none()
            && (self.once_per_turn, self.at_most, self.nth) == (false, None, None)
    }
}

impl Step {
    /// What follows it must begin a new sentence, or it would seem to be part of it.
    pub fn is_closed(&self) -> bool {
        !matches!(self, Self::Act(_))
    }

    /// How many `if` and `may` end with it.
    pub fn open_branches(&self) -> usize {
        let (mut last, mut count) = (Some(self), 0);
        while let Some(step) = last {
            let (steps, is_a_branch) = match step {
                // The branches of an `else if` end together.
                Self::If {
                    otherwise: Some(steps),
                    ..
                } => (steps, !matches!(steps[..], [Self::If { .. }])),
                Self::May {
                    declined: Some(steps),
                    ..
                }
                | Self::If { then: steps, .. }
                | Self::May { steps, .. } => (steps, true),
                Self::Group(steps) => (steps, false),
                _ => break,
            };
            (last, count) = (steps.last(), count + usize::from(is_a_branch));
        }
        count
    }

    /// It asks about the step before it.
    pub fn is_sequel(&self) -> bool {
        matches!(self, Self::If { condition, .. } if matches!(condition, Condition::Done { .. }))
    }

    pub fn opens_with_condition(&self) -> bool {
        match self {
            Self::Group(steps) => steps.first().is_some_and(Self::opens_with_condition),
            step => matches!(step, Self::If { .. }),
        }
    }
}

impl From<Statement> for Act {
    fn from(statement: Statement) -> Self {
        Self {
            statements: vec![statement],
            ..Self::default()
        }
    }
}
