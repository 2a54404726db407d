//! Chance, and decisions in the middle of an effect.

use evc_bytecode::{Comparison, Instruction, LabelId, Operator, Register, Sort, Type};
use evc_model::*;
use evc_text::plan::{Caption, Prompt};
use evc_text::set::English;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::register_type;
use super::selection::{Visit, Walk};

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
        let reads = English::new(self.model).caption(&Caption::Value);
        let label = self.generator.label("choose", &reads, Some(sort), false);
        self.offer(label, Some(value));
    }

    /// Without a prompt of its own, the step that asks is quoted.
    fn ask(&mut self, player: Val, prompt: Option<Prompt<'_>>, secret: bool) -> Register {
        let quoted = self.generator.sources.text(self.site);
        let quoted = (quoted
            .strip_prefix("let ")
            .and_then(|named| named.split_once('=')))
        .map_or(quoted, |(_, step)| step);
        let prompt = self.prompt.map(Prompt::Written).or(prompt);
        let text = English::new(self.model).prompt(&prompt.unwrap_or(Prompt::Written(quoted)));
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

    /// Works out who is asked, whom the rest of the decision calls "they".
    pub fn chooser(&mut self, chooser: &'a Expr) -> Val {
        let player = self.value(chooser).shared();
        self.locals.insert(LocalId::chooser(chooser.site), player);
        player
    }

    /// Also gives who chooses among them, if somebody does.
    pub fn shown_candidates(&mut self, selection: &'a Selection) -> (Register, Option<Val>) {
        let Picker::Chosen(who) = &selection.picker else {
            return (self.candidates(selection), None);
        };
        let chooser = self.chooser(who);
        let list = self.candidates(selection);
        self.show_all(list, self.searched_zones(selection, &who.kind), chooser);
        (list, Some(chooser))
    }

    /// One item of the list, or nothing. Without a chooser it is left to chance.
    pub fn pick(&mut self, list: Register, chooser: Option<Val>, may_decline: bool) -> Val {
        let ty = self.item_type(list);
        let Some(chooser) = chooser else {
            return (self.code).produce(ty, |to| Instruction::Pick { to, list });
        };
        self.offer_all(list);
        if may_decline {
            let done = self
                .generator
                .label(evc_bytecode::Label::DONE, "Done", None, true);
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
        count: Val,
        chooser: Option<Val>,
        may_stop: bool,
    ) -> Register {
        let picked = self.code.blank(self.code.held_in(list).ty);
        self.skippable(|emitter, end| {
            let again = emitter.code.here();
            let (so_far, left) = (emitter.length(picked), emitter.length(list));
            emitter.code.branch(so_far, Comparison::AtLeast, count, end);
            emitter.code.branch_on(false, left, end);
            let item = emitter.pick(list, chooser, may_stop);
            emitter.code.branch_on(false, item, end);
            emitter.push(picked, item);
            let item = emitter.code.load(item);
            emitter.code.emit(Instruction::Remove { list, item });
            emitter.code.jump(again);
        });
        picked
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

    /// Offers the options of a chosen number, value or card.
    fn offer_options(&mut self, choice: &'a Expr) {
        match &choice.kind {
            ExprKind::ChosenNumber { low, high, .. } => {
                self.each_number(low, high, &mut |emitter, number, _| {
                    emitter.offer_choice(number)
                });
            }
            ExprKind::PickedMember { set, .. } => {
                self.each_member(*set, &mut |emitter, member, _| {
                    emitter.offer_as(Sort::Choice(*set), member)
                });
            }
            ExprKind::Select(selection) => {
                let (list, _) = self.shown_candidates(selection);
                self.offer_all(list);
            }
            _ => {}
        }
    }

    /// A number or a value of a choice. If it `is_wanted`, to have no option is to fall short.
    pub fn chosen(&mut self, choice: &'a Expr, is_wanted: bool) -> Val {
        let chooser = match (choice.chooser(), &choice.kind) {
            (Some(chooser), _) => self.chooser(chooser),
            (_, ExprKind::PickedMember { set, .. }) => {
                let count = self.model.name_sets[*set].members.len() as i64;
                return self.builtin_value(Builtin::Roll, &[Val::number(1), Val::number(count)]);
            }
            _ => self.you,
        };
        self.offer_options(choice);
        let player = self.ask(chooser, None, false);
        self.code.emit(Instruction::Wait {});
        if is_wanted {
            let answer = self.answered_label(player);
            self.fall_short_without(answer);
        }
        self.answered_value(player, register_type(choice.ty))
    }

    /// To pass, or to have no option, is to fall short.
    pub fn choose_mode(&mut self, chooser: &'a Expr, options: &'a [Mode]) {
        let (who, chooser) = (&chooser.kind, self.chooser(chooser));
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
                Some(Prompt::Offer(steps.collect()))
            }
            _ => None,
        };
        let player = self.ask(chooser, offer, false);
        self.code.emit(Instruction::Wait {});
        let answer = self.answered_label(player);
        if let Some((yes, no)) = as_offer(options).filter(|(_, no)| !no.body.is_empty()) {
            let is_short = self.code.blank(Type::Number);
            self.reporting_to(Some(is_short), |emitter| {
                emitter.attempt(|emitter, declined| {
                    emitter.branch_unless_answered(answer, labels[0], declined);
                    emitter.block(&yes.body);
                });
            });
            // To say yes and then not to do it is no way round the `else`.
            return self.skippable(|emitter, end| {
                (emitter.code).branch_on(false, emitter.code.held_in(is_short), end);
                emitter.fall_short();
                emitter.block(&no.body);
            });
        }
        self.fall_short_without(answer);
        for (mode, &label) in options.iter().zip(&labels) {
            self.skippable(|emitter, end| {
                emitter.branch_unless_answered(answer, label, end);
                if let Some((local, list)) = &mode.subjects {
                    let subject = emitter.answered_value(player, register_type(list.ty.item()));
                    emitter.bind(*local, subject);
                }
                if mode.passes {
                    emitter.fall_short();
                }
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
        let reads = English::new(self.model).caption(&Caption::Named {
            name: &mode.name,
            has_value: sort.is_some(),
        });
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
            if answer.ty != Type::Number {
                emitter.fall_short_without(answer);
            }
            emitter.bind(player, who);
            emitter.bind(chosen, answer);
            emitter.block(body);
        });
    }
}
