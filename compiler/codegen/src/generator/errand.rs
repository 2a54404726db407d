//! What the rules ask of a card that only its own lines can answer: whether it can be played, its
//! targets, its activated abilities. Each errand is a hook that nobody is told of. Its payload is
//! the card, perhaps a second one, and a number that the card's handlers change.

use evc_bytecode::{Comparison, Handler, Instruction, Operator, Register, Type, Value, ZoneSet};
use evc_model::*;

use super::Generator;
use super::builder::{Label, Val};
use super::choice::Chooser;
use super::descriptors::HookKey;
use super::emitter::Emitter;

/// The number after an errand that could not be done.
pub(super) const FAILED: i64 = -1;
/// The number after an ability has been used, which no further one answers to.
pub(super) const USED: i64 = -2;

impl<'a> Generator<'a> {
    /// For the card that has it. `job` is given a label at its end.
    pub(super) fn errand_handler(
        &mut self,
        owner: &str,
        errand: Errand,
        site: Site,
        job: impl FnOnce(&mut Emitter<'a, '_>, Label) + 'a,
    ) -> Handler {
        let key = HookKey::Errand(errand);
        self.handler(owner, key, Some(0), ZoneSet::ANYWHERE, site, |emitter| {
            emitter.skippable(job);
            Value::Constant(0)
        })
    }

    pub(super) fn play_handlers(&mut self, card: &'a Card) -> Vec<Handler> {
        let (play, owner, site) = (&card.play, &card.name.text, card.site);
        let is_optional = self.model.kinds[card.kind].does_without_targets;
        let mut handlers = self.mode_handlers(card, is_optional);
        handlers.extend(self.target_handlers(owner, site, &play.targets, is_optional, None, None));
        if play.roots().next().is_some() {
            handlers.push(self.errand_handler(
                owner,
                Errand::IsPlayable,
                site,
                move |emitter, end| {
                    emitter.branch_on_all(true, end, |emitter, failed| {
                        play.conditions
                            .iter()
                            .for_each(|holds| emitter.branch(holds, false, failed));
                        if !is_optional {
                            emitter.require_targets(&play.targets, failed);
                        }
                        emitter.require_payable(&play.costs, failed);
                    });
                    emitter.answer(Val::number(0));
                },
            ));
        }
        if !play.costs.steps.is_empty() {
            handlers.push(
                self.errand_handler(owner, Errand::Pay, site, move |emitter, end| {
                    emitter.branch_on_all(true, end, |emitter, failed| {
                        emitter.pay_for_card(&play.costs, failed)
                    });
                    emitter.answer(Val::number(FAILED));
                }),
            );
        }
        handlers
    }
}

impl Emitter<'_, '_> {
    /// In the handler of an errand.
    pub fn errand_number(&self) -> Val {
        self.code.parameter(2)
    }

    pub fn answer(&mut self, val: Val) {
        let number = self.code.load(self.errand_number());
        self.code.assign(number, val);
    }

    /// Gives what the card has made of the number.
    pub fn send(&mut self, errand: Errand, card: Val, other: Option<Val>, number: Val) -> Val {
        let hook = self.generator.hook(HookKey::Errand(errand));
        let card = self.converted(card, Type::Card);
        let other = other.unwrap_or(Val::constant(Type::Card, 0));
        let other = self.converted(other, Type::Card);
        let number = self.code.own(number);
        let payload = vec![self.code.load(card), self.code.load(other), number];
        let instruction = Instruction::Announce {
            hook,
            payload,
            cancelled: None,
        };
        match errand {
            Errand::Aim | Errand::Pay | Errand::UseAbility | Errand::CarryOut => {
                self.exposed(|emitter| emitter.code.emit(instruction))
            }
            _ => self.code.emit_harmless(instruction),
        }
        self.code.held_in(number)
    }

    pub fn ask_card(&mut self, errand: Errand, arguments: &[Val]) -> Val {
        let usual = Val::number((errand == Errand::IsPlayable).into());
        let answer = self.send(errand, arguments[0], arguments.get(1).copied(), usual);
        self.code.compute(Operator::Least, answer, Val::number(1))
    }

    /// The result is the card, if it has done it.
    pub fn instruct_card(&mut self, builtin: Builtin, card: Val, result: Option<Register>) {
        let card = card.shared();
        self.attempt(|emitter, failed| {
            let mut send = |errand, number| {
                let answer = emitter.send(errand, card, None, Val::number(number));
                emitter
                    .code
                    .branch(answer, Comparison::Equal, Val::number(FAILED), failed);
            };
            match builtin {
                Builtin::Aim(Aim::Anew) => send(Errand::Aim, Aim::Anew as i64),
                Builtin::Aim(why) => {
                    send(Errand::Aim, why as i64);
                    send(Errand::Pay, 0);
                }
                Builtin::Errand(errand) => send(errand, 0),
                _ => emitter.activate(card, failed),
            }
            if let Some(result) = result {
                emitter.code.assign(result, card);
            }
        });
    }

    /// An ability goes by one more than its label. Zero is the only one that can be used.
    fn activate(&mut self, card: Val, failed: Label) {
        let count = self.send(Errand::CountAbilities, card, None, Val::number(0));
        let which = self.code.blank(Type::Number);
        self.skippable(|emitter, is_plain| {
            emitter
                .code
                .branch(count, Comparison::AtMost, Val::number(1), is_plain);
            emitter.send(Errand::OfferAbilities, card, None, Val::number(0));
            let chooser = emitter.inspect(evc_bytecode::Property::Controller, card);
            let player = emitter.ask(Chooser::asked(chooser, "choose an ability"));
            emitter.code.emit(Instruction::Wait {});
            let label = emitter.answered_label(player);
            emitter.code.assign(which, label);
        });
        let answer = self.send(Errand::UseAbility, card, None, self.code.held_in(which));
        self.code
            .branch(answer, Comparison::Unequal, Val::number(USED), failed);
    }
}
