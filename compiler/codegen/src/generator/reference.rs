//! An attribute, or an effect that outlives its step, loses a card that leaves play.
//!
//! Each card counts its departures, in twos, and whoever keeps a card keeps that count as a stamp.
//! An odd stamp says that the card was already on its way out, as in "when this dies: at your next
//! dawn, return it". It is then followed for as long as it stays out of play.

use evc_bytecode::{AttributeId, Comparison, Operator, Property, Query, Shape, Type, ZoneId};
use evc_model::*;

use super::builder::Val;
use super::emitter::Emitter;
use super::hidden::Hidden;

/// No count of departures is within two of it.
pub(super) const LOST: i64 = -3;

impl<'a> Emitter<'a, '_> {
    /// `is_card` tells the card in the steps that follow, which may take it out of play.
    pub fn stamp(&mut self, card: Val, is_card: &dyn Fn(&Expr) -> bool) -> Val {
        let card = card.shared();
        let is_leaving = match Moves::out_of_play(self.model).in_steps(self.rest, is_card) {
            true => Val::number(1),
            false => self.is_leaving(card),
        };
        let departures = self.get_hidden(Hidden::Departures, card);
        self.code.compute(Operator::Add, departures, is_leaving)
    }

    fn is_leaving(&mut self, card: Val) -> Val {
        let flag = self.get_hidden(Hidden::Leaving, card);
        let flag = self.code.own(flag);
        let kinds = self.model.kinds.iter().enumerate();
        let fleeting = kinds.fold(0, |all, (bit, kind)| {
            all | u64::from(kind.is_fleeting) << bit
        });
        if fleeting != 0 {
            self.skippable(|emitter, stays| {
                emitter.require_kind(card, ANY_KIND, fleeting, stays);
                emitter.raise(Some(flag));
            });
        }
        self.code.held_in(flag)
    }

    /// The card, or nothing if it has been lost since it was stamped.
    pub fn found(&mut self, card: Val, stamp: Val) -> Val {
        let card = card.shared();
        let found = self.code.own(card);
        self.skippable(|emitter, is_found| {
            let now = emitter.get_hidden(Hidden::Departures, card);
            let since = emitter.code.compute(Operator::Subtract, now, stamp);
            (emitter.code).branch(since, Comparison::AtMost, Val::number(0), is_found);
            emitter.skippable(|emitter, is_lost| {
                (emitter.code).branch(since, Comparison::Greater, Val::number(2), is_lost);
                emitter.branch_if_in_play(card, true, is_lost);
                (emitter.code).branch(since, Comparison::Equal, Val::number(1), is_found);
                for followed in emitter.followed_cards() {
                    emitter.branch_if_among(card, followed, true, is_found);
                }
            });
            emitter.code.assign(found, Val::constant(Type::Card, 0));
        });
        self.code.held_in(found)
    }

    /// Those that the running verbs were given, and those of the event.
    fn followed_cards(&self) -> Vec<Val> {
        let holes = (self.inlined.iter()).flat_map(|&verb| &self.model.phrase(verb).holes);
        let given = holes.filter_map(|hole| self.locals.get(&hole.local()));
        let all = given.chain(&self.payload).copied();
        all.filter(|val| matches!(val.ty, Type::Card | Type::Cards))
            .collect()
    }

    /// A value of which only that is wanted which a card keeps for good, such as its design. A card
    /// that has been lost still has it.
    pub fn remembered(&mut self, expr: &'a Expr) -> Val {
        match &expr.kind {
            ExprKind::This => self.source,
            ExprKind::Local(local) if self.kept.cards.contains_key(local) => self.kept.cards[local],
            ExprKind::Attribute { attribute, of, .. } if self.is_stamped(*attribute) => {
                let holder = of.as_ref().map(|of| self.value(of));
                self.get(*attribute, holder)
            }
            _ => self.value(expr),
        }
    }

    pub fn is_stamped(&self, attribute: AttributeId) -> bool {
        self.generator.usage.holds_a_card(self.model, attribute)
    }

    /// Notes what a card takes along if it leaves play. If only the move will show whether it does,
    /// this gives the sort of zone that it is in, for [`Self::after_move`].
    pub fn before_move(&mut self, card: Val, target: Option<ZoneId>) -> Option<Val> {
        let (model, usage) = (self.model, self.generator.usage);
        let leaves = target.and_then(|zone| {
            let form = &model.zones[zone.index()].form;
            let takes_all = !matches!(form.shape, Shape::Slots(_))
                && model.kinds_held(model.in_play()) & model.all_kinds() & !form.holds == 0;
            (form.in_play || takes_all).then_some(!form.in_play)
        });
        let has_work = usage.keeps_cards || !usage.read_as_last.is_empty() || self.can_be_muted();
        if has_work && leaves != Some(false) {
            self.skippable(|emitter, end| {
                emitter.branch_if_in_play(card, false, end);
                emitter.note_last_values(card);
                emitter.note_muteness(card);
                if usage.keeps_cards && leaves.is_some() {
                    emitter.count_departure(card);
                }
            });
        }
        (usage.keeps_cards && leaves.is_none()).then(|| self.inspect(Property::ZoneSort, card))
    }

    pub fn after_move(&mut self, card: Val, was_in: Val) {
        self.skippable(|emitter, end| {
            let in_play = Val::number(emitter.model.in_play().0 as i64);
            (emitter.code).branch(was_in, Comparison::Disjoint, in_play, end);
            emitter.branch_if_in_play(card, true, end);
            emitter.count_departure(card);
        });
    }

    fn count_departure(&mut self, card: Val) {
        let count = self.get_hidden(Hidden::Departures, card);
        let count = self.code.compute(Operator::Add, count, Val::number(2));
        self.set_hidden(Hidden::Departures, card, count);
    }

    /// To become another wipes all that a card has stored, and is no departure.
    pub fn transforming(&mut self, card: Val, emit: impl FnOnce(&mut Self)) {
        if !self.generator.usage.keeps_cards {
            return emit(self);
        }
        self.end_all_effects_on(card);
        let count = self.get_hidden(Hidden::Departures, card);
        emit(self);
        self.set_hidden(Hidden::Departures, card, count);
        let now = self.query(Query::Clock);
        self.set_hidden(Hidden::Transformed, card, now);
    }

    pub fn mark_leaving(&mut self, cards: &[Val], is_leaving: bool) {
        for &card in cards.iter().filter(|_| self.generator.usage.keeps_cards) {
            self.set_hidden(Hidden::Leaving, card, Val::number(is_leaving.into()));
        }
    }
}
