//! Conditions, as jumps.

use evc_bytecode::{Comparison, Type};
use evc_model::*;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::filter::Usually;
use super::selection::Walk;

impl<'a> Emitter<'a, '_> {
    /// Jumps if the condition comes out as `when` says.
    pub fn branch(&mut self, condition: &'a Expr, when: bool, target: Label) {
        if self.has_work_left() {
            self.reporting_to(None, |emitter| {
                emitter.scoped(|emitter| emitter.branch_unscoped(condition, when, target));
            });
        }
    }

    /// Jumps unless there is no condition, or it holds.
    pub fn require(&mut self, condition: Option<&'a Expr>, failed: Label) {
        if let Some(condition) = condition {
            self.branch(condition, false, failed);
        }
    }

    fn branch_unscoped(&mut self, condition: &'a Expr, when: bool, target: Label) {
        match &condition.kind {
            ExprKind::Not(inner) => self.branch(inner, !when, target),
            ExprKind::And(one, other) | ExprKind::Or(one, other) => {
                // The outcome of one side that settles the whole.
                let decisive = matches!(condition.kind, ExprKind::Or(..));
                self.skippable(|emitter, end| {
                    emitter.branch(one, decisive, if when == decisive { target } else { end });
                    emitter.branch(other, when, target);
                });
            }
            ExprKind::Compare(how, left, right) => self.comparison(*how, left, right, when, target),
            ExprKind::Is(subject, selection) => {
                let card = self.value(subject);
                self.branch_on_all(when, target, |emitter, failed| {
                    emitter.require_fit(card, subject.kinds, selection, Usually::Anywhere, failed);
                });
            }
            ExprKind::HasTrigger(card, alias) => {
                let card = self.value(card);
                self.branch_on_all(when, target, |emitter, failed| {
                    emitter.require_trigger(card, *alias, failed)
                });
            }
            ExprKind::Succeeded(shortfall, _) => {
                let is_short = self.locals.get(shortfall).copied();
                (self.code).branch_on(!when, is_short.unwrap_or(Val::number(0)), target);
            }
            ExprKind::Call(call) => self.condition_call(call, when, target),
            _ => {
                let flag = self.value(condition);
                self.code.branch_on(when, flag, target);
            }
        }
    }

    fn condition_call(&mut self, call: &'a Call, when: bool, target: Label) {
        let phrase = self.model.phrase(call.phrase);
        let Body::Formula(formula) = &phrase.body else {
            let flag = self.pure_call(call);
            return self.code.branch_on(when, flag, target);
        };
        self.bind_arguments(call);
        self.skippable(|emitter, end| {
            emitter.check_holes(phrase, if when { end } else { target });
            emitter.branch(formula, when, target);
        });
    }

    fn comparison(
        &mut self,
        how: Comparison,
        left: &'a Expr,
        right: &'a Expr,
        when: bool,
        target: Label,
    ) {
        if let (ExprKind::Count(list), ExprKind::Constant(0)) = (&left.kind, &right.kind)
            && matches!(how, Comparison::Equal | Comparison::Greater)
            && matches!(list.kind, ExprKind::Select(_))
        {
            // The first card that fits settles it.
            let jumps_if_any = when == (how == Comparison::Greater);
            return self.branch_on_all(!jumps_if_any, target, |emitter, found| {
                emitter.each(list, Walk::Looking, &mut |emitter, _, _| {
                    emitter.code.jump(found)
                });
            });
        }
        let left = self.value(left);
        if let (Type::Player, Comparison::Equal) = (left.ty, how) {
            return self.branch_if_player(left, right, when, target);
        }
        let right = self.value(right);
        self.compare(left, how, right, when, target);
    }

    /// A card is compared with a design by its own design.
    pub fn compare(&mut self, left: Val, how: Comparison, right: Val, when: bool, target: Label) {
        let ty = if right.ty == Type::Design {
            right.ty
        } else {
            left.ty
        };
        let (left, right) = (self.converted(left, ty), self.converted(right, ty));
        self.code.branch_when(when, left, how, right, target);
    }
}
