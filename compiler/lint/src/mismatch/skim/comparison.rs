//! The two gists that are compared, and the differences between them.

use std::ops::Range;

use evc_model::{Card, Model};
use evc_text::gist::{Gist, Meaning};
use evc_text::reach::Reach;
use evc_text::skim::{Lexicon, Reading, Said, Spot};
use evc_text::summary::{Done, Quote};

use crate::subject::PrintedBy;

pub(super) struct Comparison<'a> {
    pub model: &'a Model,
    pub lexicon: &'a Lexicon,
    pub card: &'a Card,
    pub printed_by: PrintedBy<'a>,
    /// What a person wrote, and the facts that it states.
    pub text: Reading<'a>,
    pub said: Gist<Spot>,
    /// The facts of the behaviour.
    pub done: Gist<Quote>,
    /// What the abilities name themselves.
    pub direct: &'a Reach,
    /// What they come to through the rules' verbs.
    pub reach: Reach,
    /// What the rules may do in turn, once an attribute has changed.
    pub consequences: Reach,
    /// What the reminders of its keywords say.
    pub reminders: Vec<Meaning>,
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

#[derive(Clone, Debug)]
pub(super) struct Difference {
    pub aspect: Aspect,
    /// Terms of the text.
    pub said: Option<Range<usize>>,
    pub done: Option<Quote>,
}

impl Aspect {
    /// Only the text has it.
    pub fn added(self, said: &Range<usize>) -> Difference {
        Difference {
            aspect: self,
            said: Some(said.clone()),
            done: None,
        }
    }

    /// Only the behaviour has it.
    pub fn omitted<T>(self, done: &Done<T>) -> Difference {
        Difference {
            aspect: self,
            said: None,
            done: Some(done.at.clone()),
        }
    }

    pub fn contradicted<T>(self, said: &Range<usize>, done: &Done<T>) -> Difference {
        Difference {
            said: Some(said.clone()),
            ..self.omitted(done)
        }
    }
}

/// The facts that are held against the card.
pub(super) fn claims<T>(said: &[Said<T>]) -> impl Iterator<Item = &Said<T>> {
    said.iter().filter(|fact| !fact.is_aside)
}

/// The facts that the text has to tell.
pub(super) fn due<T>(done: &[Done<T>]) -> impl Iterator<Item = &Done<T>> {
    done.iter().filter(|fact| fact.at.is_due)
}
