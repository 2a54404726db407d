//! Whether a step was done in full, which `if you do` asks.
//!
//! A step that is asked about gets a flag, and whatever goes amiss in it raises that flag. Where
//! nobody asks there is no flag, and no code.

use evc_bytecode::{Comparison, Operator, Register, Type};
use evc_model::*;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::selection::{Visit, Walk};

impl<'a, 'g> Emitter<'a, 'g> {
    pub fn fall_short(&mut self) {
        self.raise(self.shortfall);
    }

    pub fn reporting_to<T>(
        &mut self,
        flag: Option<Register>,
        emit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.shortfall, flag);
        let found = with_room(|| emit(self));
        self.shortfall = outer;
        found
    }

    /// `test` jumps to its label if all is well. It is emitted only if somebody asks.
    pub fn fall_short_unless(&mut self, test: impl FnOnce(&mut Self, Label)) {
        if self.shortfall.is_some() {
            self.skippable(|emitter, is_full| {
                test(emitter, is_full);
                emitter.fall_short();
            });
        }
    }

    /// As [`Self::skippable`], and to skip is to fall short.
    pub fn attempt(&mut self, emit: impl FnOnce(&mut Self, Label)) {
        self.skippable(|emitter, done| {
            if emitter.shortfall.is_none() {
                return emit(emitter, done);
            }
            emitter.branch_on_all(true, done, emit);
            emitter.fall_short();
        });
    }

    pub fn fall_short_if(&mut self, flag: Val) {
        if let Some(own) = self.shortfall {
            self.code.update(own, Operator::Most, flag);
        }
    }

    /// Emits a step with the flag that it reports to.
    pub fn accounting_for(&mut self, step: &'a Stmt, emit: impl FnOnce(&mut Self)) {
        let usage = self.generator.usage;
        let deciding =
            (self.exits.last()).filter(|_| self.shortfall.is_none() && self.is_deciding(step));
        let outer = deciding.map_or(self.shortfall, |exit| exit.shortfall);
        let is_asked = self.is_asked_about(step);
        // "Choose 2 cards; discard them" is not done in full if there was only one.
        let is_counted = usage.asks_about_steps
            && matches!(&step.kind, StmtKind::Let(_, value) if counted(value).is_some());
        if !is_asked && !is_counted {
            return self.reporting_to(outer, emit);
        }
        let own = self.code.blank(Type::Number);
        self.reporting_to(Some(own), emit);
        let flag = self.code.held_in(own).shared();
        self.locals.insert(step.shortfall(), flag);
        if is_counted {
            self.short_lists.insert(step.result(), flag);
        }
        if !is_asked {
            self.reporting_to(outer, |emitter| emitter.fall_short_if(flag));
        }
    }

    pub fn is_asked_about(&self, step: &Stmt) -> bool {
        (self.generator.usage.read_locals).contains(&step.shortfall())
    }

    /// Whether the verb that is being written falls short if this step does.
    pub fn is_deciding(&self, step: &Stmt) -> bool {
        let asked = self.exits.last().filter(|exit| exit.shortfall.is_some());
        let verb = asked.and_then(|exit| exit.verb);
        verb.is_some_and(|verb| self.model.decides(self.model.phrase(verb), step))
    }

    /// A value that the step needs, and falls short without.
    pub fn wanted(&mut self, expr: &'a Expr) -> Val {
        if self.shortfall.is_none() || expr.constant().is_some() {
            return self.value(expr);
        }
        if let Some(selection) = counted(expr) {
            return self.select(selection, true);
        }
        let val = match &expr.kind {
            ExprKind::Joined(parts) => return self.joined(parts, expr.ty, Self::wanted),
            ExprKind::ChosenNumber { .. } | ExprKind::PickedMember { .. } => {
                return self.chosen(expr, true);
            }
            _ => self.value(expr),
        };
        if let ExprKind::Local(list) = &expr.kind
            && let Some(&was_short) = self.short_lists.get(list)
        {
            self.fall_short_if(was_short);
        } else if expr.can_be_missing() {
            self.fall_short_without(val);
        }
        val
    }

    /// Falls short if the value is nothing, or an empty list.
    pub fn fall_short_without(&mut self, val: Val) {
        self.fall_short_unless(|emitter, is_full| {
            let size = emitter.size(val);
            emitter.code.branch_on(true, size, is_full);
        });
    }

    fn size(&mut self, val: Val) -> Val {
        match val.ty.item() {
            Some(_) => {
                let list = self.code.load(val);
                self.length(list)
            }
            None => val,
        }
    }

    /// Acts on each item, and falls short if there is none or one has moved by its turn.
    pub fn each_wanted(&mut self, val: Val, visit: Visit<'_, 'a, 'g>) {
        if self.shortfall.is_none() || val.ty.item().is_none() {
            return self.each_of(val, Walk::Acting, visit);
        }
        if val.ty == Type::Zone {
            self.fall_short_without(val);
        }
        let left = self.size(val);
        let left = self.code.own(left);
        self.each_of(val, Walk::Acting, &mut |emitter, item, next| {
            (emitter.code).update(left, Operator::Subtract, Val::number(1));
            visit(emitter, item, next);
        });
        self.fall_short_unless(|emitter, is_full| {
            let left = emitter.code.held_in(left);
            (emitter.code).branch(left, Comparison::AtMost, Val::number(0), is_full);
        });
    }
}

/// The noun phrase, if it asks for a certain number of cards.
fn counted(expr: &Expr) -> Option<&Selection> {
    match &expr.kind {
        ExprKind::Select(selection)
            if matches!(selection.take, Take::Count(_) | Take::Between(..)) =>
        {
            Some(selection)
        }
        _ => None,
    }
}
