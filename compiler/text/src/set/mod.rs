//! Sets a plan in English. It is the last step, and only joins words: it never reads what it has set.

mod cards;
mod noun;
mod prompt;
mod statement;
mod step;
mod thing;

use evc_bytecode::AttributeId;
use evc_model::{Model, Reading, Ty};
use evc_terms::inflection::with_number;
use evc_terms::names::sentence;

use crate::plan::{Effect, Plan};
use crate::voice::attribute_name;

#[derive(Clone, Copy)]
pub struct English<'a> {
    model: &'a Model,
    flow: Flow,
    /// The noun that the relative clause which is being set belongs to is a plural.
    is_of_several: bool,
}

/// How tightly steps are joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    Sentences,
    /// They are inside a sentence that goes on.
    InLine,
    /// They are one of several alternatives.
    InList,
}

impl<'a> English<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            flow: Flow::Sentences,
            is_of_several: false,
        }
    }

    pub fn sentences(self, effect: &Effect) -> String {
        sentence(&self.effect(effect))
    }

    /// "Armour 2."
    pub fn keyword(self, id: AttributeId, value: i64) -> String {
        let keyword = self.model.attribute(id);
        match keyword.ty {
            Ty::Flag => sentence(&keyword.title),
            ty => sentence(&format!(
                "{} {}",
                keyword.title,
                self.thing(&crate::plan::Thing::constant(ty, value))
            )),
        }
    }

    /// The style's set phrases, and the limit.
    pub fn closing(self, plan: &Plan) -> Vec<String> {
        let limit = self.model.style.limit_sentence.as_deref();
        let limit =
            (plan.limit).map(|n| with_number(limit.unwrap_or("Limit {} per deck."), n.into()));
        let phrases = plan.set_phrases.iter();
        let phrases = phrases.map(|(phrase, value)| with_number(phrase, *value));
        phrases.chain(limit).collect()
    }

    pub fn attribute(self, id: AttributeId, reading: Reading) -> String {
        let attribute = self.model.attribute(id);
        let qualifier = match reading {
            Reading::Current => "",
            Reading::Stored => "unmodified ",
            Reading::Printed if attribute.holder_type() == Some(Ty::Card) => "printed ",
            Reading::Printed => "starting ",
            Reading::Last => "last ",
        };
        format!("{qualifier}{}", attribute_name(attribute))
    }

    /// The words with the capitals that the style gives them.
    fn term(self, words: &str) -> String {
        let mut terms = self.model.style.terms.iter();
        let term = terms.find(|term| term.words.eq_ignore_ascii_case(words));
        term.map_or(words, |term| &term.words).to_owned()
    }
}

/// With a space between those that are not empty.
pub fn spaced<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    joined(parts, " ")
}

fn joined<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, joint: &str) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        text += if text.is_empty() { "" } else { joint };
        text += part.as_ref();
    }
    text
}

/// The items in words, as a list.
fn list<T>(items: &[T], conjunction: &str, set: impl FnMut(&T) -> String) -> String {
    evc_terms::names::listed(&Vec::from_iter(items.iter().map(set)), conjunction)
}

/// The words, or none.
fn only_if(is_said: bool, words: &str) -> &str {
    if is_said { words } else { "" }
}
