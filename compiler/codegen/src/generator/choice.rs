//! Chance, and decisions in the middle of an effect.

use evc_bytecode::PromptId;
use evc_bytecode::{Comparison, Instruction, LabelId, Operator, Register, Sort, Type};
use evc_model::*;
use evc_model::{Take, Values};
use evc_text::plan::{Caption, Prompt};
use evc_text::set::English;
use evc_text::write;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::register_type;
use super::selection::{Visit, Walk};

/// Who is asked, and what they read.
#[derive(Clone, Copy)]
pub struct Chooser<'a> {
    pub player: Val,
    asking: Asking<'a>,
}

#[derive(Clone, Copy)]
enum Asking<'a> {
    /// The step in which these words name the player.
    Step(&'a Expr),
    Fixed(&'a str),
}

impl<'a> Chooser<'a> {
    pub fn asked(player: Val, prompt: &'a str) -> Self {
        Self {
            player,
            asking: Asking::Fixed(prompt),
        }
    }
}

impl<'a, 'g> Emitter<'a, 'g> {
    pub fn offer(&mut self, label: LabelId, value: Option<Val>) {
        let value = value.map(|value| self.code.load(value));
        self.code.emit(Instruction::Offer { label, value });
    }

    pub fn offer_choice(&mut self, value: Val) {
        let sort = match value.ty {
            Type::Card => Sort::Card,
            Type::Player => Sort::Player,
            Type::Design => Sort::Design,
            _ => Sort::Number,
        };
        self.offer_as(sort, value);
    }

    fn offer_as(&mut self, sort: Sort, value: Val) {
        let reads = English::new(self.model, self.generator.voice()).caption(&Caption::Value);
        let label = self.generator.label("choose", &reads, Some(sort), false);
        self.offer(label, Some(value));
    }

    pub fn ask(&mut self, chooser: Chooser<'_>) -> Register {
        self.put(chooser, |player, prompt| Instruction::Ask {
            player,
            prompt,
        })
    }

    fn put(
        &mut self,
        Chooser { player, asking }: Chooser<'_>,
        question: impl FnOnce(Register, PromptId) -> Instruction,
    ) -> Register {
        let prompt = match (asking, self.prompt) {
            (Asking::Fixed(written), _) | (_, Some(written)) => Prompt::Written(written),
            (Asking::Step(words), None) => {
                write::prompt(self.model, self.generator.voice(), &self.enclosing, words)
            }
        };
        let text = English::new(self.model, self.generator.voice()).prompt(&prompt);
        let prompt = self.generator.prompt(text, None, self.is_secret);
        let is_own = self.secret_turn.is_none_or(|own| own.value == player.value);
        let player = self.code.load(player);
        if is_own {
            self.code.emit_harmless(question(player, prompt));
            return player;
        }
        if self.code.rehearsal.is_some() {
            // Another player is asked only when the turn is played, so these options are dropped.
            let player = self.code.blank(Type::Player);
            self.code.emit_harmless(Instruction::Ask { player, prompt });
        }
        self.code.emit(question(player, prompt));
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
    pub fn chooser(&mut self, words: &'a Expr) -> Chooser<'a> {
        let player = self.value(words).shared();
        self.locals.insert(LocalId::chooser(words.site), player);
        Chooser {
            player,
            asking: Asking::Step(words),
        }
    }

    /// Also gives who chooses among them, if somebody does.
    pub fn shown_candidates(
        &mut self,
        selection: &'a Selection,
    ) -> (Register, Option<Chooser<'a>>) {
        let Picker::Chosen(who) = &selection.picker else {
            return (self.candidates(selection), None);
        };
        let chooser = self.chooser(who);
        let list = self.candidates(selection);
        self.show_all(
            list,
            self.searched_zones(selection, &who.kind),
            chooser.player,
        );
        (list, Some(chooser))
    }

    /// One item of the list, or nothing. Without a chooser it is left to chance.
    pub fn pick(&mut self, list: Register, chooser: Option<Chooser<'a>>) -> Val {
        let ty = self.item_type(list);
        let Some(chooser) = chooser else {
            return (self.code).produce(ty, |to| Instruction::Pick { to, list });
        };
        self.offer_all(list);
        let player = self.ask(chooser);
        self.code.emit(Instruction::Wait {});
        self.answered_value(player, ty)
    }

    pub fn offer_all(&mut self, list: Register) {
        let list = self.code.held_in(list);
        self.each_of(list, Walk::Looking, &mut |emitter, item, _| {
            emitter.offer_choice(item)
        });
    }

    /// `count` is the first number of the `take`.
    pub fn ask_for_several(
        &mut self,
        list: Register,
        take: &'a Take,
        count: Val,
        chooser: Chooser<'a>,
    ) -> Register {
        self.offer_all(list);
        self.ask_to_take(take, count, chooser)
    }

    /// Puts the options that have been offered.
    fn ask_to_take(&mut self, take: &'a Take, count: Val, chooser: Chooser<'a>) -> Register {
        let (fewest, most) = match take {
            Take::UpTo(_) => (Val::number(0), count),
            Take::Between(_, Some(most)) => (count, self.value(most)),
            Take::Between(_, None) => (count, Val::number(i64::MAX)),
            _ => (count, count),
        };
        self.ask_between((fewest, most), !matches!(take, Take::Count(_)), chooser)
    }

    pub fn ask_between(
        &mut self,
        (fewest, most): (Val, Val),
        may_end_early: bool,
        chooser: Chooser<'_>,
    ) -> Register {
        let [fewest, most] = [fewest, most].map(|size| self.code.load(size));
        if may_end_early {
            let done = self
                .generator
                .label(evc_bytecode::Label::DONE, "Done", None, true);
            self.offer(done, None);
        }
        self.put(chooser, |player, prompt| Instruction::AskSeveral {
            player,
            prompt,
            fewest,
            most,
            is_order: false,
        })
    }

    pub fn put_in_order(&mut self, list: Register, chooser: Chooser<'a>) {
        let all = self.code.load(Val::number(i64::MAX));
        self.offer_all(list);
        let player = self.put(chooser, |player, prompt| Instruction::AskSeveral {
            player,
            prompt,
            fewest: all,
            most: all,
            is_order: true,
        });
        self.wait_for_list(list, player);
    }

    pub fn wait_for_list(&mut self, list: Register, player: Register) {
        self.code.emit(Instruction::Wait {});
        self.code.emit(Instruction::AnsweredList { list, player });
    }

    /// One at a time, and none twice.
    pub fn pick_at_random(&mut self, list: Register, count: Val) -> Register {
        let picked = self.code.blank(self.code.held_in(list).ty);
        self.skippable(|emitter, end| {
            let again = emitter.code.here();
            let (so_far, left) = (emitter.length(picked), emitter.length(list));
            emitter.code.branch(so_far, Comparison::AtLeast, count, end);
            emitter.code.branch_on(false, left, end);
            let item = emitter.pick(list, None);
            emitter.push(picked, item);
            let item = emitter.code.load(item);
            emitter.code.emit(Instruction::Remove { list, item });
            emitter.code.jump(again);
        });
        picked
    }

    pub fn each_of_values(&mut self, values: &'a Values, visit: Visit<'_, 'a, 'g>) {
        match values {
            Values::Numbers(ends) => self.each_number(&ends[0], &ends[1], visit),
            Values::Members(set, except) | Values::Tags(set, except) => {
                self.each_member(*set, except, visit)
            }
        }
    }

    fn each_number(&mut self, low: &'a Expr, high: &'a Expr, visit: Visit<'_, 'a, 'g>) {
        self.scoped(|emitter| {
            let (low, high) = (emitter.value(low), emitter.value(high));
            emitter.each_between(low, high, visit);
        });
    }

    pub fn each_between(&mut self, low: Val, high: Val, visit: Visit<'_, 'a, 'g>) {
        self.skippable(|emitter, end| {
            let high = if high.as_constant().is_some() {
                high
            } else {
                emitter.code.owned(high)
            };
            let number = emitter.code.own(low);
            let current = emitter.code.held_in(number).shared();
            let again = emitter.code.here();
            emitter.code.branch(current, Comparison::Greater, high, end);
            emitter.skippable(|emitter, next| visit(emitter, current, next));
            emitter.code.update(number, Operator::Add, Val::number(1));
            emitter.code.jump(again);
        });
    }

    fn each_member(&mut self, set: usize, except: &'a [Expr], visit: Visit<'_, 'a, 'g>) {
        let except = Vec::from_iter(except.iter().map(|other| {
            let other = self.value(other);
            self.code.owned(other).shared()
        }));
        let declared = &self.model.name_sets[set];
        let last = declared.members.len() as i64;
        if declared.is_tags {
            return self.each_tag(last, &except, visit);
        }
        self.each_between(
            Val::number(1),
            Val::number(last),
            &mut |emitter, member, next| {
                (except.iter())
                    .for_each(|&other| emitter.code.branch(member, Comparison::Equal, other, next));
                visit(emitter, member, next);
            },
        );
    }

    fn each_tag(&mut self, count: i64, except: &[Val], visit: Visit<'_, 'a, 'g>) {
        let next_tag = self.code.own(Val::number(1));
        self.each_between(
            Val::number(1),
            Val::number(count),
            &mut |emitter, _, next| {
                let tag = emitter.code.own(emitter.code.held_in(next_tag).shared());
                let tag = emitter.code.held_in(tag).shared();
                emitter
                    .code
                    .update(next_tag, Operator::Multiply, Val::number(2));
                (except.iter())
                    .for_each(|&other| emitter.code.branch(tag, Comparison::Overlaps, other, next));
                visit(emitter, tag, next);
            },
        );
    }

    /// Offers the options of a chosen number, value or card.
    fn offer_options(&mut self, choice: &'a Expr) {
        match &choice.kind {
            ExprKind::ChosenNumber { low, high, .. } => {
                self.each_number(low, high, &mut |emitter, number, _| {
                    emitter.offer_choice(number)
                });
            }
            ExprKind::PickedMember { set, except, .. } => {
                let sort = sort_of(choice.ty).unwrap_or(Sort::Number);
                self.each_member(*set, except, &mut |emitter, member, _| {
                    emitter.offer_as(sort, member)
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
            (_, ExprKind::PickedMember { set, except, .. })
                if !except.is_empty() || choice.ty == Ty::Tags(*set) =>
            {
                let members = self.code.blank(Type::Numbers);
                self.each_member(*set, except, &mut |emitter, member, _| {
                    emitter.push(members, member)
                });
                return self.pick(members, None);
            }
            (_, ExprKind::PickedMember { set, .. }) => {
                let count = self.model.name_sets[*set].members.len() as i64;
                return self.builtin_value(Builtin::Roll, &[Val::number(1), Val::number(count)]);
            }
            _ => unreachable!("only a choice or a random member is chosen"),
        };
        self.offer_options(choice);
        let player = self.ask(chooser);
        self.code.emit(Instruction::Wait {});
        if is_wanted {
            let answer = self.answered_label(player);
            self.fall_short_without(answer);
        }
        self.answered_value(player, register_type(choice.ty))
    }

    /// Gives who is asked, and the label of each option.
    pub fn ask_for_mode(
        &mut self,
        chooser: &'a Expr,
        options: &'a [Mode],
    ) -> (Register, Vec<LabelId>) {
        let (who, chooser) = (&chooser.kind, self.chooser(chooser));
        let mut labels = Vec::new();
        for mode in options {
            labels.push(self.offer_mode(mode, &labels, who, chooser.player));
        }
        (self.ask(chooser), labels)
    }

    pub fn choose_mode(&mut self, chooser: &'a Expr, options: &'a [Mode]) {
        if self.prepared != Some(self.site) {
            return self.choose_mode_now(chooser, options);
        }
        self.skippable(|emitter, done| {
            emitter.chooser(chooser);
            emitter.do_prepared_mode(options, done);
            emitter.choose_mode_now(chooser, options);
        });
    }

    /// To pass, or to have no option, is to fall short.
    fn choose_mode_now(&mut self, chooser: &'a Expr, options: &'a [Mode]) {
        let (player, labels) = self.ask_for_mode(chooser, options);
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
                emitter.aim(&mode.targets, None);
                emitter.block(&mode.body);
            });
        }
    }

    pub fn choose_modes(&mut self, chooser: &'a Expr, options: &'a [Mode], take: &'a Take) {
        let (who, chooser) = (&chooser.kind, self.chooser(chooser));
        let count = self.value(take.numbers()[0]).shared();
        let mut labels = Vec::new();
        for mode in options {
            labels.push(self.offer_mode(mode, &labels, who, chooser.player));
        }
        let player = self.ask_to_take(take, count, chooser);
        let picked = self.code.register(Type::Numbers);
        self.wait_for_list(picked, player);
        let picked = self.code.held_in(picked);
        self.fall_short_without(picked);
        for (mode, label) in options.iter().zip(labels) {
            self.skippable(|emitter, end| {
                let label = Val::number(i64::from(label.0) + 1);
                emitter.branch_if_among(label, picked, false, end);
                emitter.aim(&mode.targets, None);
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
        let reads = English::new(self.model, self.generator.voice()).caption(&Caption::Named {
            name: &mode.name,
            has_value: sort.is_some(),
        });
        let label = (self.generator).label_other_than(taken, &mode.name, &reads, sort, mode.passes);
        let searched = match mode.subjects.as_ref().map(|(_, list)| &list.kind) {
            Some(ExprKind::Select(selection)) => self.searched_zones(selection, who),
            _ => Default::default(),
        };
        let offer = |emitter: &mut Self, subject: Option<Val>, skip| {
            emitter.require_open(mode, skip);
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

    /// Puts a question, and does not wait for its answer.
    fn ask_at_once(&mut self, choice: &'a Expr, player: Val) {
        let who = Chooser {
            player,
            asking: Asking::Step(choice.chooser().unwrap_or(choice)),
        };
        if let ExprKind::Select(selection) = &choice.kind
            && let Take::Count(count) | Take::UpTo(count) | Take::Between(count, _) =
                &selection.take
        {
            let (list, _) = self.shown_candidates(selection);
            let count = self.value(count).shared();
            self.ask_for_several(list, &selection.take, count, who);
        } else {
            self.offer_options(choice);
            self.ask(who);
        }
    }

    /// Runs the body for each player, with all that they have picked. It may ask questions of its
    /// own, so all the picks are fetched first, each with its player.
    fn with_each_list(
        &mut self,
        players: Val,
        player: LocalId,
        (chosen, ty): (LocalId, Ty),
        body: &'a [Stmt],
    ) {
        let [own, all] = [(); 2].map(|()| self.code.blank(register_type(ty)));
        let pickers = self.code.blank(Type::Players);
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            let player = emitter.code.load(who);
            emitter
                .code
                .emit(Instruction::AnsweredList { list: own, player });
            emitter.each_of(
                emitter.code.held_in(own),
                Walk::Looking,
                &mut |emitter, item, _| {
                    emitter.push(all, item);
                    emitter.push(pickers, who);
                },
            );
        });
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            emitter.code.emit(Instruction::Clear { list: own });
            let index = emitter.code.blank(Type::Number);
            emitter.each_of(
                emitter.code.held_in(pickers),
                Walk::Looking,
                &mut |emitter, picker, next| {
                    let item = emitter.item(all, index.into());
                    emitter.code.update(index, Operator::Add, Val::number(1));
                    emitter.code.branch(picker, Comparison::Unequal, who, next);
                    emitter.push(own, item);
                },
            );
            emitter.fall_short_without(emitter.code.held_in(own));
            emitter.bind(player, who);
            emitter.bind(chosen, emitter.code.held_in(own));
            emitter.block(body);
        });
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
        let was_secret = std::mem::replace(&mut self.is_secret, true);
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            emitter.with(player, who, |emitter| emitter.ask_at_once(choice, who));
        });
        self.is_secret = was_secret;
        self.code.emit(Instruction::Wait {});
        if choice.ty.is_list() {
            return self.with_each_list(players, player, (chosen, choice.ty), body);
        }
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
