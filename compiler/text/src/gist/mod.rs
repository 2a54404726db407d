//! The facts that a text states, in a form in which every way to say one thing is the same.
//!
//! A person's English is read as a gist, and a plan is summed up as one, so the two can be compared.

mod meaning;

use std::ops::{Deref, DerefMut};

use evc_bytecode::{AttributeId, ZoneId};
use evc_model::Kinds;

pub use self::meaning::*;

/// `P` says where each fact is stated.
#[derive(Clone, Debug, Default)]
pub struct Gist<P> {
    pub amounts: Vec<Fact<Amount, P>>,
    pub deeds: Vec<Fact<Deed, P>>,
    pub targets: Vec<Fact<Target, P>>,
    pub labels: Vec<Fact<Labelled, P>>,
    pub picks: Vec<Fact<Picked, P>>,
    pub zones: Vec<Fact<Whereabouts, P>>,
    pub moments: Vec<Fact<Moment, P>>,
    pub limits: Vec<Fact<Limit, P>>,
    /// All that it speaks of, in no order.
    pub meanings: Vec<Meaning>,
    pub speaks_of_tokens: bool,
}

#[derive(Clone, Debug)]
pub struct Fact<T, P> {
    pub what: T,
    pub at: P,
    /// The same for the facts of one clause.
    pub clause: usize,
    /// It stands in brackets or in italics. Such words may tell what the card does, but are not
    /// held against it.
    pub is_aside: bool,
}

#[derive(Clone, Debug)]
pub struct Amount {
    /// None where a unit has no number.
    pub value: Option<i64>,
    pub unit: Unit,
    pub movement: Movement,
    /// Never `Below` or `Above`: the value is moved by one in their place.
    pub bound: Option<Bound>,
    pub side: Option<Side>,
    /// It may stand for an amount of the behaviour, but needs none.
    pub is_loose: bool,
    /// "no damage"
    pub is_nil: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Attribute(AttributeId),
    Turns,
    Cards,
    /// "second"
    Place,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Moves(Direction),
    /// "give it 1 Health" adds, unless it is taken from somewhere else.
    Given,
    Set,
    /// "loses no Health"
    Denied,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Deed {
    /// It is any of these.
    pub senses: Vec<DeedId>,
    pub role: Role,
    /// The card itself is its object, or the subject of a trigger or a passive.
    pub is_of_this: bool,
    pub is_denied: bool,
    pub doer: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// "destroy it"
    Order,
    /// "it is destroyed", "your opponent draws"
    Statement,
    /// "when it is destroyed"
    Trigger,
    /// "each card destroyed", "cannot attack"
    Passing,
}

/// Some cards.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// None for a word such as "card".
    pub kinds: Option<Kinds>,
    /// Its tags, name matches and card names.
    pub labels: Vec<Meaning>,
    pub pick: Option<Pick>,
    pub side: Option<Side>,
    /// The side is that of a zone.
    pub is_in_zone: bool,
    pub is_every: bool,
    pub is_one: bool,
    /// It stands for cards that were spoken of before: "that unit".
    pub is_reference: bool,
    pub is_in_condition: bool,
}

/// A tag, a name match, a card or a keyword.
#[derive(Clone, Debug)]
pub struct Labelled {
    pub meaning: Meaning,
    pub is_denied: bool,
    /// It is a keyword that the card itself has.
    pub is_own: bool,
}

#[derive(Clone, Debug)]
pub struct Picked {
    pub pick: Pick,
    /// It only orders the steps: ", top first".
    pub is_order: bool,
    /// It picks among copies of one card.
    pub is_of_copies: bool,
}

#[derive(Clone, Debug)]
pub struct Whereabouts {
    pub zone: ZoneId,
    pub side: Option<Side>,
    pub is_destination: bool,
    /// The verb is no more than "put" or "move".
    pub is_plain_move: bool,
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub time: Time,
    pub side: Option<Side>,
    /// "its Health step", as against "during your Health phase".
    pub is_object: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Phase(usize),
    TurnStart,
    TurnEnd,
    EachTurn,
    NextTurn,
    /// "this turn", or "until" some moment of a turn.
    Limited,
    ThisGame,
}

/// What limits a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    If,
    /// "if you cannot"
    Failure,
    May,
    Instead,
    /// "skips its attack", "deals no damage"
    Prohibition,
    /// A condition that there is another such card, or no other.
    Other,
    NoOther,
    /// "for each", "equal to"
    Per,
    /// It names several cards, and wants them all or any one.
    AllNamed,
    AnyNamed,
}

impl<P> Gist<P> {
    pub fn append(&mut self, more: Self) {
        self.amounts.extend(more.amounts);
        self.deeds.extend(more.deeds);
        self.targets.extend(more.targets);
        self.labels.extend(more.labels);
        self.picks.extend(more.picks);
        self.zones.extend(more.zones);
        self.moments.extend(more.moments);
        self.limits.extend(more.limits);
        self.meanings.extend(more.meanings);
        self.speaks_of_tokens |= more.speaks_of_tokens;
    }

    pub fn has(&self, is_wanted: impl Fn(&Meaning) -> bool) -> bool {
        self.meanings.iter().any(is_wanted)
    }

    pub fn says(&self, meaning: &Meaning) -> bool {
        self.meanings.contains(meaning)
    }

    pub fn count(&self, meaning: &Meaning) -> usize {
        self.meanings.iter().filter(|it| *it == meaning).count()
    }

    pub fn limit(&self, wanted: Limit) -> Option<&Fact<Limit, P>> {
        self.limits.iter().find(|limit| limit.what == wanted)
    }

    /// Each time that it speaks of this tag, card or keyword.
    pub fn labelled(&self, meaning: &Meaning) -> Vec<&Fact<Labelled, P>> {
        Vec::from_iter(self.labels.iter().filter(|it| it.meaning == *meaning))
    }
}

impl<T, P> Deref for Fact<T, P> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.what
    }
}

impl<T, P> DerefMut for Fact<T, P> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.what
    }
}

impl Amount {
    /// "One enemy unit" says no more than "an enemy unit", so a plain 1 is loose.
    pub fn new(value: Option<i64>, unit: Unit) -> Self {
        let is_plain_one = value == Some(1) && matches!(unit, Unit::Cards | Unit::Unknown);
        Self {
            value,
            unit,
            movement: Movement::Unknown,
            bound: None,
            side: None,
            is_loose: value.is_none() || is_plain_one,
            is_nil: false,
        }
    }

    /// What "a card" or "this turn" implies.
    pub fn loose_one(unit: Unit) -> Self {
        Self {
            is_loose: true,
            ..Self::new(Some(1), unit)
        }
    }

    pub fn bounded(value: i64, unit: Unit, bound: Option<Bound>) -> Self {
        let (value, bound) = match bound {
            Some(Bound::Below) => (value.saturating_sub(1), Some(Bound::AtMost)),
            Some(Bound::Above) => (value.saturating_add(1), Some(Bound::AtLeast)),
            _ => (value, bound),
        };
        let mut amount = Self::new(Some(value), unit);
        amount.bound = bound;
        amount.is_loose &= bound != Some(Bound::Exactly);
        amount
    }
}

impl Deed {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.senses.iter().any(|sense| other.senses.contains(sense))
    }
}
