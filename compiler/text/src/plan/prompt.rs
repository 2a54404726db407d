//! What a player is asked, and what the options are called.

use evc_model::Phrase;

use super::{Count, Statement, Step};

#[derive(Clone, Debug, PartialEq)]
pub enum Prompt<'a> {
    /// Which action to take in this phase.
    Phase(usize),
    /// What to put in a later hole of an action, by its name.
    Which(&'a str),
    /// The designer's words.
    Written(&'a str),
    /// Whether to do these steps.
    Offer(Vec<Step>),
    /// What to do, with something that is still to be chosen.
    Order(Box<Statement>),
    /// Which options to take, and how many if not just one.
    Modes(Option<Count>),
    /// For something that has no more words than its noun: "number".
    Some(&'static str),
}

#[derive(Clone)]
pub enum Caption<'a> {
    /// Its first hole is the value of the option.
    Action(&'a Phrase),
    /// Just the value.
    Value,
    /// A name, before the value if there is one.
    Named { name: &'a str, has_value: bool },
}
