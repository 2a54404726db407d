//! The two readings that are compared, and the differences between them.

use std::ops::Range;

use evc_model::{Card, Model};

use super::implied::Reach;
use super::lexicon::Lexicon;
use super::meaning::Meaning;
use super::reading::Reading;

pub(super) struct Comparison<'a> {
    pub model: &'a Model,
    pub lexicon: &'a Lexicon,
    pub card: &'a Card,
    /// What a person wrote.
    pub said: Reading<'a>,
    /// What the compiler writes for the behaviour.
    pub done: Reading<'a>,
    /// What the abilities name themselves.
    pub direct: Reach,
    /// What they come to through the rules' verbs.
    pub reach: Reach,
    /// What the rules may do in turn, once an attribute has changed.
    pub consequences: Reach,
    /// What the reminders of its keywords say.
    pub reminders: Vec<&'a Meaning>,
}

impl Comparison<'_> {
    pub fn is_static(&self) -> bool {
        let mut abilities = self.card.abilities.iter();
        abilities.any(|ability| !ability.clauses().is_empty())
    }

    pub fn is_fleeting(&self) -> bool {
        self.model.kinds[self.card.kind].is_fleeting
    }
}

/// What a difference is about. An addition and an omission of one aspect are one mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aspect {
    Amount,
    Step,
    Cards,
    Side,
    Pick,
    Zone,
    Time,
    Condition,
}

/// Its ranges are terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Difference {
    pub aspect: Aspect,
    pub said: Option<Range<usize>>,
    pub done: Option<Range<usize>>,
}

impl Aspect {
    /// Only the text has it.
    pub fn added(self, said: Range<usize>) -> Difference {
        Difference {
            aspect: self,
            said: Some(said),
            done: None,
        }
    }

    /// Only the behaviour has it.
    pub fn omitted(self, done: Range<usize>) -> Difference {
        Difference {
            aspect: self,
            said: None,
            done: Some(done),
        }
    }

    pub fn contradicted(self, said: Range<usize>, done: Range<usize>) -> Difference {
        Difference {
            aspect: self,
            said: Some(said),
            done: Some(done),
        }
    }
}

pub(super) fn term(index: usize) -> Range<usize> {
    index..index + 1
}
