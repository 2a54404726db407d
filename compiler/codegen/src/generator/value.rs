//! Expressions.

use evc_bytecode::{Comparison, Instruction, Operator, Property, Register, Type, ZoneId};
use evc_model::*;

use super::builder::{Known, Val};
use super::emitter::{Emitter, Exit};
use super::register_type;
use super::selection::Walk;
use super::verb::known_in;

impl<'a> Emitter<'a, '_> {
    pub fn value(&mut self, expr: &'a Expr) -> Val {
        self.reporting_to(None, |emitter| emitter.worked_out(expr))
    }

    fn worked_out(&mut self, expr: &'a Expr) -> Val {
        let ty = register_type(expr.ty);
        if !self.has_work_left() {
            return self.blank(ty);
        }
        match &expr.kind {
            ExprKind::Constant(constant) => Val::constant(ty, *constant),
            ExprKind::This => self.kept.this_at(expr.site).unwrap_or(self.source),
            ExprKind::You => self.you,
            ExprKind::Enemy => self.inspect(self.plainest(Property::NextEnemy), self.you),
            ExprKind::Ally => self.inspect(Property::NextAlly, self.you),
            ExprKind::Sorted(list, order) => self.sorted(list, order),
            ExprKind::Variety {
                candidate,
                value,
                list,
            } => self.variety(*candidate, value.as_deref(), list),
            ExprKind::Local(local) => match self.locals.get(local) {
                Some(val) => *val,
                None => self.blank(ty),
            },
            ExprKind::Attribute {
                attribute,
                of,
                reading,
            } => {
                let late_reads = &self.generator.usage.read_after_leaving;
                let reading = match late_reads.contains(&(expr.site, *attribute)) {
                    true => &Reading::Last,
                    false => reading,
                };
                let holder = of.as_ref().map(|of| match reading {
                    Reading::Printed | Reading::Last => self.remembered(of),
                    _ => self.value(of),
                });
                self.read(*attribute, holder, *reading)
            }
            ExprKind::Zone { zone, player } => {
                let player = player.as_ref().map(|player| self.value(player));
                self.zone(*zone, player)
            }
            ExprKind::Select(selection) => self.selected(selection),
            ExprKind::Joined(parts) => self.joined(parts, expr.ty, Self::value),
            ExprKind::Call(call) if expr.ty != Ty::Flag => self.pure_call(call),
            ExprKind::Compute(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.code.compute(*operator, left, right)
            }
            ExprKind::ForEach { amount, list, cap } => {
                self.for_each_amount(amount, list, cap.as_deref())
            }
            ExprKind::Count(list) => self.count(list),
            ExprKind::Fold {
                operator,
                candidate,
                value,
                list,
            } => self.fold(*operator, *candidate, value, list),
            ExprKind::History(history) => self.history(history),
            ExprKind::ChosenNumber { .. } | ExprKind::PickedMember { .. } => {
                self.chosen(expr, false)
            }
            ExprKind::Could(who, steps) => self.could(who, steps),
            ExprKind::Steps(_) => Val::number(0),
            _ => {
                let flag = self.code.blank(Type::Number);
                self.skippable(|emitter, end| {
                    emitter.branch(expr, false, end);
                    emitter.code.assign(flag, Val::number(1));
                });
                self.code.held_in(flag)
            }
        }
    }

    pub fn blank(&mut self, ty: Type) -> Val {
        if !ty.is_list() {
            return Val::constant(ty, 0);
        }
        let list = self.code.blank(ty);
        self.code.held_in(list)
    }

    /// The value as the type that accepts it.
    pub fn value_as(&mut self, expr: &'a Expr, ty: Ty) -> Val {
        let val = match ty {
            Ty::Design => self.remembered(expr),
            _ => self.value(expr),
        };
        self.val_as(val, ty)
    }

    pub fn val_as(&mut self, val: Val, ty: Ty) -> Val {
        let wanted = register_type(ty);
        if val.ty == wanted {
            return val;
        }
        if !wanted.is_list() {
            return self.converted(val, wanted);
        }
        let list = self.code.blank(wanted);
        self.append(list, val);
        self.code.held_in(list)
    }

    /// A card gives its design. A design cannot stand for a card, except in a filter.
    pub fn converted(&mut self, val: Val, ty: Type) -> Val {
        match (val.ty, ty) {
            (found, wanted) if found == wanted => val,
            (Type::Card, Type::Design) => self.inspect(Property::Design, val),
            _ => Val::constant(ty, 0),
        }
    }

    fn append(&mut self, list: Register, val: Val) {
        let ty = self.item_type(list);
        self.each_of(val, Walk::Looking, &mut |emitter, item, _| {
            let item = emitter.converted(item, ty);
            emitter.push(list, item);
        });
    }

    pub fn joined(
        &mut self,
        parts: &'a [Expr],
        ty: Ty,
        value: fn(&mut Self, &'a Expr) -> Val,
    ) -> Val {
        let list = self.code.blank(register_type(ty));
        for part in parts {
            self.scoped(|emitter| {
                let val = value(emitter, part);
                emitter.append(list, val);
            });
        }
        self.code.held_in(list)
    }

    pub fn zone(&mut self, zone: ZoneId, player: Option<Val>) -> Val {
        let player = player.map(|player| self.code.load(player));
        let val = (self.code).produce(Type::Zone, |to| Instruction::Zone { to, zone, player });
        val.knowing(Known::Zone(zone))
    }

    /// The cap is on the size of the amount, whatever its sign.
    fn for_each_amount(&mut self, amount: &'a Expr, list: &'a Expr, cap: Option<&'a Expr>) -> Val {
        let (amount, count) = (self.value(amount), self.count(list));
        let product = self.code.compute(Operator::Multiply, amount, count);
        let Some(cap) = cap else {
            return product;
        };
        let cap = self.value(cap).shared();
        let opposite = self
            .code
            .compute(Operator::Multiply, cap, Val::number(-1))
            .shared();
        let high = self.code.compute(Operator::Most, cap, opposite);
        let low = self.code.compute(Operator::Least, cap, opposite);
        let capped = self.code.compute(Operator::Least, product, high);
        self.code.compute(Operator::Most, capped, low)
    }

    pub fn count(&mut self, list: &'a Expr) -> Val {
        if let Some(whole) = self.whole_list(list) {
            return self.length(whole);
        }
        let count = self.code.blank(Type::Number);
        self.each(list, Walk::Looking, &mut |emitter, _, _| {
            emitter.code.update(count, Operator::Add, Val::number(1));
        });
        self.code.held_in(count).knowing(Known::AtLeastZero)
    }

    /// Of no items it is zero.
    fn fold(
        &mut self,
        operator: Operator,
        candidate: LocalId,
        value: &'a Expr,
        list: &'a Expr,
    ) -> Val {
        let total = self.code.blank(Type::Number);
        let has_begun = self.code.blank(Type::Number);
        let mut known = Known::Nothing;
        self.each(list, Walk::Looking, &mut |emitter, item, _| {
            let value = emitter
                .with(candidate, item, |emitter| emitter.value(value))
                .shared();
            known = value.known;
            emitter.code.update(total, operator, value);
            emitter.skippable(|emitter, end| {
                let code = &mut emitter.code;
                code.branch(
                    code.held_in(has_begun),
                    Comparison::Unequal,
                    Val::number(0),
                    end,
                );
                code.assign(total, value);
                code.assign(has_begun, Val::number(1));
            });
        });
        self.code.held_in(total).knowing(known)
    }

    /// Binds the holes of a value, a condition or an event, and gives their values.
    pub fn bind_arguments(&mut self, call: &'a Call) -> Vec<Val> {
        let phrase = self.model.phrase(call.phrase);
        let never_changes = matches!(
            phrase.body,
            Body::Builtin(Builtin::Inspect(Property::Design | Property::Owner))
        );
        let given: Vec<Option<Val>> = (call.arguments.iter().zip(&phrase.holes))
            .map(|(argument, hole)| {
                let argument = argument.as_ref()?;
                let val = match hole.ty {
                    _ if never_changes => self.remembered(argument),
                    // A filter on designs may ask about one as about a card.
                    Ty::Card => self.value(argument),
                    ty => self.value_as(argument, ty),
                };
                self.note_argument(argument, val);
                Some(val)
            })
            .collect();
        self.bind_holes(phrase, given)
    }

    pub fn bind_holes(&mut self, phrase: &'a Phrase, given: Vec<Option<Val>>) -> Vec<Val> {
        (phrase.holes.iter().zip(given))
            .map(|(hole, given)| {
                let val = match (given, &hole.default) {
                    (Some(val), _) => val,
                    (_, Some(default)) => self.value_as(default, hole.ty),
                    _ => self.blank(register_type(hole.ty)),
                };
                let val = match known_in(hole) {
                    Known::AtLeastZero if phrase.takes_amounts() => self.code.at_least_zero(val),
                    Known::Signed => val.knowing(Known::Signed),
                    _ => val,
                };
                self.bind(hole.local(), val);
                self.locals[&hole.local()]
            })
            .collect()
    }

    /// A value or a condition that the rules define. It gives zero for what does not fit a hole.
    pub fn pure_call(&mut self, call: &'a Call) -> Val {
        let phrase = self.model.phrase(call.phrase);
        let ty = phrase.result();
        let arguments = self.bind_arguments(call);
        match &phrase.body {
            Body::Builtin(builtin) => return self.builtin_value(*builtin, &arguments),
            Body::State(state) if arguments.len() > 1 => {
                let subject = self.converted(arguments[0], register_type(phrase.holes[0].ty));
                return self.modified_for(*state, Some(subject), &arguments[1..]);
            }
            Body::State(state) => return self.read(*state, Some(arguments[0]), Reading::Current),
            Body::Formula(formula) if phrase.holes.iter().all(|hole| hole.filter.is_none()) => {
                return self.value_as(formula, ty);
            }
            _ => {}
        }
        let result = self.code.blank(register_type(ty));
        self.skippable(|emitter, end| {
            emitter.check_holes(phrase, end);
            match &phrase.body {
                Body::Formula(formula) => {
                    let val = emitter.value_as(formula, ty);
                    emitter.code.assign(result, val);
                }
                Body::Steps(steps) => {
                    emitter.exits.push(Exit {
                        result: Some((result, ty)),
                        ..Exit::to(end)
                    });
                    emitter.block(steps);
                    emitter.exits.pop();
                }
                _ => {}
            }
        });
        self.code.held_in(result)
    }
}
