//! What games with one pack and several players have: final scores, melds, and facts that are told.

use evc_bytecode::{AttributeId, Comparison, MeldShape, Operator};

use super::walk::Node;
use super::*;

/// Who wins when `the game ends`.
#[derive(Clone, Default)]
pub struct FinalScore {
    pub score: Option<Expr>,
    pub lowest_wins: bool,
    /// Each with whether the lowest wins.
    pub tie_breaks: Vec<(Expr, bool)>,
    /// Each as it is written, for a table to show.
    pub tie_break_words: Vec<String>,
    pub ties_are_drawn: bool,
}

#[derive(Clone, Default)]
pub struct Melds {
    pub rules: Vec<MeldRule>,
    /// What a card costs if it is left over. Without it, each costs the same.
    pub cost: Option<Formula>,
    pub wild: Option<Formula>,
}

#[derive(Clone)]
pub struct MeldRule {
    pub shape: MeldShape,
    pub number: Formula,
    pub group: Option<Formula>,
}

impl Melds {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let keys = (self.rules.iter()).flat_map(|rule| [Some(&rule.number), rule.group.as_ref()]);
        keys.flatten().chain(&self.cost).chain(&self.wild)
    }
}

/// "tell the next player which cards in their hand are RED"
#[derive(Clone, Debug)]
pub struct Telling {
    pub players: Expr,
    /// Holds each of them, for "their".
    pub player: LocalId,
    pub cards: Expr,
    pub candidate: LocalId,
    /// A condition on the candidate, or else one of its attributes, whose value is told.
    pub fact: Expr,
}

/// One comparison of something that a card has.
pub struct Claim<'a> {
    /// None is the set that holds just its kind.
    pub attribute: Option<AttributeId>,
    pub comparison: Comparison,
    /// A constant, or what has to be worked out.
    pub value: Result<i64, &'a Expr>,
}

impl<'a> Claim<'a> {
    /// None if the condition is about more than one thing, and so is no fact that a card can carry.
    pub fn of(holds: &'a Expr, card: LocalId) -> Option<Self> {
        let own = |expr: &Expr| match &expr.kind {
            ExprKind::Attribute {
                attribute,
                of: Some(of),
                ..
            } if of.is_local(card) => {
                let is_plain =
                    matches!(expr.ty, Ty::Number | Ty::Flag | Ty::Choice(_) | Ty::Tags(_));
                is_plain.then_some(*attribute)
            }
            _ => None,
        };
        let names_card = |expr: &Expr| {
            Node::Expr(expr)
                .any(&mut |node| matches!(node, Node::Expr(part) if part.is_local(card)))
        };
        Some(match &holds.kind {
            ExprKind::Not(inner) => Self::of(inner, card)?.denied(),
            ExprKind::Attribute { .. } => Self::new(own(holds)?, Comparison::Equal, Ok(1)),
            ExprKind::Compare(how, left, right) => match &left.kind {
                ExprKind::Compute(Operator::Without, tag, tags) if *how == Comparison::Equal => {
                    let tag = tag.constant().filter(|tag| tag.count_ones() == 1)?;
                    Self::new(own(tags)?, Comparison::Overlaps, Ok(tag))
                }
                _ if names_card(right) => return None,
                _ => Self::new(own(left)?, *how, Err(right)),
            },
            ExprKind::Is(subject, sort) if subject.is_local(card) => Self::of_sort(sort)?,
            _ => return None,
        })
    }

    fn of_sort(sort: &'a Selection) -> Option<Self> {
        (sort.is_a_test() && matches!(sort.source, Source::Usual)).then_some(())?;
        match &sort.filters[..] {
            [] => Some(Self {
                attribute: None,
                comparison: Comparison::Overlaps,
                value: Ok(sort.kinds as i64),
            }),
            [filter] if sort.kinds == ANY_KIND => Self::of_filter(filter, sort.candidate),
            _ => None,
        }
    }

    fn of_filter(filter: &'a Filter, card: LocalId) -> Option<Self> {
        match filter {
            Filter::Tagged(id, tags) => Some(Self::new(*id, Comparison::Overlaps, Ok(*tags))),
            Filter::Where(holds) => Self::of(holds, card),
            Filter::Not(inner) => Self::of_filter(inner, card).map(Self::denied),
            _ => None,
        }
    }

    pub fn new(
        attribute: AttributeId,
        comparison: Comparison,
        value: Result<i64, &'a Expr>,
    ) -> Self {
        Self {
            attribute: Some(attribute),
            comparison,
            value,
        }
    }

    fn denied(self) -> Self {
        Self {
            comparison: self.comparison.negated(),
            ..self
        }
    }
}

impl Model {
    pub fn has_teams(&self) -> bool {
        !self.game.teams.is_empty()
    }

    /// The kinds that a kind's name means: itself, and those of several kinds that include it.
    pub fn kinds_called(&self, kind: usize) -> Kinds {
        let parts = self.kinds[kind].parts;
        let kinds = self.kinds.iter().enumerate();
        (kinds.filter(|(_, other)| other.parts & parts == parts))
            .fold(0, |all, (bit, _)| all | 1 << bit)
    }

    /// The fewest kinds whose names mean these, each with its index.
    pub fn kinds_to_name(&self, kinds: Kinds) -> Vec<(usize, &Kind)> {
        let members = || (self.kinds.iter().enumerate()).filter(|(bit, _)| kinds >> bit & 1 != 0);
        let goes_without_saying = |kind: &Kind| {
            members().any(|(_, other)| other.parts != kind.parts && other.parts & !kind.parts == 0)
        };
        members()
            .filter(|(_, kind)| !goes_without_saying(kind))
            .collect()
    }
}
