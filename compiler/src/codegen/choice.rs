//! Chance, and decisions in the middle of an effect.

use evc_runtime::bytecode::{Comparison, Instruction, LabelId, Operator, Register, Sort, Type};

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::selection::{Visit, Walk};
use super::{capitalised, register_type};
use crate::model::*;

impl<'a, 'g> Emitter<'a, 'g> {
    pub fn offer(&mut self, label: LabelId, value: Option<Val>) {
        let value = value.map(|value| self.code.load(value));
        self.code.emit(Instruction::Offer { label, value });
    }

    fn offer_choice(&mut self, value: Val) {
        let sort = match value.ty {
            Type::Card => Sort::Card,
            Type::Player => Sort::Player,
            Type::Design => Sort::Design,
            _ => Sort::Number,
        };
        self.offer_as(sort, value);
    }

    fn offer_as(&mut self, sort: Sort, value: Val) {
        let label = self.generator.label("choose", "{}", Some(sort), false);
        self.offer(label, Some(value));
    }

    /// Without a prompt of its own, the step that asks is quoted.
    fn ask(&mut self, player: Val, prompt: Option<&str>, secret: bool) -> Register {
        let quoted = self.generator.sources.text(self.site);
        let quoted = (quoted
            .strip_prefix("let ")
            .and_then(|named| named.split_once('=')))
        .map_or(quoted, |(_, step)| step);
        let text = self.prompt.or(prompt).unwrap_or(quoted);
        let text = capitalised(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        let prompt = self.generator.prompt(text, None, secret);
        let player = self.code.load(player);
        self.code.emit(Instruction::Ask { player, prompt });
        player
    }

    pub fn answered_value(&mut self, player: Register, ty: Type) -> Val {
        (self.code).produce(ty, |to| Instruction::AnsweredValue { to, player })
    }

    pub fn answered_label(&mut self, player: Register) -> Val {
        (self.code).produce(Type::Number, |to| Instruction::AnsweredLabel { to, player })
    }

    pub fn branch_unless_answered(&mut self, answer: Val, label: LabelId, target: Label) {
        let code = Val::number(i64::from(label.0) + 1);
        self.code.branch(answer, Comparison::Unequal, code, target);
    }

    /// One item of the list, or nothing.
    pub fn pick(&mut self, list: Register, selection: &'a Selection, may_decline: bool) -> Val {
        let ty = self.item_type(list);
        let Picker::Chosen(chooser) = &selection.picker else {
            return (self.code).produce(ty, |to| Instruction::Pick { to, list });
        };
        let searched = self.searched_zones(selection, &chooser.kind);
        let chooser = self.value(chooser);
        self.show_all(list, searched, chooser);
        self.offer_all(list);
        if may_decline {
            let done = self.generator.label("done", "Done", None, true);
            self.offer(done, None);
        }
        let player = self.ask(chooser, None, false);
        self.code.emit(Instruction::Wait {});
        self.answered_value(player, ty)
    }

    fn offer_all(&mut self, list: Register) {
        let list = self.code.held_in(list);
        self.each_of(list, Walk::Looking, &mut |emitter, item, _| {
            emitter.offer_choice(item)
        });
    }

    /// One at a time, and none twice.
    pub fn pick_several(
        &mut self,
        list: Register,
        count: &'a Expr,
        selection: &'a Selection,
        may_stop: bool,
    ) -> Val {
        let picked = self.code.blank(self.code.held_in(list).ty);
        self.skippable(|emitter, end| {
            let count = emitter.value(count);
            let again = emitter.code.here();
            let (so_far, left) = (emitter.length(picked), emitter.length(list));
            emitter.code.branch(so_far, Comparison::AtLeast, count, end);
            emitter.code.branch_on(false, left, end);
            let item = emitter.pick(list, selection, may_stop);
            emitter.code.branch_on(false, item, end);
            emitter.push(picked, item);
            let item = emitter.code.load(item);
            emitter.code.emit(Instruction::Remove { list, item });
            emitter.code.jump(again);
        });
        self.code.held_in(picked)
    }

    pub fn each_number(&mut self, low: &'a Expr, high: &'a Expr, visit: Visit<'_, 'a, 'g>) {
        self.skippable(|emitter, end| {
            let (low, high) = (emitter.value(low), emitter.value(high));
            let number = emitter.code.own(low);
            let current = emitter.code.held_in(number).shared();
            let again = emitter.code.here();
            emitter.code.branch(current, Comparison::Greater, high, end);
            emitter.skippable(|emitter, next| visit(emitter, current, next));
            emitter.code.update(number, Operator::Add, Val::number(1));
            emitter.code.jump(again);
        });
    }

    pub fn each_member(&mut self, set: usize, visit: Visit<'_, 'a, 'g>) {
        for member in 1..=self.model.name_sets[set].members.len() {
            self.skippable(|emitter, next| visit(emitter, Val::number(member as i64), next));
        }
    }

    /// Offers the options of a chosen number, value or card, and gives who chooses.
    fn offer_options(&mut self, choice: &'a Expr) -> Val {
        match &choice.kind {
            ExprKind::ChosenNumber { low, high, chooser } => {
                self.each_number(low, high, &mut |emitter, number, _| {
                    emitter.offer_choice(number)
                });
                self.value(chooser)
            }
            ExprKind::PickedMember {
                set,
                chooser: Some(chooser),
            } => {
                self.each_member(*set, &mut |emitter, member, _| {
                    emitter.offer_as(Sort::Choice(*set), member)
                });
                self.value(chooser)
            }
            ExprKind::Select(selection) => {
                let list = self.candidates(selection);
                self.offer_all(list);
                let (chooser, who) = match &selection.picker {
                    Picker::Chosen(chooser) => (self.value(chooser), &chooser.kind),
                    _ => (self.you, &ExprKind::You),
                };
                self.show_all(list, self.searched_zones(selection, who), chooser);
                chooser
            }
            _ => self.you,
        }
    }

    pub fn chosen(&mut self, choice: &'a Expr) -> Val {
        let chooser = self.offer_options(choice);
        let player = self.ask(chooser, None, false);
        self.code.emit(Instruction::Wait {});
        self.answered_value(player, register_type(choice.ty))
    }

    /// The result is whether an option was taken that does not pass.
    pub fn choose_mode(
        &mut self,
        chooser: &'a Expr,
        options: &'a [Mode],
        result: Option<Register>,
    ) {
        let (who, chooser) = (&chooser.kind, self.value(chooser));
        let mut labels = Vec::new();
        for mode in options {
            labels.push(self.offer_mode(mode, &labels, who, chooser));
        }
        let offer = match options {
            [yes, no] if no.passes => {
                let steps = yes
                    .body
                    .iter()
                    .map(|step| self.generator.sources.text(step.site));
                Some(format!("{}?", steps.collect::<Vec<_>>().join("; ")))
            }
            _ => None,
        };
        let player = self.ask(chooser, offer.as_deref(), false);
        self.code.emit(Instruction::Wait {});
        let answer = self.answered_label(player);
        for (mode, &label) in options.iter().zip(&labels) {
            self.skippable(|emitter, end| {
                emitter.branch_unless_answered(answer, label, end);
                if let Some((local, list)) = &mode.subjects {
                    let subject = emitter.answered_value(player, register_type(list.ty.item()));
                    emitter.bind(*local, subject);
                }
                emitter.raise(result.filter(|_| !mode.passes));
                emitter.block(&mode.body);
            });
        }
    }

    /// Options may have the same words, and are told apart by their labels.
    fn offer_mode(
        &mut self,
        mode: &'a Mode,
        taken: &[LabelId],
        who: &ExprKind,
        chooser: Val,
    ) -> LabelId {
        let sort = mode
            .subjects
            .as_ref()
            .and_then(|(_, list)| sort_of(list.ty.item()));
        let reads = capitalised(&mode.name) + if sort.is_some() { " {}" } else { "" };
        let mut label = self.generator.label(&mode.name, &reads, sort, mode.passes);
        if taken.contains(&label) {
            label = (self.generator).new_label(&mode.name, &reads, sort, mode.passes);
        }
        let searched = match mode.subjects.as_ref().map(|(_, list)| &list.kind) {
            Some(ExprKind::Select(selection)) => self.searched_zones(selection, who),
            _ => Default::default(),
        };
        let offer = |emitter: &mut Self, subject: Option<Val>, skip| {
            emitter.require(mode.condition.as_ref(), skip);
            if let Some(subject) = subject {
                emitter.show(subject, searched, chooser);
            }
            emitter.offer(label, subject);
        };
        match &mode.subjects {
            Some((local, list)) => self.each(list, Walk::Looking, &mut |emitter, subject, next| {
                emitter.with(*local, subject, |emitter| {
                    offer(emitter, Some(subject), next)
                });
            }),
            None => self.skippable(|emitter, end| offer(emitter, None, end)),
        }
        label
    }

    pub fn secretly(
        &mut self,
        players: &'a Expr,
        player: LocalId,
        choice: &'a Expr,
        chosen: LocalId,
        body: &'a [Stmt],
    ) {
        let players = self.value_as(players, Ty::Players).shared();
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            emitter.with(player, who, |emitter| emitter.offer_options(choice));
            emitter.ask(who, None, true);
        });
        self.code.emit(Instruction::Wait {});
        // The body may ask questions of its own, so all answers are fetched first.
        let ty = register_type(choice.ty);
        let list_type = if ty == Type::Number {
            Type::Numbers
        } else {
            register_type(choice.ty.plural())
        };
        let answers = self.code.blank(list_type);
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            let who = emitter.code.load(who);
            let answer = emitter.answered_value(who, ty);
            emitter.push(answers, answer);
        });
        let index = self.code.blank(Type::Number);
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            let answer = emitter.item(answers, index.into());
            emitter.code.update(index, Operator::Add, Val::number(1));
            emitter.bind(player, who);
            emitter.bind(chosen, answer);
            emitter.block(body);
        });
    }
}
