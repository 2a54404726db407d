//! Triggers, static abilities and standing checks, in the typed tree.

use super::*;

#[derive(Clone, Debug)]
pub struct EventPattern {
    pub event: PhraseId,
    /// One for each hole.
    pub slots: Vec<Slot>,
    pub site: Site,
}

impl EventPattern {
    /// The slot that must be the card itself.
    pub fn about(&self) -> Option<usize> {
        self.slots.iter().position(Slot::is_this)
    }
}

/// What a part of an event, or the subject of a static ability, must be.
#[derive(Clone, Debug)]
pub enum Slot {
    Any,
    Is(Expr),
    /// "5 or more"
    Bound(Comparison, Expr),
    Like(Box<Selection>),
}

impl Slot {
    pub fn is_this(&self) -> bool {
        matches!(self, Self::Is(expr) if matches!(expr.kind, ExprKind::This))
    }

    pub fn kinds(&self) -> Kinds {
        match self {
            Self::Any | Self::Bound(..) => ANY_KIND,
            Self::Is(expr) => expr.kinds,
            Self::Like(selection) => selection.kinds,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ability {
    pub kind: AbilityKind,
    /// The card's own words for it.
    pub reads: Option<Written>,
    /// It works only while this holds.
    pub condition: Option<Expr>,
    pub site: Site,
}

impl Ability {
    pub fn clauses(&self) -> &[Clause] {
        match &self.kind {
            AbilityKind::Static(clauses) => clauses,
            AbilityKind::Trigger(_) => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub enum AbilityKind {
    Trigger(Trigger),
    Static(Vec<Clause>),
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub pattern: EventPattern,
    /// It cancels the event, and happens in its place.
    pub replaces: bool,
    /// The rules' other words for it, if it was written with those.
    pub alias: Option<usize>,
    pub frequency: Frequency,
    /// A delayed trigger with `while` is not used up by an event at which that does not hold.
    pub waits: bool,
    /// It never waits in the queue.
    pub is_at_once: bool,
    pub targets: Vec<super::Target>,
    /// For an activated ability, whose event is the kernel's.
    pub costs: Option<super::Costs>,
    pub body: Block,
}

/// How often a trigger works. All of its limits hold together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frequency {
    pub every_nth: Option<i64>,
    pub once_per_turn: bool,
    pub at_most: Option<i64>,
}

impl Frequency {
    /// Each limit needs one.
    pub fn counters(self) -> usize {
        usize::from(self.every_nth.is_some())
            + usize::from(self.once_per_turn)
            + usize::from(self.at_most.is_some())
    }
}

/// "your units have +1 level"
#[derive(Clone, Debug)]
pub struct Clause {
    pub subject: Slot,
    /// Holds the card or player that is being modified.
    pub candidate: LocalId,
    pub edit: Edit,
    /// For the further holes of a state.
    pub others: Vec<Slot>,
    pub layer: super::Layer,
}

/// "whenever a unit has no health left"
#[derive(Clone, Debug)]
pub struct Check {
    /// The cards or players that it is due for.
    pub due: Selection,
    /// Its steps, as a verb that takes one of them.
    pub verb: PhraseId,
    /// It is made after every change, and not only when an action or a phase is done.
    pub is_at_once: bool,
}
