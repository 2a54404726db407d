//! Tries one card, player or design against a noun phrase.

use evc_bytecode::{Comparison, DesignId, Instruction, PoolId, Property, Type};
use evc_model::*;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::selection::Walk;

/// Where a card must be if the noun phrase does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usually {
    InPlay,
    Anywhere,
}

impl<'a> Emitter<'a, '_> {
    /// Jumps unless the item fits. `kinds` is what it is already known to be, if it is not nothing.
    pub fn require_fit(
        &mut self,
        item: Val,
        kinds: Kinds,
        selection: &'a Selection,
        usually: Usually,
        failed: Label,
    ) {
        if !selection.is_a_test() {
            let chosen = self.selected(selection);
            return self.branch_if_among(item, chosen, false, failed);
        }
        self.require_place_and_kind(item, kinds, selection, usually, failed);
        self.require_filters(item, selection, None, failed);
    }

    pub fn require_place_and_kind(
        &mut self,
        item: Val,
        mut kinds: Kinds,
        selection: &'a Selection,
        usually: Usually,
        failed: Label,
    ) {
        let mut may_be_nothing = true;
        match &selection.source {
            Source::Among(list) => {
                let list = self.value(list);
                self.branch_if_among(item, list, false, failed);
            }
            Source::Usual if usually == Usually::Anywhere => {}
            _ if item.ty == Type::Card => {
                let zones = self.model.zones_of(selection).unwrap_or_default();
                let sort = self.inspect(Property::ZoneSort, item);
                (self.code).branch(
                    sort,
                    Comparison::Disjoint,
                    Val::number(zones.0 as i64),
                    failed,
                );
                kinds &= self.model.kinds_held(zones);
                may_be_nothing = false;
            }
            Source::Zones(_) => self.code.jump(failed),
            Source::Usual => {}
        }
        if !self.require_kind(item, kinds, selection.kinds, failed) && may_be_nothing {
            self.code.branch_on(false, item, failed);
        }
    }

    /// Says whether it had to check. Nothing is of no kind.
    pub fn require_kind(&mut self, item: Val, known: Kinds, wanted: Kinds, failed: Label) -> bool {
        let all = self.model.all_kinds();
        let is_in_doubt = item.ty != Type::Player && known & all & !wanted != 0;
        if is_in_doubt {
            let kind = self.inspect(Property::Kind, item);
            (self.code).branch(
                kind,
                Comparison::Disjoint,
                Val::number((wanted & all) as i64),
                failed,
            );
        }
        is_in_doubt
    }

    /// `settled` is the index of a filter that the item is known to pass.
    pub fn require_filters(
        &mut self,
        item: Val,
        selection: &'a Selection,
        settled: Option<usize>,
        failed: Label,
    ) {
        let item = item.shared();
        self.with(selection.candidate, item, |emitter| {
            for (index, filter) in selection.filters.iter().enumerate() {
                if Some(index) != settled {
                    emitter.scoped(|emitter| emitter.filter(item, filter, false, failed));
                }
            }
        });
    }

    fn filter(&mut self, item: Val, filter: &'a Filter, when: bool, target: Label) {
        match filter {
            Filter::Side(player) => {
                let controller = match item.ty {
                    Type::Player => item,
                    _ => self.inspect(Property::Controller, item),
                };
                self.branch_if_player(controller, player, when, target);
            }
            Filter::Tagged(attribute, wanted) => {
                let tags = self.read(*attribute, Some(item), Reading::Current);
                (self.code).branch_when(
                    when,
                    tags,
                    Comparison::Overlaps,
                    Val::number(*wanted),
                    target,
                );
            }
            Filter::Named(cards) => self.branch_if_one_of(item, cards.clone(), when, target),
            Filter::NameWord(word, _) => self.branch_on_all(!when, target, |emitter, found| {
                let pool = emitter.generator.name_word_pool(word);
                emitter.branch_if_in_pool(item, pool, true, found);
                if let Some(flag) = emitter.model.name_word_flag(word) {
                    let counts = emitter.read(flag, Some(item), Reading::Current);
                    emitter.code.branch_on(true, counts, found);
                }
            }),
            Filter::Other => {
                let own = if item.ty == Type::Player {
                    self.you
                } else {
                    self.source
                };
                self.branch_if_among(item, own, !when, target);
            }
            Filter::OtherThan(others) => {
                let others = self.value(others);
                self.branch_if_among(item, others, !when, target);
            }
            Filter::Plain => {
                let pool = self.generator.plain_pool();
                self.branch_if_in_pool(item, pool, when, target);
            }
            Filter::Not(inner) => self.filter(item, inner, !when, target),
            Filter::Where(condition) => self.branch(condition, when, target),
        }
    }

    fn branch_if_one_of(&mut self, item: Val, cards: Vec<DesignId>, when: bool, target: Label) {
        if let [card] = cards[..] {
            let design = self.converted(item, Type::Design);
            let wanted = Val::constant(Type::Design, card.value());
            return (self.code).branch_when(when, design, Comparison::Equal, wanted, target);
        }
        let pool = self.generator.pool(cards);
        self.branch_if_in_pool(item, pool, when, target);
    }

    fn branch_if_in_pool(&mut self, item: Val, pool: PoolId, when: bool, target: Label) {
        let design = self.converted(item, Type::Design);
        let design = self.code.load(design);
        let is_member =
            (self.code).produce(Type::Number, |to| Instruction::InPool { to, pool, design });
        self.code.branch_on(when, is_member, target);
    }

    /// `others` is one value, a list or a zone.
    pub fn branch_if_among(&mut self, item: Val, others: Val, when: bool, target: Label) {
        match others.ty.item() {
            _ if others.ty == Type::Zone => {
                let zone = self.inspect(Property::Zone, item);
                (self.code).branch_when(when, zone, Comparison::Equal, others, target);
            }
            Some(ty) if ty == item.ty => {
                let (list, item) = (self.code.load(others), self.code.load(item));
                let is_member = (self.code).produce(Type::Number, |to| Instruction::Contains {
                    to,
                    list,
                    item,
                });
                self.code.branch_on(when, is_member, target);
            }
            Some(_) => self.branch_on_all(!when, target, |emitter, found| {
                emitter.each_of(others, Walk::Looking, &mut |emitter, other, _| {
                    emitter.branch_if_among(item, other, true, found);
                });
            }),
            None => self.compare(item, Comparison::Equal, others, when, target),
        }
    }

    /// Jumps unless a part of an event, or the subject of a modifier, is what the slot wants.
    pub fn require_slot(
        &mut self,
        val: Val,
        kinds: Kinds,
        slot: &'a Slot,
        usually: Usually,
        failed: Label,
    ) {
        if val.ty.is_list() && !matches!(slot, Slot::Any) {
            return self.skippable(|emitter, found| {
                emitter.each_of(val, Walk::Looking, &mut |emitter, item, next| {
                    emitter.require_slot(item, kinds, slot, usually, next);
                    emitter.code.jump(found);
                });
                emitter.code.jump(failed);
            });
        }
        match slot {
            Slot::Any => {}
            Slot::Bound(how, bound) => {
                let bound = self.value(bound);
                self.code.branch_when(false, val, *how, bound, failed);
            }
            Slot::Like(selection) => self.require_fit(val, kinds, selection, usually, failed),
            Slot::Is(wanted) if val.ty == Type::Player => {
                self.branch_if_player(val, wanted, false, failed)
            }
            Slot::Is(wanted) if matches!(wanted.ty, Ty::Tags(_)) => {
                let tags = self.value(wanted);
                self.code.branch(val, Comparison::Disjoint, tags, failed);
            }
            Slot::Is(wanted) => {
                let is_named = wanted.ty == Ty::Card && wanted.constant().is_none();
                let may_be_lost = is_named && (self.is_kept(wanted) || !slot.is_this());
                let wanted = self.value(wanted);
                if may_be_lost {
                    self.code.branch_on(false, wanted, failed);
                }
                self.compare(val, Comparison::Equal, wanted, false, failed);
            }
        }
    }
}
