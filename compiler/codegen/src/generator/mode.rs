//! A card whose options are chosen as it is prepared, together with their targets.

use evc_bytecode::{Comparison, Handler, Instruction, Type};
use evc_model::{Aim, Card, Errand, Expr, Mode, Stmt};

use super::Generator;
use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::errand::FAILED;
use super::hidden::Hidden;

fn number_of(index: usize) -> Val {
    Val::number(index as i64 + 1)
}

impl<'a> Generator<'a> {
    /// They come before those for the card's own targets.
    pub(super) fn mode_handlers(&mut self, card: &'a Card, is_optional: bool) -> Vec<Handler> {
        let Some((step, chooser, options)) = self.model.prepared_modes(card) else {
            return Vec::new();
        };
        let (owner, site) = (&card.name.text, card.site);
        let mut handlers =
            vec![
                self.errand_handler(owner, Errand::Aim, site, move |emitter, end| {
                    emitter.choose_beforehand(step, chooser, options, end);
                    if !is_optional {
                        let mode = emitter.get_hidden(Hidden::Mode, emitter.source);
                        emitter.code.branch_on(true, mode, end);
                        emitter.answer(Val::number(FAILED));
                    }
                }),
            ];
        if !is_optional {
            handlers.push(self.errand_handler(
                owner,
                Errand::IsPlayable,
                site,
                move |emitter, end| {
                    for mode in options {
                        emitter.branch_on_all(true, end, |emitter, failed| {
                            emitter.require_open(mode, failed)
                        });
                    }
                    emitter.answer(Val::number(0));
                },
            ));
        }
        for (index, mode) in options.iter().enumerate() {
            handlers.extend(self.target_handlers(
                owner,
                site,
                &mode.targets,
                false,
                None,
                Some(index),
            ));
        }
        handlers
    }
}

impl<'a> Emitter<'a, '_> {
    pub fn require_open(&mut self, mode: &'a Mode, failed: Label) {
        self.require(mode.condition.as_ref(), failed);
        self.require_targets(&mode.targets, failed);
    }

    pub fn require_mode(&mut self, index: usize, failed: Label) {
        let mode = self.get_hidden(Hidden::Mode, self.source);
        self.code
            .branch(mode, Comparison::Unequal, number_of(index), failed);
    }

    fn choose_beforehand(
        &mut self,
        step: &'a Stmt,
        chooser: &'a Expr,
        options: &'a [Mode],
        end: Label,
    ) {
        let (card, why) = (self.source, self.errand_number());
        self.code
            .branch(why, Comparison::Equal, Val::number(Aim::Anew as i64), end);
        self.set_hidden(Hidden::Mode, card, Val::number(0));
        self.keep_target((Type::Card, 0), card, Val::constant(Type::Card, 0));
        self.skippable(|emitter, is_done| {
            emitter.skippable(|emitter, is_chosen| {
                emitter.code.branch(
                    why,
                    Comparison::Unequal,
                    Val::number(Aim::AtRandom as i64),
                    is_chosen,
                );
                emitter.pick_mode(options);
                emitter.code.jump(is_done);
            });
            emitter.enclosing.push(step);
            emitter.prompt = step.prompt.as_ref().map(|prompt| prompt.text.as_str());
            let (player, labels) = emitter.ask_for_mode(chooser, options);
            emitter.code.emit(Instruction::Wait {});
            let answer = emitter.answered_label(player).shared();
            for (index, label) in labels.into_iter().enumerate() {
                emitter.skippable(|emitter, is_another| {
                    emitter.branch_unless_answered(answer, label, is_another);
                    emitter.set_hidden(Hidden::Mode, card, number_of(index));
                });
            }
        });
    }

    fn pick_mode(&mut self, options: &'a [Mode]) {
        let open = self.code.blank(Type::Numbers);
        for (index, mode) in options.iter().enumerate() {
            self.skippable(|emitter, is_shut| {
                emitter.require_open(mode, is_shut);
                emitter.push(open, number_of(index));
            });
        }
        let mode = self.pick(open, None);
        self.set_hidden(Hidden::Mode, self.source, mode);
    }

    /// Jumps to `done` after that option, if one was chosen beforehand.
    pub fn do_prepared_mode(&mut self, options: &'a [Mode], done: Label) {
        for (index, mode) in options.iter().enumerate() {
            self.skippable(|emitter, is_another| {
                emitter.require_mode(index, is_another);
                emitter.take_up_targets(&mode.targets, |_| true, emitter.source, done);
                emitter.block(&mode.body);
                emitter.code.jump(done);
            });
        }
    }
}
