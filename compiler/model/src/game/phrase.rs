//! Verbs, values, conditions, events and actions.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Verb,
    Value,
    Condition,
    Adjective,
    Event,
    Action,
}

/// Words with holes in them.
#[derive(Clone)]
pub struct Phrase {
    pub role: Role,
    /// Its first wording, with each hole's name in its place.
    pub name: String,
    pub wordings: Vec<Vec<Part>>,
    pub holes: Vec<Hole>,
    pub returns: Option<(Ty, Kinds)>,
    pub reads: String,
    pub body: Body,
    pub is_kernel: bool,
    /// It counts only in a line that cannot be read without it.
    pub yields: bool,
    pub site: Site,
}

impl Phrase {
    /// The "worth" of a value that is declared as "worth of (…)".
    pub fn possession_name(&self) -> String {
        let words = self.wordings[0].iter().filter_map(|part| match part {
            Part::Word(forms) => Some(forms[0].as_str()),
            Part::Hole(_) => None,
        });
        let words: Vec<&str> = words.collect();
        words.strip_suffix(&["of"]).unwrap_or(&words).join(" ")
    }

    /// Whether it has no `reads` of its own.
    pub fn reads_as_declared(&self) -> bool {
        self.reads.replace('{', "(").replace('}', ")") == self.name
    }

    /// The hole whose cards a verb gives back, unless it says what it returns.
    pub fn target(&self) -> Option<usize> {
        let cards =
            (self.holes.iter().enumerate()).filter(|(_, hole)| hole.ty.singular() == Ty::Card);
        let target = cards
            .min_by_key(|(_, hole)| hole.default.is_some())
            .map(|(index, _)| index);
        target.filter(|_| self.returns.is_none())
    }

    /// Whether its first hole is the player who does it.
    pub fn has_doer(&self) -> bool {
        let opens = |parts: &Vec<Part>| parts.first() == Some(&Part::Hole(0));
        self.role == Role::Verb && self.wordings.iter().any(opens) && self.holes[0].ty == Ty::Player
    }

    /// Whether a number below zero counts as zero in its holes, unless they are signed.
    pub fn takes_amounts(&self) -> bool {
        matches!(self.role, Role::Verb | Role::Event) && !matches!(self.body, Body::Builtin(_))
    }

    pub fn takes_steps(&self) -> bool {
        self.holes.iter().any(|hole| hole.ty == Ty::Steps)
    }

    /// Those of a verb, a value or an action.
    pub fn steps(&self) -> &[Stmt] {
        match &self.body {
            Body::Steps(steps) | Body::Action(Action { steps, .. }) => steps,
            _ => &[],
        }
    }

    pub fn can_be_cancelled(&self) -> bool {
        matches!(&self.body, Body::Event(event) if event.cancelled_by.is_some())
    }

    /// Whether it is an event that reactions can still change or cancel.
    pub fn is_ahead(&self) -> bool {
        self.can_be_cancelled() || self.holes.iter().any(|hole| hole.is_changeable)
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
pub enum Part {
    /// Any of these words.
    Word(Vec<String>),
    Hole(usize),
}

#[derive(Clone)]
pub struct Hole {
    pub name: Name,
    pub ty: Ty,
    pub kinds: Kinds,
    /// A verb passes over what does not fit. For an action, it is what can be chosen.
    pub filter: Option<Selection>,
    /// The numbers, or the values of a choice, that an action offers.
    pub values: Option<Values>,
    pub default: Option<Expr>,
    pub is_changeable: bool,
    /// What a card's number in this hole comes to in play, for its text.
    pub shown: Option<Expr>,
    /// A number that may be below zero. In any other hole of a verb or an event that counts as zero.
    pub is_signed: bool,
    /// The place of the word `number`.
    pub type_site: Site,
}

impl Hole {
    pub fn new(name: Name, ty: Ty, kinds: Kinds) -> Self {
        Self {
            type_site: name.site,
            name,
            ty,
            kinds,
            filter: None,
            values: None,
            default: None,
            is_changeable: false,
            shown: None,
            is_signed: false,
        }
    }

    pub fn is_amount(&self) -> bool {
        self.ty == Ty::Number && !self.is_signed
    }

    pub fn takes_cards_from_anywhere(&self) -> bool {
        (self.filter.as_ref()).is_none_or(|filter| matches!(filter.source, Source::Usual))
    }

    pub fn local(&self) -> LocalId {
        LocalId::named(self.name.site)
    }
}

#[derive(Clone)]
pub enum Body {
    Builtin(Builtin),
    Steps(Block),
    Formula(Expr),
    /// A condition that reads a state.
    State(AttributeId),
    Event(Event),
    Action(Action),
}

#[derive(Clone, Default)]
pub struct Event {
    /// The words that cancel it, if it can be cancelled.
    pub cancelled_by: Option<Name>,
    pub is_minor: bool,
    /// It is announced only in a game in which something can listen to it.
    pub is_for_listeners: bool,
    /// The reactions to it never wait in the queue.
    pub is_at_once: bool,
    /// A card whose reaction to it is one `choose one` has that chosen as it is prepared.
    pub is_prepared: bool,
    /// Its cards have just left play, and a trigger of theirs sees them as they were.
    pub looks_back: bool,
    /// Who says in which order the cards react.
    pub orderer: Option<Expr>,
}

#[derive(Clone, Default)]
pub struct Action {
    pub phase: usize,
    pub condition: Option<Expr>,
    pub passes: bool,
    pub ends_phase: bool,
    /// The other players are not told what fills its holes.
    pub is_secret: bool,
    pub steps: Block,
}

/// The hole that the inside of a slot names.
pub fn slot_hole(slot: &str) -> &str {
    slot.split(' ').next().unwrap_or_default()
}
