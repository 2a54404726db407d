//! What a card does, in a normal form: two cards that have the same one play alike.
//!
//! It names things as the game does, and never by their numbers, so two versions of a game can be
//! compared. It has no places, no names from `let`, no labels of options and no prompts, and most
//! ways to write one thing come to the same.

mod ability;
mod step;
mod value;

use std::fmt;

use rustc_hash::FxHashMap;

use crate::game::*;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Behaviour {
    pub sort: Sort,
    /// Which one of its sort it is: a verb's name, a number.
    pub word: String,
    pub parts: Vec<Behaviour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Card,
    /// Its parts have no order.
    Set,
    /// Its parts are done in their order.
    Steps,
    Keyword,
    /// A condition on playing the card.
    Playable,
    Target,
    Trigger,
    Event,
    Static,
    Limit,
    Verb,
    Change,
    Edit,
    /// Any other step.
    Control,
    Cards,
    Kinds,
    Zones,
    /// How many of the cards are taken, and how.
    Pick,
    Side,
    Other,
    /// Any other filter, or a tag as a value.
    Quality,
    Number,
    /// `this`, `you`, or what an earlier part has given.
    Reference,
    /// Any other value or condition.
    Formula,
    Nothing,
}

/// How much of a card counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    All,
    /// All but its bookkeeping.
    Printed,
}

impl Behaviour {
    pub fn of(model: &Model, card: &Card, detail: Detail) -> Self {
        let mut normaliser = Normaliser {
            model,
            detail,
            kinds: 1 << card.kind,
            shared_targets: Vec::new(),
            names: FxHashMap::default(),
            counts: FxHashMap::default(),
            depth: 0,
        };
        normaliser.card(card)
    }

    /// The same card, with these numbers that it prints as if they were keywords.
    pub fn with_values(
        mut self,
        model: &Model,
        values: impl Iterator<Item = (evc_bytecode::AttributeId, i64)>,
    ) -> Self {
        self.parts[0].parts.extend(values.map(|(id, value)| {
            let value = Self::leaf(Sort::Number, value.to_string());
            Self::new(Sort::Keyword, &model.attribute(id).name.text, [value])
        }));
        self
    }

    fn new(sort: Sort, word: impl Into<String>, parts: impl Into<Vec<Self>>) -> Self {
        let (word, parts) = (word.into(), parts.into());
        Self { sort, word, parts }
    }

    fn leaf(sort: Sort, word: impl Into<String>) -> Self {
        Self::new(sort, word, [])
    }

    fn nothing() -> Self {
        Self::leaf(Sort::Nothing, "")
    }

    fn set(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::from_iter(parts);
        parts.sort();
        parts.dedup();
        Self::new(Sort::Set, "", parts)
    }

    /// Whether it is such a part, or has one at any depth.
    pub fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.parts.iter().any(|part| part.has(is_wanted))
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({:?} {}", self.sort, self.word)?;
        (self.parts.iter()).try_for_each(|part| write!(formatter, " {part}"))?;
        write!(formatter, ")")
    }
}

struct Normaliser<'a> {
    model: &'a Model,
    detail: Detail,
    kinds: Kinds,
    /// Those of a card that is one `choose one`, which are the same as each option's own.
    shared_targets: Vec<Target>,
    /// What each name stands for.
    names: FxHashMap<LocalId, Behaviour>,
    /// How many names of each sort have been given.
    counts: FxHashMap<String, usize>,
    /// How many noun phrases and delayed abilities lie around what is being read.
    depth: usize,
}

impl Normaliser<'_> {
    /// Names go by what gives them, so that they are the same wherever that stands.
    fn name(&mut self, local: LocalId, giver: &str) {
        let count = self.counts.entry(giver.to_owned()).or_default();
        *count += 1;
        let name = Behaviour::leaf(Sort::Reference, format!("{giver} {count}"));
        self.names.insert(local, name);
    }

    /// Reads what speaks of the candidate of a noun phrase.
    fn about<T>(&mut self, candidate: LocalId, read: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let name = Behaviour::leaf(Sort::Reference, format!("candidate {}", self.depth));
        self.names.insert(candidate, name);
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn is_left_out(&self, condition: &Expr) -> bool {
        self.detail == Detail::Printed && self.model.is_bookkeeping(condition)
    }

    /// All that must hold, in no order.
    fn conditions<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Behaviour {
        let (mut pending, mut parts) = (Vec::from_iter(all), Vec::new());
        while let Some(condition) = pending.pop() {
            match &condition.kind {
                ExprKind::And(one, other) => pending.extend([&**other, &**one]),
                _ if self.is_left_out(condition) => {}
                _ => parts.push(self.value(condition)),
            }
        }
        Behaviour::set(parts)
    }
}
