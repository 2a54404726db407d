//! Events whose reactions a player puts in order.
//!
//! The cards listen to a hook of their own, with two more parameters: whose turn it is, and a list.
//! While it is nobody's turn, each card that would react only adds itself to the list.

use evc_bytecode::{Comparison, Instruction, Property, Register, Type, Value};
use evc_model::*;

use super::builder::{Label, Val};
use super::choice::Chooser;
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::selection::Walk;

impl<'a> Emitter<'a, '_> {
    /// It looks anew after each reaction, and no card reacts twice.
    pub fn react_in_turn(
        &mut self,
        event: PhraseId,
        orderer: &'a Expr,
        payload: &[Register],
        cancelled: Option<Register>,
    ) {
        let hook = self.generator.hook(HookKey::InTurn(event));
        let [done, ready, left] = [(); 3].map(|()| self.code.blank(Type::Cards));
        for (hole, &part) in self.model.phrase(event).holes.iter().zip(payload) {
            self.locals
                .insert(hole.local(), self.code.held_in(part).shared());
        }
        self.skippable(|emitter, end| {
            let again = emitter.code.here();
            let turn = emitter.code.blank(Type::Card);
            let announcement = |cancelled| Instruction::Announce {
                hook,
                payload: [payload, &[turn, ready]].concat(),
                cancelled,
            };
            [ready, left]
                .into_iter()
                .for_each(|list| emitter.code.emit(Instruction::Clear { list }));
            emitter.code.emit(announcement(None));
            emitter.each_of(
                emitter.code.held_in(ready),
                Walk::Looking,
                &mut |emitter, card, next| {
                    for list in [done, left] {
                        emitter.branch_if_among(card, emitter.code.held_in(list), true, next);
                    }
                    emitter.push(left, card);
                },
            );
            emitter.pick_next(left, orderer, turn);
            emitter
                .code
                .branch_on(false, emitter.code.held_in(turn), end);
            emitter.push(done, emitter.code.held_in(turn));
            emitter.code.emit(announcement(cancelled));
            if let Some(flag) = cancelled {
                emitter
                    .code
                    .branch_on(true, emitter.code.held_in(flag), end);
            }
            emitter.code.jump(again);
        });
    }

    fn pick_next(&mut self, left: Register, orderer: &'a Expr, turn: Register) {
        let first = self.item(left, Value::Constant(0));
        self.code.assign(turn, first);
        self.skippable(|emitter, end| {
            let (count, left) = (emitter.length(left), emitter.code.held_in(left));
            emitter
                .code
                .branch(count, Comparison::AtMost, Val::number(1), end);
            let chooser = emitter.value(orderer).shared();
            // To be offered a hidden card would give it away, so that goes first.
            emitter.each_of(left, Walk::Looking, &mut |emitter, card, next| {
                let is_known = emitter.builtin_value(Builtin::Knows, &[chooser, card]);
                emitter.code.branch_on(true, is_known, next);
                emitter.code.assign(turn, card);
                emitter.code.jump(end);
            });
            emitter.each_of(left, Walk::Looking, &mut |emitter, card, next| {
                emitter.skippable(|emitter, is_effect| {
                    let (kind, real) = (
                        emitter.inspect(Property::Kind, card),
                        emitter.model.all_kinds() as i64,
                    );
                    emitter
                        .code
                        .branch(kind, Comparison::Disjoint, Val::number(real), is_effect);
                    emitter.offer_choice(card);
                    emitter.code.jump(next);
                });
                // A lasting effect lies in no zone that a player sees, and goes by its maker's name.
                let design = emitter.inspect(Property::Design, card);
                emitter.offer_choice(design);
            });
            let player = emitter.ask(Chooser::asked(chooser, "choose the card that reacts first"));
            emitter.code.emit(Instruction::Wait {});
            let [card, design] =
                [Type::Card, Type::Design].map(|ty| emitter.answered_value(player, ty).shared());
            emitter.each_of(left, Walk::Looking, &mut |emitter, other, next| {
                emitter.skippable(|emitter, is_meant| {
                    emitter
                        .code
                        .branch(other, Comparison::Equal, card, is_meant);
                    emitter.compare(other, Comparison::Equal, design, false, next);
                });
                emitter.code.assign(turn, other);
                emitter.code.jump(end);
            });
        });
    }

    /// In a handler of such an event. It jumps unless it is this card's turn.
    pub fn require_turn(&mut self, event: PhraseId, condition: Option<&'a Expr>, end: Label) {
        let parts = self.model.phrase(event).holes.len();
        let (turn, ready) = (self.code.parameter(parts), self.code.parameter(parts + 1));
        let own = self.code.held_in(Register::SOURCE).shared();
        self.skippable(|emitter, is_its_turn| {
            emitter
                .code
                .branch(turn, Comparison::Equal, own, is_its_turn);
            emitter.code.branch_on(true, turn, end);
            emitter.require(condition, end);
            let ready = emitter.code.load(ready);
            emitter.push(ready, own);
            emitter.code.jump(end);
        });
    }
}
