//! Steps that change attributes, for good or for a while.

use evc_bytecode::{AttributeId, Comparison, Operator, Register, Type};
use evc_model::walk::Node;
use evc_model::*;

use super::builder::{Known, Label, Val};
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::standing::Upset;

/// Is given a holder, the amount of each edit, and the flag for having reached that holder.
type Apply<'v, 'a, 'g> = &'v dyn Fn(&mut Emitter<'a, 'g>, Option<Val>, &[Val], Option<Register>);

impl<'a, 'g> Emitter<'a, 'g> {
    pub fn change(&mut self, whose: Option<&'a Expr>, edits: &'a [Edit], result: Option<Register>) {
        self.each_holder(
            whose,
            edits,
            result,
            &|emitter, holder, amounts, reached| {
                for (edit, &amount) in edits.iter().zip(amounts) {
                    emitter.attempt(|emitter, failed| {
                        emitter.require_changeable(edit, whose, holder, failed);
                        let amount = match edit.limit {
                            Some(_) => {
                                let now = emitter.read(edit.attribute, holder, Reading::Current);
                                emitter.limited(edit, now, amount).shared()
                            }
                            None => amount,
                        };
                        emitter.skippable(|emitter, done| {
                            emitter.change_after_others(edit, holder, amount, done);
                            emitter.edit(edit, whose, holder, amount);
                        });
                        emitter.raise(reached);
                    });
                }
            },
        );
    }

    pub fn lasting_change(&mut self, change: &'a LastingChange, result: Option<Register>) {
        let (whose, edits) = (Some(&change.holder), &change.edits);
        self.each_holder(
            whose,
            edits,
            result,
            &|emitter, holder, amounts, reached| {
                let reached = reached.unwrap_or_else(|| emitter.code.blank(Type::Number));
                for (index, (edit, &amount)) in edits.iter().zip(amounts).enumerate() {
                    (emitter.locals).insert(LocalId::payload(change.effect.site, index), amount);
                    emitter.attempt(|emitter, failed| {
                        emitter.require_changeable(edit, whose, holder, failed);
                        emitter.raise(Some(reached));
                        emitter.fall_short_at_bound(edit, whose, holder, amount);
                        if let Some(card) = holder
                            .filter(|_| emitter.model.attribute(edit.attribute).is_by_arrival())
                        {
                            emitter.set_hidden(
                                Hidden::Layered(edit.attribute),
                                card,
                                Val::number(1),
                            );
                        }
                    });
                }
                emitter.skippable(|emitter, end| {
                    (emitter.code).branch_on(false, emitter.code.held_in(reached), end);
                    let hosting = super::host::Hosting::Change(LocalId::doer(change.holder.site));
                    emitter.linger(
                        &change.effect,
                        &change.until,
                        holder.map(|holder| (hosting, holder)),
                    );
                });
            },
        );
    }

    fn each_holder(
        &mut self,
        whose: Option<&'a Expr>,
        edits: &'a [Edit],
        result: Option<Register>,
        apply: Apply<'_, 'a, 'g>,
    ) {
        let holders = whose.map(|whose| self.wanted(whose));
        let their = whose.map(|whose| LocalId::doer(whose.site));
        let is_their = &mut |node: Node<'_>| matches!((node, their), (Node::Expr(expr), Some(their)) if expr.is_local(their));
        let is_personal = (edits.iter()).any(|edit| Node::Expr(&edit.value).any(is_their));
        let amounts = |emitter: &mut Self| -> Vec<Val> {
            (edits.iter().map(|edit| emitter.amount(edit).shared())).collect()
        };
        let common = (!is_personal).then(|| amounts(self));
        let change_one = |emitter: &mut Self, holder: Option<Val>| {
            emitter.locals.extend(their.zip(holder));
            let amounts = common.clone().unwrap_or_else(|| amounts(emitter));
            let reached = result.map(|_| emitter.code.blank(Type::Number));
            apply(emitter, holder, &amounts, reached);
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
            Some(holders) => self.each_wanted(holders, &mut |emitter, holder, _| {
                change_one(emitter, Some(holder));
            }),
            None => change_one(self, None),
        }
    }

    /// The value of an edit, on the side of zero that it is written to be on.
    pub fn amount(&mut self, edit: &'a Edit) -> Val {
        let val = self.wanted(&edit.value);
        let val = self.val_as(val, self.model.attribute(edit.attribute).ty);
        match edit.sign {
            _ if val.known == Known::Signed || edit.value.constant().is_some() => val,
            Sign::Plus => self.code.at_least_zero(val),
            Sign::Minus => self.code.compute(Operator::Least, val, Val::number(0)),
            Sign::Either => val,
        }
    }

    /// The part of an amount that takes this value no further than the edit's floor or ceiling.
    pub fn limited(&mut self, edit: &Edit, now: Val, amount: Val) -> Val {
        let Some((side, limit)) = edit.limit else {
            return amount;
        };
        let other_side = if side == Operator::Most {
            Operator::Least
        } else {
            Operator::Most
        };
        let sign = Val::number(if edit.operator == Some(Operator::Subtract) {
            -1
        } else {
            1
        });
        let room = self
            .code
            .compute(Operator::Subtract, Val::number(limit), now);
        let room = self.code.compute(other_side, room, Val::number(0));
        let change = self.code.compute(Operator::Multiply, amount.shared(), sign);
        let change = self.code.compute(side, change, room);
        self.code.compute(Operator::Multiply, change, sign)
    }

    /// Keeps track of what steps give, for a keyword that the rules can switch off.
    pub fn note_granted(
        &mut self,
        id: AttributeId,
        holder: Option<Val>,
        operator: Option<Operator>,
        amount: Val,
    ) {
        let is_guarded =
            self.model.ability_guard.is_some() && self.model.attribute(id).is_keyword();
        let Some(card) =
            holder.filter(|_| is_guarded && self.generator.usage.grantable.contains(&id))
        else {
            return;
        };
        let mut granted = amount.shared();
        if let Some(operator) = operator {
            let old = self.get_hidden(Hidden::Granted(id), card);
            let new = self.code.compute(operator, old, granted);
            granted = self.code.at_least_zero(new);
        }
        self.set_hidden(Hidden::Granted(id), card, granted);
    }

    fn require_changeable(
        &mut self,
        edit: &Edit,
        whose: Option<&Expr>,
        holder: Option<Val>,
        failed: Label,
    ) {
        let attribute = self.model.attribute(edit.attribute);
        if let (Some(holder), Some(whose)) = (holder, whose) {
            self.require_kind(holder, whose.kinds, attribute.kinds, failed);
        }
        self.require_formula(&attribute.guard, holder, failed);
    }

    fn edit(&mut self, edit: &'a Edit, whose: Option<&Expr>, holder: Option<Val>, amount: Val) {
        let (id, attribute) = (edit.attribute, self.model.attribute(edit.attribute));
        let is_compared = attribute.when_changed.is_some() || self.shortfall.is_some();
        let old = (is_compared || edit.operator.is_some()).then(|| self.stored(id, holder));
        let old = old.map(|old| if is_compared { old.shared() } else { old });
        if let Some(old) = old {
            let is_overriding = edit.operator.is_none()
                && self.generator.usage.things.is_overridden(self.model, id);
            let had = match self.shortfall {
                Some(_) if is_overriding => self.read(id, holder, Reading::Current),
                Some(_) if attribute.is_keyword() => self.unmodified(id, holder),
                _ => old,
            };
            self.fall_short_if_idle(edit, had, amount);
        }
        self.note_granted(id, holder, edit.operator, amount);
        if edit.operator.is_none() {
            self.override_changes(id, holder);
        }
        let new = self.changed_value(edit, whose, holder, old, amount);
        let when_set = attribute.when_set.filter(|_| edit.operator.is_none());
        self.skippable(|emitter, unchanged| {
            if let (Some(_), Some(old)) = (attribute.when_changed, old) {
                emitter.code.branch(old, Comparison::Equal, new, unchanged);
            }
            emitter.store(edit, holder, new);
            if let Some(verb) = attribute.when_changed {
                let given = holder.into_iter().map(Some).collect();
                emitter.aside(|emitter| emitter.invoke(verb, given, None, None));
            }
            if when_set.is_none() {
                emitter.check_at_once(Upset::Edit(id, holder));
            }
        });
        if let Some(verb) = when_set {
            let given = holder.into_iter().map(Some).collect();
            self.aside(|emitter| emitter.invoke(verb, given, None, None));
            self.check_at_once(Upset::Edit(id, holder));
        }
    }

    /// What is to be stored, within the attribute's bounds.
    fn changed_value(
        &mut self,
        edit: &'a Edit,
        whose: Option<&Expr>,
        holder: Option<Val>,
        old: Option<Val>,
        amount: Val,
    ) -> Val {
        let (id, attribute) = (edit.attribute, self.model.attribute(edit.attribute));
        let is_sum = matches!(edit.operator, Some(Operator::Add | Operator::Subtract));
        // A bonus is used up like the rest, or its holder could never be brought to the bound.
        let modified = (is_sum && self.generator.usage.vital.contains(&id))
            .then(|| self.modified(id, holder).shared());
        let current = modified.map(|val| self.bounded(attribute, holder, val).shared());
        let meant = match (edit.operator, current.or(old)) {
            (Some(operator), Some(before)) => self.code.compute(operator, before, amount),
            _ => amount,
        };
        let must_fit = self.shortfall.is_some() && self.must_change_in_full(whose);
        let new = self.bounded(
            attribute,
            holder,
            if must_fit { meant.shared() } else { meant },
        );
        if must_fit {
            self.fall_short_unless(|emitter, is_full| {
                emitter.code.branch(new, Comparison::Equal, meant, is_full);
            });
        }
        let (Some(modified), Some(current), Some(old)) = (modified, current, old) else {
            return new;
        };
        let change = self.code.compute(Operator::Subtract, new, current);
        let Some(low) = &attribute.low else {
            return self.code.compute(Operator::Add, change, old);
        };
        // A bonus that was used up and has ended leaves no debt.
        let (low, old) = (self.formula(low, holder, Self::value), old.shared());
        let lack = self.code.compute(Operator::Subtract, current, modified);
        let made_good = self.code.compute(Operator::Add, lack, old);
        let made_good = self.code.compute(Operator::Least, made_good, low);
        let old = self.code.compute(Operator::Most, made_good, old);
        self.code.compute(Operator::Add, change, old)
    }

    fn fall_short_at_bound(
        &mut self,
        edit: &Edit,
        whose: Option<&Expr>,
        holder: Option<Val>,
        amount: Val,
    ) {
        if let (Some(operator), true) = (edit.operator, self.must_change_in_full(whose)) {
            self.fall_short_unless(|emitter, is_full| {
                let now = emitter.read(edit.attribute, holder, Reading::Current);
                let meant = emitter.code.compute(operator, now, amount).shared();
                let new = emitter.bounded(emitter.model.attribute(edit.attribute), holder, meant);
                emitter.code.branch(new, Comparison::Equal, meant, is_full);
            });
        }
    }

    /// To pay 3 with 1 is not done in full, but to deal 3 damage to what has 1 health left is.
    fn must_change_in_full(&self, whose: Option<&Expr>) -> bool {
        let (Some(&verb), Some(whose)) = (self.inlined.last(), whose) else {
            return true;
        };
        let verb = self.model.phrase(verb);
        matches!(whose.kind, ExprKind::You | ExprKind::This)
            || (verb.has_doer() && whose.is_local(verb.holes[0].local()))
    }

    /// Nothing can lose what it does not have, or be made what it already is.
    fn fall_short_if_idle(&mut self, edit: &Edit, old: Val, amount: Val) {
        let attribute = self.model.attribute(edit.attribute);
        let is_whole_loss = attribute.is_keyword() && amount.as_constant() == Some(0);
        match edit.operator {
            Some(Operator::Without) => self.fall_short_unless(|emitter, is_full| {
                let lacking = emitter.code.compute(Operator::Without, amount, old);
                emitter.code.branch_on(false, lacking, is_full);
            }),
            None if attribute.ty == Ty::Flag || is_whole_loss => {
                self.fall_short_unless(|emitter, is_full| {
                    (emitter.code).branch(old, Comparison::Unequal, amount, is_full);
                });
            }
            _ => {}
        }
    }

    fn store(&mut self, edit: &Edit, holder: Option<Val>, new: Val) {
        let id = edit.attribute;
        self.set(id, holder, new);
        if self.is_stamped(id) {
            let stamp = self.stamp(new, &|expr| {
                expr.is_same_name(&edit.value)
                    || matches!(expr.kind, ExprKind::Attribute { attribute, .. } if attribute == id)
            });
            let stamps = self.generator.hidden(Hidden::Stamp(id));
            self.set(stamps, holder, stamp);
        }
    }
}
