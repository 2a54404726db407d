//! Statements.

use evc_runtime::bytecode::{Comparison, Instruction, Operator, Register, Type};

use super::builder::Val;
use super::emitter::Emitter;
use super::register_type;
use super::selection::Walk;
use super::tables::HookKey;
use crate::model::*;

impl<'a> Emitter<'a, '_> {
    pub fn block(&mut self, steps: &'a [Stmt]) {
        let outer = (self.site, self.prompt, self.code.line);
        self.scoped(|emitter| steps.iter().for_each(|step| emitter.statement(step)));
        (self.site, self.prompt, self.code.line) = outer;
    }

    fn statement(&mut self, step: &'a Stmt) {
        if !self.has_work_left() || self.is_unheard(step) {
            return;
        }
        (self.site, self.code.line) = (step.site, self.generator.line(step.site));
        self.prompt = step.prompt.as_deref();
        if let StmtKind::Let(local, value) = &step.kind {
            let val = self.value(value);
            // A name keeps its value, whatever happens to the one it was copied from.
            let val = match val.as_constant() {
                None if !val.ty.is_list() => {
                    let register = self.code.own(val);
                    self.code.held_in(register)
                }
                _ => val,
            };
            return self.bind(*local, val);
        }
        let result_type = match &step.kind {
            StmtKind::Do(_, ty) => *ty,
            StmtKind::Change { holder, .. } => change_result(holder.as_ref()),
            StmtKind::ForEach { list, .. } => change_result(Some(list)),
            _ => Ty::Flag,
        };
        let is_needed = self.generator.usage.read_locals.contains(&step.result());
        let result = is_needed.then(|| self.code.blank(register_type(result_type)));
        self.scoped(|emitter| emitter.step(step, result));
        if let Some(result) = result {
            self.locals
                .insert(step.result(), self.code.held_in(result).shared());
        }
    }

    /// Whether a step only announces events that are for listeners alone, and have none.
    pub fn is_unheard(&self, step: &Stmt) -> bool {
        match &step.kind {
            StmtKind::Announce(call) => {
                let usage = self.generator.usage;
                let body = &self.model.phrase(call.phrase).body;
                matches!(body, Body::Event(event) if event.is_for_listeners)
                    && !usage.heard.contains(&call.phrase)
                    && !usage.read_locals.contains(&step.result())
            }
            StmtKind::If {
                then, otherwise, ..
            } => {
                let mut steps = then.iter().chain(otherwise).peekable();
                steps.peek().is_some() && steps.all(|step| self.is_unheard(step))
            }
            _ => false,
        }
    }

    fn step(&mut self, step: &'a Stmt, result: Option<Register>) {
        match &step.kind {
            StmtKind::Do(call, _) => self.do_verb(call, result),
            StmtKind::Change { holder, edits } => self.change(holder.as_ref(), edits, result),
            StmtKind::Assign {
                local,
                operator,
                value,
            } => self.assign(*local, *operator, value),
            StmtKind::Let(..) => {}
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => self.skippable(|emitter, end| {
                emitter.skippable(|emitter, failed| {
                    emitter.branch(condition, false, failed);
                    emitter.block(then);
                    emitter.code.jump(end);
                });
                emitter.block(otherwise);
            }),
            StmtKind::ForEach { item, list, body } => {
                self.each(list, Walk::Acting, &mut |emitter, val, _| {
                    emitter.bind(*item, val);
                    let reached = if val.ty == Type::Card {
                        val
                    } else {
                        Val::number(1)
                    };
                    if let Some(result) = result {
                        emitter.collect(result, reached, Ty::Flag);
                    }
                    emitter.block(body);
                });
            }
            StmtKind::Repeat(count, body) => self.repeat(count, body),
            StmtKind::While(condition, body) => self.skippable(|emitter, end| {
                let again = emitter.code.here();
                emitter.branch(condition, false, end);
                emitter.block(body);
                emitter.code.jump(again);
            }),
            StmtKind::Require(condition) => {
                if let Some(&exit) = self.exits.last() {
                    self.branch(condition, false, exit.failed);
                }
            }
            StmtKind::Return(value) => self.leave(value.as_ref()),
            StmtKind::Announce(call) => self.announce_call(call, result),
            StmtKind::Cancel => {
                self.raise(self.cancels);
            }
            StmtKind::RunSteps(local) => {
                if let Some(&(steps, exits)) = self.steps.get(local) {
                    let inner_exits = self.exits.split_off(exits);
                    self.block(steps);
                    self.exits.extend(inner_exits);
                }
            }
            StmtKind::Choose { chooser, options } => self.choose_mode(chooser, options, result),
            StmtKind::Secretly {
                players,
                player,
                choice,
                chosen,
                body,
            } => self.secretly(players, *player, choice, *chosen, body),
            StmtKind::Linger { ability, until } => self.linger(ability, until.as_ref()),
            StmtKind::RunPhase(player, phase) => self.run_phase(player, *phase),
        }
    }

    fn assign(&mut self, local: LocalId, operator: Option<Operator>, value: &'a Expr) {
        let Some(&variable) = self.locals.get(&local) else {
            return;
        };
        let register = self.code.load(variable);
        let val = self.value(value);
        let val = self.converted(val, variable.ty);
        match operator {
            Some(operator) => self.code.update(register, operator, val),
            None => self.code.assign(register, val),
        }
    }

    fn repeat(&mut self, count: &'a Expr, body: &'a [Stmt]) {
        let count = self.value(count);
        let left = self.code.own(count);
        self.skippable(|emitter, end| {
            let again = emitter.code.here();
            (emitter.code).branch(
                emitter.code.held_in(left),
                Comparison::AtMost,
                Val::number(0),
                end,
            );
            emitter.block(body);
            emitter
                .code
                .update(left, Operator::Subtract, Val::number(1));
            emitter.code.jump(again);
        });
    }

    fn leave(&mut self, value: Option<&'a Expr>) {
        let Some(&exit) = self.exits.last() else {
            return;
        };
        match (value, exit.result) {
            (Some(value), Some((register, ty))) => {
                let val = self.value_as(value, ty);
                self.code.assign(register, val);
            }
            // It may choose, or leave something to chance.
            (Some(value), None) => drop(self.value(value)),
            (None, _) => {}
        }
        self.code.jump(exit.finished);
    }

    fn change(&mut self, holder: Option<&'a Expr>, edits: &'a [Edit], result: Option<Register>) {
        let holders = holder.map(|holder| self.value(holder));
        let amounts: Vec<Val> = (edits.iter())
            .map(|edit| {
                self.value_as(&edit.value, self.model.attribute(edit.attribute).ty)
                    .shared()
            })
            .collect();
        let kinds = holder.map_or(ANY_KIND, |holder| holder.kinds);
        let change_one = |emitter: &mut Self, holder: Option<Val>| {
            let reached = result.map(|_| emitter.code.blank(Type::Number));
            for (edit, &amount) in edits.iter().zip(&amounts) {
                emitter.skippable(|emitter, failed| {
                    emitter.edit(edit, holder, kinds, amount, failed);
                    emitter.raise(reached);
                });
            }
            if let (Some(result), Some(reached)) = (result, reached) {
                let reached = emitter.code.held_in(reached);
                emitter.skippable(|emitter, end| {
                    emitter.code.branch_on(false, reached, end);
                    let card = holder.filter(|holder| holder.ty == Type::Card);
                    emitter.collect(result, card.unwrap_or(reached), Ty::Flag);
                });
            }
        };
        match holders {
            // Changing nobody does nothing, so a player needs no check.
            Some(player) if player.ty == Type::Player => change_one(self, Some(player.shared())),
            Some(holders) => self.each_of(holders, Walk::Acting, &mut |emitter, holder, _| {
                change_one(emitter, Some(holder));
            }),
            None => change_one(self, None),
        }
    }

    /// Adds what one of several calls gave to what the whole step gives.
    pub fn collect(&mut self, result: Register, val: Val, ty: Ty) {
        match self.code.held_in(result).ty {
            list if list.is_list() => {
                self.each_of(val, Walk::Looking, &mut |emitter, item, _| {
                    emitter.push(result, item)
                });
            }
            Type::Number if ty == Ty::Number => self.code.update(result, Operator::Add, val),
            Type::Number => self.code.update(result, Operator::Most, val),
            _ => self.code.assign(result, val),
        }
    }

    fn announce_call(&mut self, call: &'a Call, result: Option<Register>) {
        let holes = &self.model.phrase(call.phrase).holes;
        self.announce(call.phrase, result, |emitter| {
            let parts = call.arguments.iter().zip(holes).map(|(argument, hole)| {
                let part = emitter.payload_part(argument.as_ref(), hole);
                // The default of a later hole may name this one.
                let val = emitter.code.held_in(part).shared();
                emitter.locals.insert(hole.local(), val);
                part
            });
            parts.collect()
        });
    }

    /// A changeable part that is given as a name keeps what the handlers make of it.
    fn payload_part(&mut self, argument: Option<&'a Expr>, hole: &'a Hole) -> Register {
        let Some(value) = argument.or(hole.default.as_ref()) else {
            return self.code.blank(register_type(hole.ty));
        };
        let val = self.value_as(value, hole.ty);
        let is_name = argument.is_some_and(|given| matches!(given.kind, ExprKind::Local(_)));
        match hole.is_changeable && !is_name {
            true => self.code.own(val),
            false => self.code.load(val),
        }
    }

    /// The payload is built only if somebody listens. The result is whether it was not cancelled.
    pub fn announce(
        &mut self,
        event: PhraseId,
        result: Option<Register>,
        payload: impl FnOnce(&mut Self) -> Vec<Register>,
    ) {
        let hook = self.generator.hook(HookKey::Event(event));
        self.raise(result);
        self.skippable(|emitter, quiet| {
            emitter.code.branch_if_quiet(hook, quiet);
            let payload = payload(emitter);
            let cancelled = (emitter.model.phrase(event).can_be_cancelled())
                .then(|| emitter.code.register(Type::Number));
            emitter.code.emit(Instruction::Announce {
                hook,
                payload,
                cancelled,
            });
            if let (Some(result), Some(cancelled)) = (result, cancelled) {
                let cancelled = emitter.code.held_in(cancelled);
                emitter.code.update(result, Operator::Subtract, cancelled);
            }
        });
    }
}
