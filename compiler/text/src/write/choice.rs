//! What a player chooses: a value, one of several modes, or whether to do a thing at all.

use evc_model::*;

use super::selection::Purpose;
use super::step::doer_of;
use super::writer::{Mention, Writer};
use crate::plan::*;

impl<'a> Writer<'a> {
    /// "choose a unit", if the value is one that somebody chooses.
    pub fn choice(&mut self, value: &'a Expr) -> Option<Statement> {
        let chooser = value.chooser()?;
        self.note_chooser(chooser);
        let who = self.value(chooser);
        let doer = Some(chooser).filter(|_| !who.is_you());
        let chosen = self.done_by(doer, |writer| writer.chosen(value));
        Some(self.order(Statement::new(who, Predicate::Chooses(chosen))))
    }

    pub fn note_chooser(&mut self, chooser: &'a Expr) {
        let local = LocalId::chooser(chooser.site);
        if !chooser.is_local(local) {
            self.locals.aliases.insert(local, chooser);
        }
    }

    pub fn chosen(&mut self, value: &'a Expr) -> Thing {
        match &value.kind {
            ExprKind::ChosenNumber { low, high, .. } => {
                Thing::Range(Box::new([self.value(low), self.value(high)]), None)
            }
            ExprKind::PickedMember { set, except, .. } => {
                self.member(*set, Picking::Unsaid, except)
            }
            ExprKind::Select(selection) => self.selection(selection, Purpose::Choice),
            _ => self.value(value),
        }
    }

    pub fn modes(
        &mut self,
        chooser: &'a Expr,
        options: &'a [Mode],
        several: Option<&'a evc_model::Take>,
    ) -> Step {
        let who = self.value(chooser);
        let count = several.and_then(|take| self.count(take));
        self.note_chooser(chooser);
        if let Some((yes, no)) = as_offer(options) {
            return self.offer(who, chooser, &yes.body, &no.body);
        }
        let before = self.focus.it;
        let alternatives = options.iter().map(|mode| {
            self.focus.it = before;
            self.focus.is_after_other_player = !who.is_you();
            self.expect_targets(&mode.targets);
            // Each alternative is read by itself.
            let untold = self.locals.targets.clone();
            let subject = mode.subjects.as_ref().map(|(local, list)| {
                let each = self.each(list);
                self.mention(list.ty.item(), Mention::Local(*local));
                one_of(each)
            });
            let steps = self.in_passing(|writer| writer.steps_of_mode(chooser, &who, &mode.body));
            self.locals.targets = untold;
            Alternative {
                subject,
                steps,
                condition: self.said_condition(mode.condition.as_ref()),
            }
        });
        let alternatives = alternatives.collect();
        Step::Choose(who, count, alternatives)
    }

    /// Another player who has chosen is "they", if all the steps are theirs.
    fn steps_of_mode(&mut self, chooser: &Expr, who: &Thing, body: &'a [Stmt]) -> Vec<Step> {
        let is_theirs = |step| doer_of(step).is_some_and(|doer| self.is_same(doer, chooser));
        let asked = (!who.is_you() && body.iter().all(is_theirs)).then(|| who.clone());
        let outer = self.asked.clone();
        self.asked = asked.or(outer.clone());
        let steps = self.steps(body);
        self.asked = outer;
        steps
    }

    fn offer(&mut self, who: Thing, chooser: &'a Expr, yes: &'a [Stmt], no: &'a [Stmt]) -> Step {
        let is_other = !who.is_you();
        let outer = std::mem::replace(&mut self.asked, is_other.then(|| who.clone()));
        let mut steps = self.done_by(is_other.then_some(chooser), |writer| writer.apart(yes));
        self.asked = outer;
        let is_set_off = is_other && yes.first().is_some_and(has_inner_steps);
        if let Some(Step::Act(act)) = steps.first_mut().filter(|_| !is_set_off) {
            for statement in &mut act.statements {
                statement.mood = match &statement.subject {
                    Some(doer) if *doer != who && !(is_other && doer.is_they()) => Mood::Causative,
                    _ => Mood::Order,
                };
            }
        }
        self.focus.is_after_other_player = is_other;
        Step::May {
            who,
            steps,
            is_set_off,
            declined: (!no.is_empty()).then(|| self.apart(no)),
        }
    }
}

fn one_of(each: Thing) -> Thing {
    match each {
        Thing::EachOf(list) => Thing::OneOf(list),
        Thing::Cards(mut cards) if matches!(cards.quantity, Quantity::Each { .. }) => {
            cards.quantity = Quantity::One;
            Thing::Cards(cards)
        }
        one => one,
    }
}

/// Such a step cannot go on from "may".
fn has_inner_steps(step: &Stmt) -> bool {
    match &step.kind {
        StmtKind::Do(call, _) => (call.arguments.iter().flatten()).any(|it| it.ty == Ty::Steps),
        StmtKind::Linger { .. } => true,
        _ => !step.blocks().is_empty(),
    }
}
