//! All that there is to translate in a game.

mod cards;
mod terms;

use evc_bytecode::{DesignId, Term};
use evc_model::Model;
use evc_text::plan::Slots;
use evc_vm::Rules;

/// The game's terms, and then its cards in their order.
pub struct Messages<'a> {
    pub(crate) model: &'a Model,
    pub(crate) rules: Rules,
    pub(crate) all: Vec<Message<'a>>,
}

impl<'a> Messages<'a> {
    /// The rules are those that were compiled from the model.
    pub fn of(model: &'a Model, rules: &'a Rules) -> Self {
        let mut all = terms::messages(rules);
        all.extend(cards::messages(model, rules));
        let mut seen = std::collections::HashSet::new();
        all.retain(|it| !it.english.trim().is_empty() && seen.insert(it.context.clone()));
        let rules = rules.clone();
        Self { model, rules, all }
    }
}

pub(crate) struct Message<'a> {
    pub term: Term<'a>,
    /// Its `msgctxt`, which no other has.
    pub context: String,
    /// Those that it had under its card's former names.
    pub former_contexts: Vec<String>,
    /// Its `msgid`.
    pub english: String,
    /// For the translator.
    pub notes: Vec<String>,
    pub card: Option<DesignId>,
    pub form: Form,
}

pub(crate) enum Form {
    /// They are shown just as they are.
    Words,
    /// They tell a rule, and so their numbers matter.
    Rule,
    /// They have one slot that is filled in play.
    Template {
        slot: &'static str,
        /// The English as the runtime has it.
        stored: String,
    },
    /// The text of a card, for each of its levels that differ only in numbers.
    Text(Vec<Level>),
}

pub(crate) struct Level {
    pub id: DesignId,
    /// With the slots that a person wrote.
    pub english: String,
    pub filled: String,
    pub slots: Slots,
    /// The places of the numbers that can change in play, in the order of the card's live face.
    pub live: Vec<usize>,
}

impl<'a> Message<'a> {
    fn new(term: Term<'a>, english: &str, note: impl Into<String>) -> Self {
        Self {
            term,
            context: term.to_string(),
            former_contexts: Vec::new(),
            english: english.to_owned(),
            notes: vec![note.into()],
            card: None,
            form: Form::Words,
        }
    }
}
