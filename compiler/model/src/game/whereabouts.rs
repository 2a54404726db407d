//! Where a card must be for an ability to work, or for a condition to hold.

use super::walk::Node;
use super::*;
use crate::with_room;

/// Conditions may be defined by one another, and this runs before cycles among them are refused.
const MAX_DEPTH: usize = 4;

/// Tells the card in question from other values.
type IsSubject<'f> = &'f dyn Fn(&Expr) -> bool;

fn is_this(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::This)
}

impl Model {
    /// Where a card must be for its trigger to work. Only a card can be what an event is about.
    pub fn zones_of_trigger(&self, ability: &Ability, trigger: &Trigger, is_card: bool) -> ZoneSet {
        let holes = &self.phrase(trigger.pattern.event).holes;
        let about = trigger
            .pattern
            .about()
            .filter(|_| is_card && trigger.costs.is_none());
        self.named_zones(ability)
            .unwrap_or(match about.map(|slot| holes[slot].ty) {
                Some(Ty::Card | Ty::Cards) => ZoneSet::ANYWHERE,
                _ => self.in_play(),
            })
    }

    /// Where a card must be for a line of its static ability to work.
    pub fn zones_of_clause(&self, ability: &Ability, clause: &Clause, is_card: bool) -> ZoneSet {
        let is_own = is_card && clause.subject.is_this();
        self.named_zones(ability)
            .unwrap_or(match is_own && self.works_outside_play(clause) {
                true => ZoneSet::ANYWHERE,
                false => self.in_play(),
            })
    }

    /// The zones that some cards are taken from, if their words say.
    pub fn zones_of_cards(&self, cards: &Expr) -> Option<ZoneSet> {
        match &cards.kind {
            ExprKind::Select(selection) if selection.item == Ty::Card => self.zones_of(selection),
            ExprKind::Zone { zone, .. } => Some(ZoneSet::of(*zone)),
            _ => None,
        }
    }

    /// The zones that an ability puts its card in, as in "while this is in your hand".
    pub fn named_zones(&self, ability: &Ability) -> Option<ZoneSet> {
        let of = |condition| self.zones_named(condition, &is_this, self.in_play(), 0);
        (ability.condition.as_ref().and_then(of)).or_else(|| match &ability.kind {
            AbilityKind::Trigger(trigger) if trigger.pattern.about().is_none() => {
                self.zones_of_steps(&trigger.body)
            }
            _ => None,
        })
    }

    /// The zones that steps ask for before they do anything.
    fn zones_of_steps(&self, steps: &[Stmt]) -> Option<ZoneSet> {
        let of = |condition| self.zones_named(condition, &is_this, self.in_play(), 0);
        match (&steps.first()?.kind, steps.len()) {
            (StmtKind::Require(condition), _) => of(condition),
            (
                StmtKind::If {
                    condition,
                    otherwise,
                    ..
                },
                1,
            ) => {
                let more = match otherwise.is_empty() {
                    true => ZoneSet::default(),
                    false => with_room(|| self.zones_of_steps(otherwise)).unwrap_or(self.in_play()),
                };
                Some(ZoneSet(of(condition)?.0 | more.0))
            }
            _ => None,
        }
    }

    /// The only zones in which an attribute's guard lets it change, if it says.
    pub fn zones_of_change(&self, attribute: &Attribute) -> Option<ZoneSet> {
        let guard = attribute.guard.as_ref()?;
        let is_holder = |expr: &Expr| expr.is_local(guard.subject);
        self.zones_named(&guard.expr, &is_holder, ZoneSet::ANYWHERE, 0)
    }

    /// `usual` is where the card is taken to be by a part that does not say.
    fn zones_named(
        &self,
        condition: &Expr,
        is_subject: IsSubject<'_>,
        usual: ZoneSet,
        depth: usize,
    ) -> Option<ZoneSet> {
        let of = |part| with_room(|| self.zones_named(part, is_subject, usual, depth));
        match &condition.kind {
            ExprKind::And(one, other) => match (of(one), of(other)) {
                (Some(one), Some(other)) => Some(ZoneSet(one.0 & other.0)),
                (one, other) => one.or(other),
            },
            ExprKind::Or(one, other) => match (of(one), of(other)) {
                (None, None) => None,
                (one, other) => Some(ZoneSet(one.unwrap_or(usual).0 | other.unwrap_or(usual).0)),
            },
            ExprKind::Is(card, place) if is_subject(card) => place.source.zones(),
            ExprKind::Not(denied) => {
                let ExprKind::Is(card, place) = &denied.kind else {
                    return None;
                };
                let zones = place.source.zones().filter(|_| is_subject(card))?;
                let is_bare = place.filters.is_empty() && place.kinds == ANY_KIND;
                // To be out of one row in play is to be in another.
                let is_a_part_of_usual = zones.0 & !usual.0 == 0 && zones != usual;
                match (is_a_part_of_usual, is_bare, &place.source) {
                    (true, ..) => None,
                    (_, true, Source::Zones(_)) => Some(ZoneSet(ZoneSet::ANYWHERE.0 & !zones.0)),
                    _ => Some(ZoneSet::ANYWHERE),
                }
            }
            ExprKind::Call(call) if depth < MAX_DEPTH => {
                let phrase = self.phrase(call.phrase);
                let Body::Formula(formula) = &phrase.body else {
                    return None;
                };
                let mut given = call.arguments.iter().zip(&phrase.holes);
                let (_, hole) = given.find(|(given, _)| given.as_ref().is_some_and(is_subject))?;
                let is_hole = |expr: &Expr| expr.is_local(hole.local());
                self.zones_named(formula, &is_hole, usual, depth + 1)
            }
            _ => None,
        }
    }

    /// Finds the attributes that say what a card costs, as in "where cost <= your mana".
    pub fn note_costs(&mut self) {
        let of = |holder, expr: &Expr| match expr.kind {
            ExprKind::Attribute { attribute, .. } if self.attribute(attribute).holder == holder => {
                Some(attribute)
            }
            _ => None,
        };
        let mut limits = Vec::new();
        for (_, action) in self.phrases_in(Role::Action) {
            limits.extend(
                action
                    .roots()
                    .into_iter()
                    .filter(|root| !matches!(root, Node::Stmt(_))),
            );
        }
        let mut paid = Vec::new();
        self.reach(limits, &mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Compare(_, left, right) = &expr.kind
            {
                for (price, purse) in [(left, right), (right, left)] {
                    let is_purse = price.ty == Ty::Number && of(Holder::Player, purse).is_some();
                    paid.extend(of(Holder::Card, price).filter(|_| is_purse));
                }
            }
            true
        });
        for id in paid {
            self.attributes[id.index()].is_paid = true;
        }
    }

    /// Whether a static line is about a value that matters where its cards never are in play.
    pub fn works_outside_play(&self, clause: &Clause) -> bool {
        self.attribute(clause.edit.attribute).is_cost()
            || !self.may_hold(self.in_play(), clause.subject.kinds())
    }
}
