//! Statements.

use evc_bytecode::{Comparison, Operator, Register, SourceLine, Type};
use evc_model::*;

use super::builder::{Known, Val};
use super::emitter::{Emitter, Exit};
use super::register_type;
use super::selection::Walk;

impl<'a> Emitter<'a, '_> {
    pub fn block(&mut self, steps: &'a [Stmt]) {
        let outer = (self.site, self.rest, self.prompt, self.code.line);
        self.scoped(|emitter| {
            for (index, step) in steps.iter().enumerate() {
                emitter.rest = &steps[index + 1..];
                emitter.statement(step);
            }
        });
        (self.site, self.rest, self.prompt, self.code.line) = outer;
    }

    /// What it names stays in its registers.
    pub fn statement(&mut self, step: &'a Stmt) {
        if !self.has_work_left() || self.is_unheard(step) {
            return;
        }
        self.site = step.site;
        if (self.ability_site).is_none_or(|ability| ability.contains(step.site)) {
            let SourceLine(file, line, _) = self.generator.line(step.site);
            self.code.line = SourceLine(file, line, self.code.line.2);
        }
        let passed = self.passed_prompt;
        self.prompt = passed.or(step.prompt.as_ref().map(|prompt| prompt.text.as_str()));
        if self.prompt.is_some() {
            self.passed_prompt = self.prompt.filter(|_| !step.has_own_decision());
        }
        let (was_secret, guards) = (self.is_secret, self.foresight.guards.len());
        self.is_secret |= step.is_secret || self.generator.usage.secrets.steps.contains(&step.site);
        self.foresight.enter(step);
        self.enclosing.push(step);
        self.accounting_for(step, |emitter| emitter.named_step(step));
        self.enclosing.pop();
        self.foresight.leave(step, guards);
        self.is_secret = was_secret;
        self.passed_prompt = passed;
        self.go_on_within_event(step);
    }

    fn named_step(&mut self, step: &'a Stmt) {
        if let StmtKind::Let(local, value) = &step.kind {
            let val = self.wanted(value);
            // A name keeps its value, whatever happens to the one it was copied from.
            let val = match val.as_constant() {
                None if !val.ty.is_list() => self.code.owned(val),
                _ => val,
            };
            return self.bind(*local, val);
        }
        let is_needed = self.generator.usage.read_locals.contains(&step.result());
        let result = is_needed.then(|| self.code.blank(register_type(step.result_type())));
        self.scoped(|emitter| emitter.step(step, result));
        if let Some(result) = result {
            self.locals
                .insert(step.result(), self.code.held_in(result).shared());
        }
    }

    fn step(&mut self, step: &'a Stmt, result: Option<Register>) {
        match &step.kind {
            StmtKind::Do(call, _) => self.do_verb(call, result),
            StmtKind::Change { holder, edits } => self.change(holder.as_ref(), edits, result),
            StmtKind::LastingChange(change) => self.lasting_change(change, result),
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
                    emitter.branch_steps(then);
                    emitter.code.jump(end);
                });
                emitter.branch_steps(otherwise);
                let is_all_there_is = emitter.is_asked_about(step) || emitter.is_deciding(step);
                let is_a_fallback = condition.asks_for_failure() == Some(true);
                if otherwise.is_empty() && is_all_there_is && !is_a_fallback {
                    emitter.fall_short();
                }
            }),
            StmtKind::ForEach { item, list, body } => {
                let list = self.wanted(list);
                self.each_wanted(list, &mut |emitter, val, _| {
                    emitter.bind(*item, val);
                    emitter.block(body);
                });
            }
            StmtKind::ForEachValue { item, values, body } => {
                self.each_of_values(values, &mut |emitter, val, _| {
                    emitter.bind(*item, val);
                    emitter.block(body);
                });
            }
            StmtKind::SecretTurn {
                players,
                player,
                body,
            } => self.secret_turn(players, *player, body),
            StmtKind::Tell(told) => self.tell(told),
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
            StmtKind::FallShort => self.give_up(),
            StmtKind::Group(steps) if steps.is_empty() => self.fall_short(),
            StmtKind::Group(steps) => self.block(steps),
            StmtKind::Announce(call) => self.announce_call(call, result),
            StmtKind::Cancel => self.raise(self.cancels),
            StmtKind::RunSteps(local) => self.run_steps(*local),
            StmtKind::Choose {
                chooser,
                options,
                several,
            } => match several {
                Some(take) => self.choose_modes(chooser, options, take),
                None => self.choose_mode(chooser, options),
            },
            StmtKind::Secretly {
                players,
                player,
                choice,
                chosen,
                body,
            } => self.secretly(players, *player, choice, *chosen, body),
            StmtKind::Linger { ability, until } => self.linger(ability, until, None),
            StmtKind::Grant(grant) => self.grant(grant, result),
            StmtKind::RunPhase(player, phase) => self.run_phase(player, *phase),
        }
    }

    /// The verb that is being written is not done in full.
    fn give_up(&mut self) {
        self.raise(self.exits.last().and_then(|exit| exit.shortfall));
    }

    /// A branch that only stops has done nothing in place of the rest.
    fn branch_steps(&mut self, steps: &'a [Stmt]) {
        if matches!(steps, [only] if matches!(only.kind, StmtKind::Return(None))) {
            self.give_up();
        }
        self.block(steps);
    }

    fn assign(&mut self, local: LocalId, operator: Option<Operator>, value: &'a Expr) {
        let Some(&variable) = self.locals.get(&local) else {
            return;
        };
        let register = self.code.load(variable);
        let val = self.value(value);
        let val = self.converted(val, variable.ty);
        let new = match operator {
            Some(operator) => {
                let old = self.code.held_in(register).knowing(variable.known);
                self.code.compute(operator, old, val)
            }
            None => val,
        };
        // The amount of an event stays one.
        let new = match variable.known {
            Known::AtLeastZero if variable.ty == Type::Number => self.code.at_least_zero(new),
            _ => new,
        };
        self.code.assign(register, new);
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
            let outer = emitter.exits.pop();
            emitter.exits.extend(outer.map(|exit| Exit {
                is_repeating: true,
                ..exit
            }));
            emitter.block(body);
            emitter.exits.pop();
            emitter.exits.extend(outer);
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
            (None, _) if exit.is_repeating => self.give_up(),
            (None, _) => {}
        }
        self.code.jump(exit.finished);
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
}
