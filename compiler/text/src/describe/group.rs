//! Conditions about every one, any or none of a group.

use evc_model::*;

use super::grammar::Words;
use super::writer::{Mention, Writer};

impl<'a> Writer<'a> {
    /// `is_any` says whether the condition holds when the selection finds something.
    pub fn said_of_group(&mut self, group: &'a Selection, is_any: bool) -> Option<String> {
        let (last, filters) = group.filters.split_last().filter(|_| group.is_subject)?;
        let (statement, quantifier) = match (last, is_any) {
            (Filter::Where(statement), true) => (statement, "any"),
            (Filter::Where(statement), false) => (statement, "no"),
            (Filter::Not(denied), _) if let Filter::Where(statement) = &**denied => {
                (statement, if is_any { "not every" } else { "every" })
            }
            _ => return None,
        };
        let core = self.core_with(group, filters);
        let side = if core.is_yours { " you control" } else { "" };
        let subject = Words::one(format!("{quantifier} {}{side}", core.bare(false, "in")));
        let outer = std::mem::replace(&mut self.it, Mention::Local(group.candidate));
        // After the card's own name, the member would not be called "it".
        let had_named_itself = std::mem::take(&mut self.has_named_itself);
        let said = self.condition(statement, false);
        self.it = outer;
        self.has_named_itself |= had_named_itself;
        with_subject(&said, &subject)
    }
}

/// Puts the subject where a clause first speaks of "it" or "that player".
fn with_subject(clause: &str, subject: &Words) -> Option<String> {
    let after = |openings: [&str; 2]| openings.iter().find_map(|it| clause.strip_prefix(it));
    if let Some(property) = after(["its ", "that player's "]) {
        let (attribute, bound) = property.split_once(" is ")?;
        return Some(format!("{} is {bound}", subject.owning(attribute)));
    }
    if let Some(predicate) = after(["it ", "that player "]) {
        return Some(format!("{} {predicate}", subject.text));
    }
    let things = after(["there is ", "there are "])?;
    let held = match things.split_once(" that player controls") {
        Some((cards, rest)) => format!("controls {cards}{rest}"),
        None => {
            let (cards, zone) = things.split_once(" that player's ")?;
            format!("has {cards} their {zone}")
        }
    };
    Some(format!("{} {held}", subject.text))
}
