//! What is worked out from a whole list: its order, its variety, and its melds.

use evc_bytecode::{
    Comparison, Instruction, MeldPart, Operator, Register, Shape, Type, Visibility,
};
use evc_model::{Expr, Formula, ListOrder, LocalId, Ty};

use super::builder::{Known, Val};
use super::emitter::Emitter;
use super::selection::Walk;

impl<'a> Emitter<'a, '_> {
    /// A list with the same items that may be changed.
    fn copy_of(&mut self, list: &'a Expr) -> Register {
        let list = self.value_as(list, list.ty.item().plural());
        self.code.own(list)
    }

    pub fn sorted(&mut self, list: &'a Expr, order: &'a ListOrder) -> Val {
        let list = self.copy_of(list);
        self.scoped(|emitter| match order {
            ListOrder::By { key, descending } => {
                emitter.sort(list, std::slice::from_ref(key), *descending, false)
            }
            ListOrder::Ranking(ranking) => {
                let ranking = &emitter.model.rankings[*ranking];
                emitter.sort(list, &ranking.keys, ranking.descending, false);
            }
            ListOrder::Chosen(chooser) => {
                let chooser = emitter.chooser(chooser);
                if emitter.item_type(list) == Type::Card {
                    let piles = emitter.model.zones_where(|zone| {
                        (zone.shape, zone.visibility) == (Shape::Pile, Visibility::Nobody)
                    });
                    emitter.show_all(list, piles, chooser.player);
                }
                emitter.put_in_order(list, chooser);
            }
        });
        self.code.held_in(list)
    }

    pub fn sort(&mut self, list: Register, keys: &'a [Formula], descending: bool, best_only: bool) {
        let keys = self.keys_of(list, &Vec::from_iter(keys.iter().map(Ok)));
        self.code.emit(Instruction::Sort {
            list,
            keys,
            descending,
            best_only,
        });
    }

    /// For each item, the value of each formula, or the constant that stands in its place.
    fn keys_of(&mut self, list: Register, keys: &[Result<&'a Formula, i64>]) -> Register {
        let values = self.code.blank(Type::Numbers);
        self.each_of(
            self.code.held_in(list),
            Walk::Looking,
            &mut |emitter, item, _| {
                for key in keys {
                    emitter.scoped(|emitter| {
                        let value = match *key {
                            Ok(key) => {
                                emitter.with(key.subject, item, |emitter| emitter.value(&key.expr))
                            }
                            Err(constant) => Val::number(constant),
                        };
                        emitter.push(values, value);
                    });
                }
            },
        );
        values
    }

    pub fn melded(&mut self, cards: Val, part: MeldPart) -> Val {
        let list = self.code.own(cards);
        let Some(melds) = &self.model.melds else {
            return self.code.held_in(list);
        };
        let mut keys = vec![melds.cost.as_ref().ok_or(1), melds.wild.as_ref().ok_or(0)];
        keys.extend(
            (melds.rules.iter()).flat_map(|rule| [Ok(&rule.number), rule.group.as_ref().ok_or(0)]),
        );
        self.scoped(|emitter| {
            let keys = emitter.keys_of(list, &keys);
            emitter.code.emit(Instruction::Meld { list, keys, part });
        });
        match part {
            MeldPart::Whole => {
                let size = self.length(list);
                self.code.compute(Operator::Least, size, Val::number(1))
            }
            _ => self.code.held_in(list),
        }
    }

    /// Each tag counts by itself, and to have no value of a choice does not count.
    pub fn variety(&mut self, candidate: LocalId, value: Option<&'a Expr>, list: &'a Expr) -> Val {
        let found = self.code.blank(match (value, list.ty.item()) {
            (Some(_), _) => Type::Numbers,
            (None, Ty::Player) => Type::Players,
            (None, _) => Type::Designs,
        });
        let add = |emitter: &mut Self, one: Val| {
            emitter.skippable(|emitter, is_old| {
                emitter.branch_if_among(one, emitter.code.held_in(found), true, is_old);
                emitter.push(found, one);
            });
        };
        self.each(list, Walk::Looking, &mut |emitter, item, next| {
            let Some(value) = value else {
                let one = emitter.converted(item, emitter.item_type(found));
                return add(emitter, one.shared());
            };
            let one = emitter
                .with(candidate, item, |emitter| emitter.value(value))
                .shared();
            match value.ty {
                Ty::Tags(set) => {
                    for bit in 0..emitter.model.name_sets[set].members.len() {
                        emitter.skippable(|emitter, lacks| {
                            let tag = Val::number(1 << bit);
                            emitter.code.branch(one, Comparison::Disjoint, tag, lacks);
                            add(emitter, tag);
                        });
                    }
                }
                Ty::Choice(_) => {
                    emitter.code.branch_on(false, one, next);
                    add(emitter, one);
                }
                _ => add(emitter, one),
            }
        });
        self.length(found).knowing(Known::AtLeastZero)
    }
}
