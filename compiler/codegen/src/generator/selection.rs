//! Finds the cards, players or designs that a noun phrase means, and loops over lists.

use evc_bytecode::Operator;
use evc_bytecode::{Comparison, Instruction, Query, Register, Type, Value};
use evc_model::*;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::register_type;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    /// Nothing changes on the way.
    Looking,
    /// The list is fixed first, and a card that has moved by its turn is passed over.
    Acting,
}

/// Is given an item, and the label that goes on to the next.
pub(super) type Visit<'v, 'a, 'g> = &'v mut dyn FnMut(&mut Emitter<'a, 'g>, Val, Label);

/// Where the items of a selection come from.
struct Supply {
    list: Val,
    /// What its cards can be.
    kinds: Kinds,
    /// The index of a filter that all of them pass.
    settled: Option<usize>,
    /// All of them fit.
    is_exact: bool,
}

impl<'a, 'g> Emitter<'a, 'g> {
    /// Visits each item of a list, or a single value that is not nothing.
    pub fn each(&mut self, expr: &'a Expr, walk: Walk, visit: Visit<'_, 'a, 'g>) {
        self.scoped(|emitter| match &expr.kind {
            ExprKind::Select(selection) if walk == Walk::Looking && selection.is_a_test() => {
                emitter.each_candidate(selection, visit);
            }
            _ => {
                let val = emitter.value(expr);
                emitter.each_of(val, walk, visit);
            }
        });
    }

    pub fn each_of(&mut self, val: Val, walk: Walk, visit: Visit<'_, 'a, 'g>) {
        if val.ty.item().is_none() {
            return self.skippable(|emitter, end| {
                emitter.code.branch_on(false, val, end);
                visit(emitter, val.shared(), end);
            });
        }
        self.scoped(|emitter| {
            let list = match walk {
                Walk::Acting if val.ty == Type::Zone => emitter.own_list(val),
                _ => emitter.code.load(val),
            };
            let since = (walk == Walk::Acting && val.ty.item() == Some(Type::Card)).then(|| {
                let clock = emitter.query(Query::Clock);
                emitter.code.load(clock)
            });
            emitter.each_item(list, since, false, visit);
        });
    }

    fn each_item(
        &mut self,
        list: Register,
        since: Option<Register>,
        backward: bool,
        visit: Visit<'_, 'a, 'g>,
    ) {
        if !self.code.is_reachable {
            return;
        }
        let cursor = self.code.blank(Type::Number);
        let to = self.code.register(self.item_type(list));
        let next = self.code.label();
        self.code.jump(next);
        let body = self.code.here();
        self.code.is_reachable = true;
        self.scoped(|emitter| visit(emitter, emitter.code.held_in(to).shared(), next));
        self.code.bind(next);
        let target = self.code.target(body);
        self.code.emit(Instruction::Next {
            to,
            list,
            cursor,
            since,
            backward,
            target,
        });
    }

    /// Visits all that fits the noun phrase, whatever its quantifier.
    pub fn each_candidate(&mut self, selection: &'a Selection, visit: Visit<'_, 'a, 'g>) {
        let supply = self.supply(selection);
        self.each_supplied(selection, &supply, visit);
    }

    fn each_supplied(
        &mut self,
        selection: &'a Selection,
        supply: &Supply,
        visit: Visit<'_, 'a, 'g>,
    ) {
        let list = self.code.load(supply.list);
        self.each_item(
            list,
            None,
            selection.backward,
            &mut |emitter, item, next| {
                if !supply.is_exact {
                    emitter.require_kind(item, supply.kinds, selection.kinds, next);
                    emitter.require_filters(item, selection, supply.settled, next);
                }
                visit(emitter, item, next);
            },
        );
    }

    /// The register of a list or a zone, if the expression needs no loop to filter it.
    pub fn whole_list(&mut self, expr: &'a Expr) -> Option<Register> {
        let is_filtered = matches!(&expr.kind, ExprKind::Select(s) if s.is_a_test());
        if is_filtered || !(expr.ty.is_list() || expr.ty == Ty::Zone) {
            return None;
        }
        let list = self.value(expr);
        Some(self.code.load(list))
    }

    fn supply(&mut self, selection: &'a Selection) -> Supply {
        let mut supply = match (&selection.source, selection.item) {
            (Source::Among(among), _) => Supply {
                list: self.value(among),
                kinds: among.kinds,
                settled: None,
                is_exact: false,
            },
            (_, Ty::Player) => Supply {
                list: (self.code)
                    .produce(Type::Players, |list| Instruction::FillWithPlayers { list }),
                kinds: 0,
                settled: None,
                is_exact: false,
            },
            (_, Ty::Design) => {
                let (pool, is_exact) = self.generator.pool_of(selection);
                Supply {
                    list: (self.code).produce(Type::Designs, |list| Instruction::FillFromPool {
                        list,
                        pool,
                    }),
                    kinds: selection.kinds,
                    settled: None,
                    is_exact,
                }
            }
            _ => self.cards_in_zones(selection),
        };
        supply.is_exact |= selection.filters.len() == usize::from(supply.settled.is_some())
            && supply.kinds & self.model.all_kinds() & !selection.kinds == 0;
        supply
    }

    fn cards_in_zones(&mut self, selection: &'a Selection) -> Supply {
        let model = self.model;
        let zones = model.zones_of(selection).unwrap_or_default();
        let are_personal = zones
            .iter()
            .all(|zone| !model.zones[zone.index()].form.shared);
        let is_one_player = |side: &Expr| {
            let turns = &model.game.turns;
            match side.kind {
                ExprKind::Enemy => {
                    (turns.min_seats, turns.max_seats) == (2, 2) && !model.has_teams()
                }
                ExprKind::Ally => false,
                _ => true,
            }
        };
        let side =
            (selection.filters.iter().enumerate()).find_map(|(index, filter)| match filter {
                Filter::Side(side) if are_personal && is_one_player(side) => Some((index, side)),
                _ => None,
            });
        let player = side.map(|(_, side)| self.value(side));
        let list = match zones.iter().collect::<Vec<_>>()[..] {
            [zone] if player.is_some() || !are_personal => self.zone(zone, player),
            _ => {
                let player = player.map(|player| self.code.load(player));
                (self.code).produce(Type::Cards, |list| Instruction::FillFromZones {
                    list,
                    zones,
                    player,
                })
            }
        };
        Supply {
            list,
            kinds: model.kinds_held(zones),
            settled: side.map(|(index, _)| index),
            is_exact: false,
        }
    }

    /// A list with the same items that may be changed.
    fn own_list(&mut self, list: Val) -> Register {
        if list.ty != Type::Zone {
            return self.code.own(list);
        }
        let copy = self.code.register(Type::Cards);
        self.code.assign(copy, list);
        copy
    }

    /// All that fits, in the order that the noun phrase asks for.
    pub fn candidates(&mut self, selection: &'a Selection) -> Register {
        let supply = self.supply(selection);
        let list = if supply.is_exact && !selection.backward {
            self.own_list(supply.list)
        } else {
            let list = self.code.blank(register_type(selection.item.plural()));
            self.scoped(|emitter| {
                emitter.each_supplied(selection, &supply, &mut |emitter, item, _| {
                    emitter.push(list, item)
                });
            });
            list
        };
        if let Some(ranking) = selection.ranking {
            let best_only =
                matches!(selection.take, Take::All) || !matches!(selection.picker, Picker::InOrder);
            let ranking = &self.model.rankings[ranking];
            self.scoped(|emitter| emitter.sort(list, &ranking.keys, ranking.descending, best_only));
        }
        list
    }

    /// One item, or a list of its own.
    pub fn selected(&mut self, selection: &'a Selection) -> Val {
        self.select(selection, false)
    }

    /// If it `is_wanted`, to find fewer than it asks for is to fall short.
    pub fn select(&mut self, selection: &'a Selection, is_wanted: bool) -> Val {
        if let (Take::Nth(0), Picker::InOrder, None) =
            (&selection.take, &selection.picker, selection.ranking)
        {
            return self.first(selection);
        }
        if let Some((design, count)) = selection.as_repeated_design() {
            let (list, count) = (self.code.blank(Type::Designs), self.value(count));
            self.each_between(Val::number(1), count, &mut |emitter, _, _| {
                emitter.push(list, Val::constant(Type::Design, design.value()))
            });
            return self.code.held_in(list);
        }
        let (list, chooser) = self.shown_candidates(selection);
        let count = match (&selection.take, &selection.picker) {
            (Take::All | Take::Any, _) => return self.code.held_in(list),
            (Take::Nth(index), Picker::InOrder) => return self.item(list, Value::Constant(*index)),
            (Take::Nth(_), _) => return self.pick(list, chooser),
            (Take::Count(count) | Take::UpTo(count) | Take::Between(count, _), _) => {
                self.value(count).shared()
            }
        };
        let taken = match (chooser, &selection.picker) {
            (Some(chooser), _) => {
                let player = self.ask_for_several(list, &selection.take, count, chooser);
                self.wait_for_list(list, player);
                list
            }
            (None, Picker::InOrder) => {
                let length = self.code.load(count);
                self.code.emit(Instruction::Truncate { list, length });
                list
            }
            (None, _) => self.pick_at_random(list, count),
        };
        // Of any number, none is too few.
        let count = match selection.take {
            Take::Between(..) if is_wanted => {
                self.code.compute(Operator::Most, count, Val::number(1))
            }
            _ => count,
        };
        if is_wanted {
            self.fall_short_unless(|emitter, is_full| {
                let found = emitter.length(taken);
                (emitter.code).branch(found, Comparison::AtLeast, count, is_full);
            });
        }
        self.code.held_in(taken)
    }

    fn first(&mut self, selection: &'a Selection) -> Val {
        let supply = self.supply(selection);
        if supply.is_exact {
            let list = self.code.load(supply.list);
            return self.item(
                list,
                Value::Constant(if selection.backward { -1 } else { 0 }),
            );
        }
        let first = self.code.blank(register_type(selection.item));
        self.skippable(|emitter, found| {
            emitter.each_supplied(selection, &supply, &mut |emitter, item, _| {
                emitter.code.assign(first, item);
                emitter.code.jump(found);
            });
        });
        self.code.held_in(first)
    }
}
