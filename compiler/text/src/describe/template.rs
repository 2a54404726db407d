//! Fills the `reads` template of a phrase.
//!
//! `{hole}` is a slot, `{hole noun}` a number with its noun in agreement (or a card with a noun
//! after its own), and `{this}` the card. Words in round brackets that hold a slot are left out when
//! that hole is.

use evc_model::*;
use evc_terms::inflection::with_article;

use super::grammar::{Words, denied, infinitive, plural};
use super::writer::Writer;

/// A clause, with its subject apart if it begins with a slot.
pub(super) struct Said {
    pub subject: Option<Words>,
    pub predicate: String,
}

impl Said {
    pub fn statement(&self) -> String {
        match &self.subject {
            Some(subject) => subject.does(&self.predicate),
            None => self.predicate.clone(),
        }
    }

    pub fn denial(&self) -> String {
        match &self.subject {
            Some(subject) => subject.does(&denied(&self.predicate)),
            None if self.predicate.contains(" is ") => {
                self.predicate.replacen(" is ", " is not ", 1)
            }
            None => format!("it is not so that {}", self.predicate),
        }
    }

    /// What you do is said as an order.
    pub fn order(&self) -> String {
        match &self.subject {
            Some(subject) if subject.is_you() => infinitive(&subject.agreeing(&self.predicate)),
            _ => self.statement(),
        }
    }
}

/// Gives the words for a hole, or none if it is left out.
pub(super) type Filler<'f, 'a> = &'f mut dyn FnMut(&mut Writer<'a>, usize) -> Option<Words>;

impl<'a> Writer<'a> {
    /// `is_given` says which holes have something in them.
    pub fn phrase(
        &mut self,
        phrase: &Phrase,
        is_given: &dyn Fn(usize) -> bool,
        fill: Filler<'_, 'a>,
    ) -> Said {
        let hole_of = |slot: &str| {
            phrase
                .holes
                .iter()
                .position(|hole| hole.name.text == slot_hole(slot))
        };
        let template = match phrase.has_own_reading() {
            true => without_omitted(&phrase.reads, &|slot| hole_of(slot).is_none_or(is_given)),
            false => phrase.plain_reading(is_given),
        };
        self.template(&template, &mut |writer, slot| fill(writer, hole_of(slot)?))
    }

    pub fn template(
        &mut self,
        template: &str,
        fill: &mut dyn FnMut(&mut Self, &str) -> Option<Words>,
    ) -> Said {
        let mut parts = template.split('{');
        let mut clause = Said {
            subject: None,
            predicate: parts.next().unwrap_or_default().to_owned(),
        };
        for (index, (slot, rest)) in parts.filter_map(|part| part.split_once('}')).enumerate() {
            let noun = slot.split_once(' ').map(|(_, noun)| noun);
            (self.apposition, self.was_formula) = (noun.map(str::to_owned), false);
            let words = if slot == "this" {
                Some(self.this())
            } else {
                fill(self, slot)
            };
            let noun = noun.filter(|_| self.apposition.take().is_some());
            let unit = (rest
                .strip_prefix(' ')
                .and_then(|rest| rest.split(' ').next()))
            .filter(|_| self.was_formula);
            let (text, rest) = match (words, noun, rest.strip_prefix("'s")) {
                (Some(amount), None, _) if unit.is_some_and(is_a_unit) => {
                    let unit = unit.unwrap_or_default();
                    let text = match amount.text.as_str() {
                        "that many" => format!("that much {unit}"),
                        formula => format!("{unit} equal to {formula}"),
                    };
                    (text, &rest[1 + unit.len()..])
                }
                (None, noun, _) => (noun.map(plural).unwrap_or_default(), rest),
                (Some(number), Some(noun), _) => (counted(&number.text, noun), rest),
                (Some(owner), _, Some(rest)) => (owner.possessive(), rest),
                (Some(subject), ..)
                    if index == 0 && clause.predicate.is_empty() && rest.starts_with(' ') =>
                {
                    let said = subject.with_own(rest);
                    clause.subject = Some(subject);
                    (said, "")
                }
                (Some(words), ..) => (words.text, rest),
            };
            clause.predicate += &(text + rest);
        }
        clause.predicate = clause
            .predicate
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        clause
    }
}

/// A word after a number that says what it measures, and is no preposition.
fn is_a_unit(word: &str) -> bool {
    word.len() > 3 && !["from", "into", "onto", "with"].contains(&word)
}

fn counted(number: &str, noun: &str) -> String {
    match number.strip_prefix("that many ") {
        _ if number == "1" && !noun.contains(' ') => with_article(noun),
        _ if number == "1" => format!("1 {noun}"),
        Some(more) => format!("that many {} {more}", plural(noun)),
        None if number.contains(' ') && number != "that many" => {
            format!("{} equal to {number}", plural(noun))
        }
        None => format!("{number} {}", plural(noun)),
    }
}

fn without_omitted(template: &str, is_given: &dyn Fn(&str) -> bool) -> String {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, inside, after)) = (rest.split_once('('))
        .and_then(|(before, open)| open.split_once(')').map(|(i, a)| (before, i, a)))
    {
        let mut slots = inside
            .split('{')
            .skip(1)
            .map(|slot| slot.split('}').next().unwrap_or(""));
        text += before;
        if !inside.contains('{') {
            text += &format!("({inside})");
        } else if slots.all(is_given) {
            text += inside;
        }
        rest = after;
    }
    text + rest
}
