//! The typed tree: what the lines of a game say, with every phrase resolved.
//!
//! It stays close to how a card reads. Checks and text work on it, as the code generator does.

use evc_bytecode::{AttributeId, Comparison, DesignId, Operator, ZoneId, ZoneSet};

use super::Formula;
use super::{Block, EventPattern, Kinds, PhraseId};
use crate::{ItemId, Site, with_room};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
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
pub struct LocalId {
    item: ItemId,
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

    /// The player who is asked.
    pub fn chooser(site: Site) -> Self {
        Self::with_role(site, 4)
    }

    /// Whether a step was not done in full.
    pub fn shortfall(site: Site) -> Self {
        Self::with_role(site, 5)
    }

    /// What fills a hole, for the later holes of the same phrase.
    pub fn argument(site: Site) -> Self {
        Self::with_role(site, 6)
    }

    /// Whether it is a doer or a chooser.
    pub fn is_of_a_player_in_a_step(self) -> bool {
        matches!(self.role, 3 | 4)
    }

    pub fn is_argument(self) -> bool {
        self.role == 6
    }

    /// One part of the event that an ability reacts to.
    pub fn payload(site: Site, index: usize) -> Self {
        Self::with_role(site, 7 + index as u16)
    }

    fn with_role(site: Site, role: u16) -> Self {
        Self {
            item: site.item,
            offset: site.start,
            role,
        }
    }
}

/// What a question about an earlier step speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// "if you do"
    OfStep,
    /// "if cancelled"
    OfEvent,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    /// What a card or design may be.
    pub kinds: Kinds,
    pub site: Site,
}

impl Clone for Expr {
    fn clone(&self) -> Self {
        Self {
            kind: with_room(|| self.kind.clone()),
            ..*self
        }
    }
}

impl Expr {
    pub fn constant(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Who chooses it, if somebody does.
    pub fn chooser(&self) -> Option<&Self> {
        match &self.kind {
            ExprKind::ChosenNumber { chooser, .. } => Some(chooser),
            ExprKind::PickedMember { chooser, .. } => chooser.as_deref(),
            ExprKind::Sorted(_, order) if let ListOrder::Chosen(chooser) = &**order => {
                Some(chooser)
            }
            ExprKind::Select(selection) => match &selection.picker {
                Picker::Chosen(chooser) => Some(chooser),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it is a list of one card or none.
    pub fn is_at_most_one(&self) -> bool {
        let ExprKind::Select(selection) = &self.kind else {
            return false;
        };
        matches!(&selection.take, Take::Count(n) | Take::UpTo(n) if n.constant() == Some(1))
            && selection.item != Ty::Player
    }

    /// Whether there may be no such thing, or too few.
    pub fn can_be_missing(&self) -> bool {
        matches!(self.ty.singular(), Ty::Card | Ty::Player | Ty::Design) || self.chooser().is_some()
    }

    /// Whether it is "you cannot" or "you do", if it is just one of them.
    pub fn asks_for_failure(&self) -> Option<bool> {
        match &self.kind {
            ExprKind::Succeeded(..) => Some(false),
            ExprKind::Not(denied) => denied.asks_for_failure().map(|failure| !failure),
            _ => None,
        }
    }

    /// Whether it is just `cancelled`.
    pub fn asks_if_cancelled(&self) -> bool {
        let ExprKind::Not(denied) = &self.kind else {
            return false;
        };
        matches!(denied.kind, ExprKind::Succeeded(_, Asked::OfEvent))
    }

    /// Whether it is a condition such as "there is a hero", whose card an "it" could mean.
    pub fn finds_a_card(&self) -> bool {
        match &self.kind {
            ExprKind::And(one, other) => one.finds_a_card() || other.finds_a_card(),
            ExprKind::Compare(Comparison::Greater, count, zero) if zero.constant() == Some(0) => {
                let ExprKind::Count(cards) = &count.kind else {
                    return false;
                };
                cards.ty == Ty::Cards && matches!(cards.kind, ExprKind::Select(_))
            }
            _ => false,
        }
    }

    /// Whether both are `this`, or the same name.
    pub fn is_same_name(&self, other: &Self) -> bool {
        match other.kind {
            ExprKind::This => matches!(self.kind, ExprKind::This),
            ExprKind::Local(local) => self.is_local(local),
            _ => false,
        }
    }

    pub fn is_local(&self, wanted: LocalId) -> bool {
        matches!(self.kind, ExprKind::Local(local) if local == wanted)
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// As a register holds it.
    Constant(i64),
    This,
    You,
    Enemy,
    Ally,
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
    /// "the number of different colours among them", or without a value "of different cards".
    Variety {
        candidate: LocalId,
        value: Option<Box<Expr>>,
        list: Box<Expr>,
    },
    /// "your units, lowest cost first"
    Sorted(Box<Expr>, Box<ListOrder>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// "it is a RED unit"
    Is(Box<Expr>, Box<Selection>),
    /// "it has deathrattle": whether the card has a trigger with these words of the rules.
    HasTrigger(Box<Expr>, usize),
    /// Whether the step with this shortfall was done in full.
    Succeeded(LocalId, Asked),
    /// Whether this player could do the steps in full.
    Could(Box<Expr>, Block),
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
        except: Vec<Expr>,
    },
    Steps(Block),
}

#[derive(Clone, Debug)]
pub enum ListOrder {
    By { key: Formula, descending: bool },
    Ranking(usize),
    Chosen(Expr),
}

/// What can be gone through without being a list.
#[derive(Clone, Debug)]
pub enum Values {
    /// From one to the other.
    Numbers(Box<[Expr; 2]>),
    /// Those of a choice, but for some.
    Members(usize, Vec<Expr>),
    /// Each tag of a set by itself, but for some.
    Tags(usize, Vec<Expr>),
}

impl Values {
    pub fn ty(&self) -> Ty {
        match self {
            Self::Numbers(_) => Ty::Number,
            Self::Members(set, _) => Ty::Choice(*set),
            Self::Tags(set, _) => Ty::Tags(*set),
        }
    }

    pub fn parts(&self) -> &[Expr] {
        match self {
            Self::Numbers(ends) => &ends[..],
            Self::Members(_, except) | Self::Tags(_, except) => except,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// With modifiers.
    Current,
    Stored,
    /// A card's printed value, or a player's starting one.
    Printed,
    /// What it was when the card last left play, or is now if the card is in play.
    Last,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub phrase: PhraseId,
    /// One for each hole. None takes the hole's default.
    pub arguments: Vec<Option<Expr>>,
    /// Holds the player in the first hole, for the later ones.
    pub doer: Option<LocalId>,
    /// Who does a verb that names nobody, if not you.
    pub actor: Option<Box<Expr>>,
}

impl Call {
    pub fn new(phrase: PhraseId, arguments: Vec<Option<Expr>>) -> Self {
        Self {
            phrase,
            arguments,
            doer: None,
            actor: None,
        }
    }

    /// Who does it, if its words or the decision around it say.
    pub fn who(&self) -> Option<&Expr> {
        let named = self.doer.and_then(|_| self.arguments[0].as_ref());
        named.or(self.actor.as_deref())
    }
}

#[derive(Clone, Debug)]
pub struct History {
    pub pattern: EventPattern,
    /// The part of the payload that is added up, if events are not just counted.
    pub summed: Option<usize>,
    pub this_turn: bool,
    /// The pattern without its "other", which depends on who asks.
    pub counted: EventPattern,
    /// A slot, and the card whose events in it do not count.
    pub left_out: Option<(usize, Expr)>,
}

/// A noun phrase.
#[derive(Clone, Debug)]
pub struct Selection {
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
    /// Its designs are there as often as the pack has copies of them.
    pub is_of_pack: bool,
    /// Its designs are those that are otherwise left out.
    pub is_uncollectible: bool,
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

    /// The list that it takes whole, as "each of them" does.
    pub fn whole_list(&self) -> Option<&Expr> {
        let Source::Among(list) = &self.source else {
            return None;
        };
        let is_whole = self.filters.is_empty() && self.is_a_test() && self.kinds == list.kinds;
        (is_whole && list.ty.is_list()).then_some(list)
    }

    /// `2 "Wolf"`, where cards of the set are wanted: that one, so many times.
    pub fn as_repeated_design(&self) -> Option<(DesignId, &Expr)> {
        let ([Filter::Named(named)], Take::Count(count)) = (&self.filters[..], &self.take) else {
            return None;
        };
        let is_plain = self.item == Ty::Design
            && !self.is_of_pack
            && self.ranking.is_none()
            && matches!(
                (&self.source, &self.picker),
                (Source::Usual, Picker::InOrder)
            );
        (is_plain && named.len() == 1).then(|| (named[0], count))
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
pub enum Source {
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
pub enum Take {
    /// With a ranking, all that tie for first.
    All,
    /// "a unit", which only a test can use.
    Any,
    /// From 0.
    Nth(i64),
    Count(Expr),
    UpTo(Expr),
    /// "any number of", "1 to 3", "2 or more"
    Between(Expr, Option<Box<Expr>>),
}

impl Take {
    pub fn numbers(&self) -> Vec<&Expr> {
        match self {
            Self::Count(count) | Self::UpTo(count) | Self::Between(count, None) => vec![count],
            Self::Between(fewest, Some(most)) => vec![fewest, most],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Picker {
    InOrder,
    Random,
    Chosen(Expr),
}

#[derive(Clone, Debug)]
pub enum Filter {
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
