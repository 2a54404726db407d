//! Standing checks: "whenever a unit has no health left".
//!
//! A sweep looks at all cards. A check that is made at once, and reads only what its own card has
//! stored, needs none: it is made where that is changed, and where a card comes into play.

use evc_bytecode::{
    AttributeId, Comparison, FunctionId, Instruction, Property, Query, Register, Type, Value,
    ZoneId,
};
use evc_model::walk::Node;
use evc_model::*;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::filter::Usually;
use super::hidden::Hidden;
use super::selection::Walk;
use super::{Generator, Signature, register_type};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    All,
    AtOnce,
}

/// What may have made a check due.
#[derive(Clone, Copy)]
pub(super) enum Upset {
    Edit(AttributeId, Option<Val>),
    /// With the sort of zone, if that is known.
    Arrival(Val, Option<ZoneId>),
    Other,
}

impl Generator<'_> {
    fn sweep_function(&mut self, scope: Scope) -> FunctionId {
        if let Some(&function) = self.sweeps.get(&scope) {
            return function;
        }
        let signature = Signature {
            name: "the checks".into(),
            parameters: Vec::new(),
            result: None,
            site: self.model.checks[0].due.site,
        };
        let function = self.function(signature, move |emitter| {
            emitter.count_sweep(1);
            emitter.as_the_rules(|emitter| emitter.sweep(scope));
            emitter.count_sweep(-1);
            Value::Constant(0)
        });
        self.sweeps.insert(scope, function);
        function
    }

    pub(super) fn note_reads_of_checks(&mut self) {
        let checks = self.model.checks.iter();
        self.reads_of_checks = checks.map(|check| self.own_attributes(check)).collect();
    }

    /// The attributes that a check reads, if it needs no sweep.
    fn own_attributes(&self, check: &Check) -> Option<Vec<AttributeId>> {
        let (due, mut read) = (&check.due, Vec::new());
        let looks_further = Node::Selection(due).any(&mut |node| match node {
            Node::Selection(selection) => selection.candidate != due.candidate,
            Node::Filter(filter) => !matches!(filter, Filter::Where(_)),
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Attribute { attribute, of, .. } => {
                    read.push(*attribute);
                    self.usage.is_derived(self.model, *attribute)
                        || !of.as_ref().is_some_and(|of| of.is_local(due.candidate))
                }
                ExprKind::Constant(_)
                | ExprKind::Local(_)
                | ExprKind::Compute(..)
                | ExprKind::Compare(..)
                | ExprKind::Not(_)
                | ExprKind::And(..)
                | ExprKind::Or(..) => false,
                _ => true,
            },
            _ => true,
        });
        let is_simple = check.is_at_once && matches!(due.source, Source::Usual) && !looks_further;
        is_simple.then_some(read)
    }
}

impl<'a> Emitter<'a, '_> {
    /// Comes after each change of the game.
    pub fn check_at_once(&mut self, upset: Upset) {
        let mut needs_sweep = false;
        let checks = self.model.checks.iter().enumerate();
        for (index, check) in checks.filter(|(_, check)| check.is_at_once) {
            let subject = match (&self.generator.reads_of_checks[index], upset) {
                (Some(read), Upset::Edit(id, holder)) if read.contains(&id) => holder,
                (Some(_), Upset::Arrival(card, zone)) if check.due.item == Ty::Card => {
                    let watched = self.model.zones_of(&check.due).unwrap_or_default();
                    zone.is_none_or(|zone| watched.contains(zone))
                        .then_some(card)
                }
                (read, _) => {
                    needs_sweep |= read.is_none();
                    None
                }
            };
            if let Some(subject) = subject.map(Val::shared) {
                self.skippable(|emitter, end| {
                    // What is seldom so is tried first.
                    emitter.require_filters(subject, &check.due, None, end);
                    emitter.exposed(|emitter| emitter.check_one(check, subject, upset));
                });
            }
        }
        if needs_sweep {
            self.make_checks(Scope::AtOnce);
        }
    }

    fn check_one(&mut self, check: &'a Check, subject: Val, upset: Upset) {
        self.skippable(|emitter, end| {
            emitter.require_due(check, subject, false, end);
            // Few cards are due as they arrive, so this is not worth writing out.
            if let Upset::Arrival(..) = upset {
                return emitter.make_checks(Scope::AtOnce);
            }
            emitter.running(check, subject, |emitter| {
                let given = vec![Some(subject)];
                emitter.as_the_rules(|emitter| emitter.invoke(check.verb, given, None, None));
            });
        });
    }

    /// Comes after each action and each phase.
    pub fn check_at_lull(&mut self) {
        if self.generator.reads_of_checks.contains(&None) {
            self.make_checks(Scope::All);
        }
    }

    pub fn make_checks(&mut self, scope: Scope) {
        if !self.model.checks.is_empty() {
            let function = self.generator.sweep_function(scope);
            let call = Instruction::Call {
                result: None,
                function,
                arguments: [0, 0].map(Value::Constant).into_iter().collect(),
            };
            self.exposed(|emitter| emitter.code.emit(call));
        }
    }

    fn as_the_rules(&mut self, emit: impl FnOnce(&mut Self)) {
        let is_active = self.is_hot && self.you.value == Register::YOU.into();
        let you = match is_active {
            true => self.you,
            false => self.query(Query::ActivePlayer).shared(),
        };
        let outer = (self.source, self.you);
        (self.source, self.you) = (Val::constant(Type::Card, 0), you);
        self.aside(emit);
        (self.source, self.you) = outer;
    }

    /// All that is due is found before any steps run, and then it looks again.
    fn sweep(&mut self, scope: Scope) {
        let checks = self.model.checks.iter();
        let checks = checks.filter(|check| scope == Scope::All || check.is_at_once);
        let lists = |check: &'a Check| {
            let ty = register_type(check.due.item.plural());
            (check, [(); 3].map(|()| self.code.blank(ty)))
        };
        let checks: Vec<(&Check, [Register; 3])> = checks.map(lists).collect();
        let again = self.code.here();
        let has_acted = self.code.blank(Type::Number);
        for &(check, [due, unmended, earlier]) in &checks {
            self.code.assign(earlier, self.code.held_in(unmended));
            self.code.emit(Instruction::Clear { list: unmended });
            self.code.emit(Instruction::Clear { list: due });
            self.scoped(|emitter| {
                emitter.each_candidate(&check.due, &mut |emitter, item, next| {
                    // What its steps have not mended waits for the next sweep.
                    emitter.skippable(|emitter, is_new| {
                        let earlier = emitter.code.held_in(earlier);
                        emitter.branch_if_among(item, earlier, false, is_new);
                        emitter.push(unmended, item);
                        emitter.code.jump(next);
                    });
                    emitter.push(due, item);
                });
            });
        }
        let began = self.query(Query::Clock).shared();
        for &(check, [due, unmended, _]) in &checks {
            let due = self.code.held_in(due);
            self.each_of(due, Walk::Looking, &mut |emitter, item, next| {
                emitter.branch_if_moved(item, began, next);
                // A sweep inside the steps of an earlier one may have dealt with it.
                emitter.require_due(check, item, check.is_at_once, next);
                emitter.raise(Some(has_acted));
                emitter.branch_on_all(true, next, |emitter, is_stuck| {
                    emitter.require_progress(check, item, is_stuck);
                });
                emitter.branch_if_moved(item, began, next);
                emitter.push(unmended, item);
            });
        }
        self.skippable(|emitter, end| {
            (emitter.code).branch_on(false, emitter.code.held_in(has_acted), end);
            emitter.code.jump(again);
        });
    }

    /// Runs the steps, and jumps unless doing so again might mend more: all of them were done in
    /// full, and some card has moved.
    fn require_progress(&mut self, check: &Check, item: Val, failed: Label) {
        let before = self.query(Query::Clock).shared();
        let is_short = self.code.blank(Type::Number);
        let verb = self.model.phrase(check.verb);
        self.running(check, item, |emitter| {
            emitter.bind(verb.holes[0].local(), item);
            emitter.reporting_to(Some(is_short), |emitter| emitter.body(verb.steps()));
        });
        (self.code).branch_on(true, self.code.held_in(is_short), failed);
        let now = self.query(Query::Clock);
        self.code.branch(now, Comparison::Equal, before, failed);
    }

    fn branch_if_moved(&mut self, item: Val, since: Val, target: Label) {
        if item.ty == Type::Card {
            let arrived = self.inspect(Property::Arrival, item);
            (self.code).branch(arrived, Comparison::Greater, since, target);
        }
    }

    /// Jumps if it is not where the check looks, or the check's steps already run for it.
    fn require_due(&mut self, check: &'a Check, item: Val, tries_filters: bool, failed: Label) {
        self.require_place_and_kind(item, ANY_KIND, &check.due, Usually::InPlay, failed);
        if tries_filters {
            self.require_filters(item, &check.due, None, failed);
        }
        let is_running = self.get_hidden(Hidden::Checking(check.verb, item.ty), item);
        self.code.branch_on(true, is_running, failed);
    }

    fn running(&mut self, check: &Check, item: Val, steps: impl FnOnce(&mut Self)) {
        self.running_checks.push((check.verb, item));
        steps(self);
        self.running_checks.pop();
    }

    /// Emits code in which other checks may be made. Only there must a card show that a check's
    /// steps are running for it, so steps that nobody reacts to pay nothing.
    pub fn exposed(&mut self, emit: impl FnOnce(&mut Self)) {
        let running = std::mem::take(&mut self.running_checks);
        let mark = |emitter: &mut Self, is_running: bool| {
            for &(check, item) in &running {
                let flag = Val::number(is_running.into());
                emitter.set_hidden(Hidden::Checking(check, item.ty), item, flag);
            }
        };
        mark(self, true);
        emit(self);
        mark(self, false);
        self.running_checks = running;
    }

    /// For a duplicate, which has all that its original has stored.
    pub fn forget_checks(&mut self, card: Val) {
        for check in (self.model.checks.iter()).filter(|check| check.due.item == Ty::Card) {
            self.set_hidden(Hidden::Checking(check.verb, card.ty), card, Val::number(0));
        }
    }
}
