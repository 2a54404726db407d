//! What a seat has been told of a card, in as few words as fit on its back.

use evc_terms::names::listed;
use serde_json::Value;

use crate::{CardFact, CardView};

/// All that is known of one attribute, or one side of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    /// "Red", "Rank not 1 or 2"
    pub words: String,
    /// It only rules things out.
    pub is_denial: bool,
    /// The one name that it says the card has, which may have a colour.
    pub name: Option<String>,
}

impl CardView {
    /// Its facts without those that others imply. The denials come last.
    pub fn clues(&self) -> Vec<Clue> {
        let is_settled = |fact: &CardFact| {
            let mut all = self.facts.iter();
            all.any(|it| it.attribute == fact.attribute && it.relation == "is")
        };
        let mut facts = Vec::from_iter(&self.facts);
        facts.retain(|fact| fact.relation == "is" || !is_settled(fact));
        facts.sort_by_key(|it| {
            (
                is_denial(it),
                &it.attribute,
                &it.relation,
                it.value.as_i64(),
            )
        });
        let is_joined = |one: &&CardFact, next: &&CardFact| {
            (&one.attribute, &one.relation) == (&next.attribute, &next.relation)
                && [one, next]
                    .iter()
                    .all(|it| is_denial(it) && plain(&it.value).is_some())
        };
        let clues = facts.chunk_by(is_joined).map(|facts| {
            let (first, more) = (
                facts[0],
                facts[1..].iter().filter_map(|it| plain(&it.value)),
            );
            Clue {
                words: listed(
                    &Vec::from_iter([first.text.clone()].into_iter().chain(more)),
                    "or",
                ),
                is_denial: is_denial(first),
                name: plain(&first.value).filter(|name| *name == first.text),
            }
        });
        clues.collect()
    }

    /// "Red; Rank not 1 or 2"
    pub fn clue_words(&self) -> String {
        Vec::from_iter(self.clues().into_iter().map(|clue| clue.words)).join("; ")
    }
}

fn is_denial(fact: &CardFact) -> bool {
    matches!(fact.relation.as_str(), "is not" | "lacks")
}

/// One name or one number.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(name) => Some(name.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Array(names) if names.len() == 1 => plain(&names[0]),
        _ => None,
    }
}
