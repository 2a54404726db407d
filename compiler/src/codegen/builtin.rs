//! The kernel's own verbs and values, which `prelude.evc` gives their words.

use evc_runtime::bytecode::{Comparison, Instruction, Operator, Property, Register, Type};

use super::builder::Val;
use super::emitter::Emitter;
use crate::model::Builtin;

impl Emitter<'_, '_> {
    pub fn builtin_value(&mut self, builtin: Builtin, arguments: &[Val]) -> Val {
        match builtin {
            Builtin::Inspect(property) => self.inspect(property, arguments[0]),
            Builtin::Query(query) => self.query(query),
            Builtin::Compute(operator) => self.code.compute(operator, arguments[0], arguments[1]),
            Builtin::Knows => {
                let card = self.converted(arguments[1], Type::Card);
                let (player, card) = (self.code.load(arguments[0]), self.code.load(card));
                (self.code).produce(Type::Number, |to| Instruction::Knows { to, player, card })
            }
            Builtin::CardAt => {
                let (place, zone) = (self.code.load(arguments[0]), self.code.load(arguments[1]));
                (self.code).produce(Type::Card, |to| Instruction::CardAt { to, zone, place })
            }
            Builtin::Roll => {
                let span = self
                    .code
                    .compute(Operator::Subtract, arguments[1], arguments[0]);
                let sides = self.code.compute(Operator::Add, span, Val::number(1));
                let sides = self.code.load(sides);
                let roll = (self.code).produce(Type::Number, |to| Instruction::Roll { to, sides });
                self.code.compute(Operator::Add, roll, arguments[0])
            }
            _ => Val::constant(Type::Player, 1),
        }
    }

    pub fn builtin_verb(&mut self, builtin: Builtin, arguments: &[Val], result: Option<Register>) {
        let registers: Vec<Register> = arguments.iter().map(|&val| self.code.load(val)).collect();
        let first = registers.first().copied();
        let made = |emitter: &mut Self| result.unwrap_or_else(|| emitter.code.register(Type::Card));
        let instruction = match (builtin, registers.as_slice()) {
            (Builtin::Move, &[card, zone]) => {
                return self.move_card(card, zone, None, false, result);
            }
            (Builtin::MoveFaceDown, &[card, zone]) => {
                return self.move_card(card, zone, None, true, result);
            }
            (Builtin::MoveToPlace, &[card, place, zone]) => {
                return self.move_card(card, zone, Some(place), false, result);
            }
            (Builtin::MoveToBottom, &[card, zone]) => {
                let place = self.code.load(Val::number(1));
                return self.move_card(card, zone, Some(place), false, result);
            }
            (Builtin::Create, &[design, owner]) => {
                let to = made(self);
                return self.code.emit(Instruction::Create { to, design, owner });
            }
            (Builtin::Duplicate, &[card, owner]) => {
                let to = made(self);
                return self.code.emit(Instruction::Duplicate { to, card, owner });
            }
            (Builtin::Shuffle, &[zone]) => Instruction::Shuffle { zone },
            (Builtin::Become, &[card, design]) => Instruction::Become { card, design },
            (Builtin::Reveal, &[card, ref player @ ..]) => Instruction::Reveal {
                card,
                player: player.first().copied(),
            },
            (Builtin::Conceal, &[card]) => Instruction::Conceal { card },
            (Builtin::PassTurn, &[player]) => Instruction::PassTurn { player },
            _ => Instruction::Finish {
                winner: first.unwrap_or_else(|| self.code.blank(Type::Player)),
            },
        };
        self.code.emit(instruction);
        if let Some(result) = result {
            let card = arguments
                .first()
                .copied()
                .filter(|val| val.ty == Type::Card);
            self.code.assign(result, card.unwrap_or(Val::number(1)));
        }
    }

    /// The result is the card, if it has come to be in the zone.
    fn move_card(
        &mut self,
        card: Register,
        zone: Register,
        place: Option<Register>,
        face_down: bool,
        result: Option<Register>,
    ) {
        let moved = self.code.held_in(card).shared();
        self.note_last_values(moved);
        self.code.emit(Instruction::Move {
            card,
            zone,
            place,
            face_down,
        });
        let Some(result) = result else { return };
        self.skippable(|emitter, end| {
            let now = emitter.inspect(Property::Zone, moved);
            (emitter.code).branch(now, Comparison::Unequal, emitter.code.held_in(zone), end);
            emitter.code.assign(result, moved);
        });
    }
}
