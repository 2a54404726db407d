//! The typed tree: what the lines of a game say, with every phrase resolved.
//!
//! It stays close to how a card reads. Checks and text work on it, as the code generator does.

use evc_runtime::bytecode::{AttributeId, Comparison, DesignId, Operator, ZoneId, ZoneSet};

use super::{Kinds, PhraseId};
use crate::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Number,
    Flag,
    Choice(usize),
    Tags(usize),
    Card,
    Cards,
    Player,
    Players,
    Design,
    Designs,
    Zone,
    Steps,
}

impl Ty {
    pub fn plural(self) -> Self {
        match self {
            Self::Card => Self::Cards,
            Self::Player => Self::Players,
            Self::Design => Self::Designs,
            other => other,
        }
    }

    pub fn singular(self) -> Self {
        match self {
            Self::Cards => Self::Card,
            Self::Players => Self::Player,
            Self::Designs => Self::Design,
            other => other,
        }
    }

    /// The type of each item of a list or a zone, or else the type itself.
    pub fn item(self) -> Self {
        match self {
            Self::Zone => Self::Card,
            other => other.singular(),
        }
    }

    pub fn is_list(self) -> bool {
        self != self.singular()
    }

    /// Whether a value of the other type may stand where this one is wanted.
    pub fn accepts(self, other: Self) -> bool {
        self == other
            || self == other.plural()
            || matches!(
                (self, other),
                (Self::Cards, Self::Zone)
                    | (Self::Design | Self::Designs, Self::Card)
                    | (Self::Designs, Self::Cards)
            )
    }
}

/// A name for a value. It is made from the place that introduces it, so it is unique in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct LocalId {
    file: u32,
    offset: u32,
    role: u16,
}

impl LocalId {
    pub fn named(site: Site) -> Self {
        Self::with_role(site, 0)
    }

    /// The card or player that a filter is tried on.
    pub fn candidate(site: Site) -> Self {
        Self::with_role(site, 1)
    }

    /// What a step really affected.
    pub fn result(site: Site) -> Self {
        Self::with_role(site, 2)
    }

    /// The player who does a step.
    pub fn doer(site: Site) -> Self {
        Self::with_role(site, 3)
    }

    /// One part of the event that an ability reacts to.
    pub fn payload(site: Site, index: usize) -> Self {
        Self::with_role(site, 4 + index as u16)
    }

    fn with_role(site: Site, role: u16) -> Self {
        Self {
            file: site.file,
            offset: site.start,
            role,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    /// What a card or design may be.
    pub kinds: Kinds,
    pub site: Site,
}

impl Expr {
    pub fn constant(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_local(&self, wanted: LocalId) -> bool {
        matches!(self.kind, ExprKind::Local(local) if local == wanted)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// As a register holds it.
    Constant(i64),
    This,
    You,
    Enemy,
    Local(LocalId),
    Attribute {
        attribute: AttributeId,
        /// None for the game's.
        of: Option<Box<Expr>>,
        reading: Reading,
    },
    Zone {
        zone: ZoneId,
        player: Option<Box<Expr>>,
    },
    Select(Box<Selection>),
    /// "this and that"
    Joined(Vec<Expr>),
    Call(Call),
    Compute(Operator, Box<Expr>, Box<Expr>),
    /// "1 for each of your units, at most 3"
    ForEach {
        amount: Box<Expr>,
        list: Box<Expr>,
        cap: Option<Box<Expr>>,
    },
    Count(Box<Expr>),
    /// "total level of your units"
    Fold {
        operator: Operator,
        candidate: LocalId,
        value: Box<Expr>,
        list: Box<Expr>,
    },
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// "it is a RED unit"
    Is(Box<Expr>, Box<Selection>),
    /// Whether a step affected anything.
    Succeeded(LocalId),
    /// How often an event has happened, or the sum of one of its numbers.
    History(Box<History>),
    ChosenNumber {
        low: Box<Expr>,
        high: Box<Expr>,
        chooser: Box<Expr>,
    },
    /// "a chosen colour", or without a chooser "a random colour".
    PickedMember {
        set: usize,
        chooser: Option<Box<Expr>>,
    },
    Steps(Block),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// With modifiers.
    Current,
    Stored,
    /// A card's printed value, or a player's starting one.
    Printed,
    /// What it was when the card last left play, or is now if the card is in play.
    Last,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub phrase: PhraseId,
    /// One for each hole. None takes the hole's default.
    pub arguments: Vec<Option<Expr>>,
    /// Holds the player in the first hole, for the later ones.
    pub doer: Option<LocalId>,
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub pattern: EventPattern,
    /// The part of the payload that is added up, if events are not just counted.
    pub summed: Option<usize>,
    pub this_turn: bool,
}

/// A noun phrase.
#[derive(Clone, Debug)]
pub(crate) struct Selection {
    /// Card, player or design.
    pub item: Ty,
    pub kinds: Kinds,
    pub source: Source,
    pub filters: Vec<Filter>,
    pub candidate: LocalId,
    pub ranking: Option<usize>,
    /// From the top or the right.
    pub backward: bool,
    pub take: Take,
    pub picker: Picker,
    /// Its last filter was written as a statement about it, as in "every unit is asleep".
    pub is_subject: bool,
    pub site: Site,
}

impl Selection {
    /// A card's name, with nothing that says which of several is meant.
    pub fn is_first_of_a_name(&self) -> bool {
        matches!(self.filters.first(), Some(Filter::Named(_)))
            && matches!((&self.take, &self.picker), (Take::Nth(0), Picker::InOrder))
            && self.ranking.is_none()
            && !self.backward
    }

    pub fn has_exact_names(&self) -> bool {
        (self.filters.iter()).any(|filter| matches!(filter, Filter::Named(_)))
    }

    /// Whether a card can be tried against it alone, without looking at the others.
    pub fn is_a_test(&self) -> bool {
        matches!(self.take, Take::All | Take::Any) && self.ranking.is_none()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// The cards in play, the players, or the set. What is only tested may be anywhere.
    Usual,
    Zones(ZoneSet),
    /// A list, or one zone.
    Among(Expr),
}

impl Source {
    /// The sorts of zone that it names.
    pub fn zones(&self) -> Option<ZoneSet> {
        match self {
            Self::Zones(zones) => Some(*zones),
            Self::Among(Expr {
                kind: ExprKind::Zone { zone, .. },
                ..
            }) => Some(ZoneSet::of(*zone)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Take {
    /// With a ranking, all that tie for first.
    All,
    /// "a unit", which only a test can use.
    Any,
    /// From 0.
    Nth(i64),
    Count(Expr),
    UpTo(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Picker {
    InOrder,
    Random,
    Chosen(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Filter {
    /// Controlled by a player. "enemy" is anybody but you.
    Side(Expr),
    /// Any of these tags.
    Tagged(AttributeId, i64),
    /// Any of these very cards.
    Named(Vec<DesignId>),
    /// "Iron"
    NameWord(String, Site),
    /// Not this card, or not you.
    Other,
    OtherThan(Expr),
    /// A card that has no abilities.
    Plain,
    Not(Box<Filter>),
    /// A condition on the candidate.
    Where(Expr),
}

impl Filter {
    pub fn denied_if(self, is_denied: bool) -> Self {
        match is_denied {
            true => Self::Not(Box::new(self)),
            false => self,
        }
    }
}

pub(crate) type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    /// What its decisions ask.
    pub prompt: Option<String>,
    /// What `let` calls its result.
    pub name: Option<String>,
    pub site: Site,
}

impl Stmt {
    pub fn new(kind: StmtKind, site: Site) -> Self {
        Self {
            kind,
            prompt: None,
            name: None,
            site,
        }
    }

    pub fn result(&self) -> LocalId {
        LocalId::result(self.site)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum StmtKind {
    /// A verb, and the type of what it gives.
    Do(Call, Ty),
    /// Changes attributes of cards or players, or of the game if there is no holder.
    Change {
        holder: Option<Expr>,
        edits: Vec<Edit>,
    },
    Assign {
        local: LocalId,
        operator: Option<Operator>,
        value: Expr,
    },
    Let(LocalId, Expr),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    ForEach {
        item: LocalId,
        list: Expr,
        body: Block,
    },
    Repeat(Expr, Block),
    While(Expr, Block),
    Require(Expr),
    Return(Option<Expr>),
    Announce(Call),
    Cancel,
    RunSteps(LocalId),
    /// "you may" and "choose one".
    Choose {
        chooser: Expr,
        options: Vec<Mode>,
    },
    /// All players answer before any answer is known, and then the body runs for each.
    Secretly {
        players: Expr,
        player: LocalId,
        choice: Expr,
        chosen: LocalId,
        body: Block,
    },
    /// An ability that outlives its card. Without an end it lasts until it has reacted once.
    Linger {
        ability: Box<Ability>,
        until: Option<EventPattern>,
    },
    /// Only in tests: the phase without its actions.
    RunPhase(Expr, usize),
}

/// A change gives the cards that it reached, or else whether it reached anything.
pub(crate) fn change_result(holder: Option<&Expr>) -> Ty {
    match holder.map(|holder| holder.ty) {
        Some(Ty::Card) => Ty::Card,
        Some(Ty::Cards | Ty::Zone) => Ty::Cards,
        _ => Ty::Flag,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Mode {
    pub name: String,
    /// It is offered once for each of these cards or players.
    pub subjects: Option<(LocalId, Expr)>,
    pub condition: Option<Expr>,
    pub passes: bool,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub attribute: AttributeId,
    /// None replaces the value.
    pub operator: Option<Operator>,
    pub value: Expr,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct EventPattern {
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
pub(crate) enum Slot {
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
            Self::Any | Self::Bound(..) => super::ANY_KIND,
            Self::Is(expr) => expr.kinds,
            Self::Like(selection) => selection.kinds,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub kind: AbilityKind,
    /// The card's own words for it.
    pub reads: Option<super::Written>,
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

    /// The zones that its condition puts the card in, as in "while this is in your hand".
    pub fn named_zones(&self) -> Option<ZoneSet> {
        fn of(condition: &Expr) -> Option<ZoneSet> {
            match &condition.kind {
                ExprKind::And(one, other) => of(one).or_else(|| of(other)),
                ExprKind::Is(subject, selection) if matches!(subject.kind, ExprKind::This) => {
                    selection.source.zones()
                }
                _ => None,
            }
        }
        of(self.condition.as_ref()?)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum AbilityKind {
    Trigger(Trigger),
    Static(Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub pattern: EventPattern,
    /// It cancels the event, and happens in its place.
    pub replaces: bool,
    /// The rules' other words for it, if it was written with those.
    pub alias: Option<usize>,
    pub frequency: Frequency,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frequency {
    Always,
    OncePerTurn,
    AtMost(i64),
    EveryNth(i64),
}

/// "your units have +1 level"
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub subject: Slot,
    /// Holds the card or player that is being modified.
    pub candidate: LocalId,
    pub edit: Edit,
}
