//! Verbs, values, conditions, events and actions.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Verb,
    Value,
    Condition,
    Adjective,
    Event,
    Action,
}

/// Words with holes in them.
pub(crate) struct Phrase {
    pub role: Role,
    /// Its first wording, with each hole's name in its place.
    pub name: String,
    pub wordings: Vec<Vec<Part>>,
    pub holes: Vec<Hole>,
    pub returns: Option<(Ty, Kinds)>,
    pub reads: String,
    pub body: Body,
    pub is_kernel: bool,
    pub site: Site,
}

impl Phrase {
    /// The hole whose cards a verb gives back, unless it says what it returns.
    pub fn target(&self) -> Option<usize> {
        let cards =
            (self.holes.iter().enumerate()).filter(|(_, hole)| hole.ty.singular() == Ty::Card);
        let target = cards
            .min_by_key(|(_, hole)| hole.default.is_some())
            .map(|(index, _)| index);
        target.filter(|_| self.returns.is_none())
    }

    pub fn can_be_cancelled(&self) -> bool {
        matches!(&self.body, Body::Event(event) if event.cancelled_by.is_some())
    }

    /// What one call gives.
    pub fn result(&self) -> Ty {
        if let Some((ty, _)) = self.returns {
            return ty;
        }
        match self.target() {
            Some(target) if self.role == Role::Verb => self.holes[target].ty,
            _ => Ty::Flag,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Any of these words.
    Word(Vec<String>),
    Hole(usize),
}

pub(crate) struct Hole {
    pub name: Name,
    pub ty: Ty,
    pub kinds: Kinds,
    /// A verb passes over what does not fit. For an action, it is what can be chosen.
    pub filter: Option<Selection>,
    /// The numbers that an action offers.
    pub range: Option<(Expr, Expr)>,
    pub default: Option<Expr>,
    pub is_changeable: bool,
}

impl Hole {
    pub fn new(name: Name, ty: Ty, kinds: Kinds) -> Self {
        Self {
            name,
            ty,
            kinds,
            filter: None,
            range: None,
            default: None,
            is_changeable: false,
        }
    }

    pub fn takes_cards_from_anywhere(&self) -> bool {
        (self.filter.as_ref()).is_none_or(|filter| matches!(filter.source, Source::Usual))
    }

    pub fn local(&self) -> LocalId {
        LocalId::named(self.name.site)
    }
}

pub(crate) enum Body {
    Builtin(Builtin),
    Steps(Block),
    Formula(Expr),
    /// A condition that reads a state.
    State(AttributeId),
    Event(Event),
    Action(Action),
}

#[derive(Default)]
pub(crate) struct Event {
    /// The words that cancel it, if it can be cancelled.
    pub cancelled_by: Option<Name>,
    pub is_minor: bool,
    /// It is announced only in a game in which something can listen to it.
    pub is_for_listeners: bool,
}

#[derive(Default)]
pub(crate) struct Action {
    pub phase: usize,
    pub condition: Option<Expr>,
    pub passes: bool,
    pub ends_phase: bool,
    pub steps: Block,
}
