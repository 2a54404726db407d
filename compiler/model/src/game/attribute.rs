//! What cards, players and the game can have.

use super::*;

/// An expression about a card or a player.
#[derive(Clone, Debug)]
pub struct Formula {
    pub subject: LocalId,
    pub expr: Expr,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: Name,
    pub title: String,
    pub holder: Holder,
    pub kinds: Kinds,
    pub ty: Ty,
    pub exposure: Exposure,
    /// Its name in card text; or a clause with `{amount}`; or a keyword's reminder.
    pub reads: Option<String>,
    /// A keyword that a card is, and does not have.
    pub is_adjective: bool,
    pub is_required: bool,
    pub is_unique: bool,
    pub is_kept: bool,
    /// No card prints it.
    pub is_play_only: bool,
    /// It is named by a phrase, and only modifiers set it.
    pub is_state: bool,
    pub marks_deck_limit: bool,
    /// A player's log does without its changes.
    pub is_minor: bool,
    pub seen_by: evc_bytecode::Visibility,
    /// An action compares it with what a player has.
    pub is_paid: bool,
    /// The words before and after the value on a card, where they are not just its name.
    pub written: Option<(Name, Name)>,
    pub printed_range: (i64, i64),
    pub start: Vec<i64>,
    pub low: Option<Formula>,
    pub high: Option<Formula>,
    /// It is computed, and never stored.
    pub base: Option<Formula>,
    pub is_computed: bool,
    pub guard: Option<Formula>,
    /// A verb, which takes the holder.
    pub when_changed: Option<PhraseId>,
    /// The same, for each `set`, whether or not that changes it.
    pub when_set: Option<PhraseId>,
    pub layers: Vec<Layer>,
    /// The rules have said in which order its modifiers apply.
    pub has_own_layers: bool,
    /// The types of a state's holes after the first.
    pub further: Vec<Ty>,
    /// What a keyword does.
    pub abilities: Vec<Ability>,
    /// The name of a keyword's value.
    pub parameter: Option<LocalId>,
}

impl Attribute {
    pub fn new(name: Name, holder: Holder, kinds: Kinds, ty: Ty) -> Self {
        Self {
            title: name.text.clone(),
            name,
            holder,
            kinds,
            ty,
            exposure: Exposure::Ordinary,
            reads: None,
            is_adjective: false,
            is_required: false,
            is_unique: false,
            is_kept: false,
            is_play_only: false,
            is_state: false,
            marks_deck_limit: false,
            is_minor: false,
            seen_by: evc_bytecode::Visibility::Everyone,
            is_paid: false,
            written: None,
            printed_range: (i64::MIN, i64::MAX),
            start: Vec::new(),
            low: None,
            high: None,
            base: None,
            is_computed: false,
            guard: None,
            when_changed: None,
            when_set: None,
            layers: vec![Layer::Set, Layer::Add, Layer::Multiply],
            has_own_layers: false,
            further: Vec::new(),
            abilities: Vec::new(),
            parameter: None,
        }
    }

    pub fn is_private(&self) -> bool {
        self.seen_by != evc_bytecode::Visibility::Everyone
    }

    /// A keyword's value is never said without the keyword.
    pub fn has_parameter(&self) -> bool {
        self.parameter.is_some()
    }

    pub fn is_by_arrival(&self) -> bool {
        self.layers.contains(&Layer::Arrival)
    }

    /// Whether to set it for good ends the lasting changes that were made before.
    pub fn is_overridden_by_set(&self) -> bool {
        !self.has_own_layers || self.is_by_arrival()
    }

    /// Its words are empty, so no text speaks of its changes.
    pub fn is_bookkeeping(&self) -> bool {
        self.reads.as_deref() == Some("") && !self.is_keyword()
    }

    pub fn is_keyword(&self) -> bool {
        self.exposure == Exposure::Keyword
    }

    /// A keyword that a card has, and is not.
    pub fn is_had(&self) -> bool {
        self.is_keyword() && !self.is_adjective
    }

    /// It matters before the card is played.
    pub fn is_cost(&self) -> bool {
        self.exposure == Exposure::Cost || self.is_paid
    }

    /// Whether it is meant to go below zero, and so is no mere amount.
    pub fn is_signed(&self) -> bool {
        let low = self.low.as_ref().and_then(|low| low.expr.constant());
        self.start.iter().chain(&low).any(|&value| value < 0)
    }

    pub fn has_floor_at_zero(&self) -> bool {
        let low = self.low.as_ref().and_then(|low| low.expr.constant());
        low.is_some_and(|low| low >= 0)
    }

    /// Whether cards of this kind have it.
    pub fn is_for(&self, kind: usize) -> bool {
        self.holder == Holder::Card && self.kinds >> kind & 1 != 0
    }

    pub fn is_printed_on(&self, kind: usize) -> bool {
        let is_derived =
            self.is_play_only || self.is_computed || self.is_state || self.marks_deck_limit;
        self.holder == Holder::Card && self.kinds >> kind & 1 != 0 && !is_derived
    }

    pub fn holder_type(&self) -> Option<Ty> {
        match self.holder {
            Holder::Card => Some(Ty::Card),
            Holder::Player => Some(Ty::Player),
            Holder::Game => None,
        }
    }
}

/// All modifiers of one layer apply before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    /// The changes that steps have made, in their order.
    Arrival,
    Set,
    Add,
    Multiply,
}

impl Layer {
    /// Taking a tag or a flag away comes after giving it, so that a prohibition wins.
    pub fn of(edit: &Edit) -> Self {
        match (edit.operator, &edit.value.kind) {
            (None, ExprKind::Constant(0)) if edit.value.ty == Ty::Flag => Self::Multiply,
            (None, _) => Self::Set,
            (Some(Operator::Add | Operator::Subtract | Operator::Union), _) => Self::Add,
            (Some(_), _) => Self::Multiply,
        }
    }
}
