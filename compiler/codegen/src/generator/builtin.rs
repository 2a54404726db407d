//! The kernel's own verbs and values, which `prelude.evc` gives their words.

use super::host::Chore;
use evc_bytecode::{Comparison, Instruction, Operator, Property, Register, Type};
use evc_model::Builtin;
use evc_model::Phrase;

use super::builder::{Known, Label, Val};
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::standing::{Scope, Upset};

impl Emitter<'_, '_> {
    pub fn builtin_value(&mut self, builtin: Builtin, arguments: &[Val]) -> Val {
        match builtin {
            Builtin::Inspect(property) => self.inspect(self.plainest(property), arguments[0]),
            Builtin::AreAllies => {
                let shared = self.seats_in_common(arguments[0], arguments[1]);
                self.code.compute(Operator::Least, shared, Val::number(1))
            }
            Builtin::Copies => self.get_hidden(Hidden::Copies, arguments[0]),
            Builtin::KindCount => self.get_hidden(Hidden::KindCount, arguments[0]),
            Builtin::Errand(errand) => self.ask_card(errand, arguments),
            Builtin::IsTurned => self.get_hidden(Hidden::IsBack, arguments[0]),
            Builtin::WasActivated => {
                let card = self.converted(arguments[0], Type::Card);
                self.get_hidden(Hidden::Activated, card)
            }
            Builtin::Origin => {
                let card = self.converted(arguments[0], Type::Card);
                self.get_hidden(Hidden::Origin, card)
            }
            Builtin::TargetOf => {
                let card = self.converted(arguments[0], Type::Card);
                let target = self.kept_target((Type::Card, 0), card);
                self.code.held_in(target)
            }
            Builtin::Meld(part) => self.melded(arguments[0], part),
            Builtin::SeatedAt(seat) => self.seated_at(seat),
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
                let span = (self.code).compute(Operator::Subtract, arguments[1], arguments[0]);
                let sides = self.code.compute(Operator::Add, span, Val::number(1));
                let sides = self.code.load(sides);
                let roll = (self.code).produce(Type::Number, |to| Instruction::Roll { to, sides });
                (self.code).compute(
                    Operator::Add,
                    roll.knowing(Known::AtLeastZero),
                    arguments[0],
                )
            }
            _ => unreachable!("the prelude declares the others as verbs"),
        }
    }

    pub fn builtin_verb(
        &mut self,
        verb: &Phrase,
        builtin: Builtin,
        arguments: &[Val],
        result: Option<Register>,
    ) {
        if let (true, &[card, ref place @ .., zone]) = (builtin.is_move(), arguments) {
            let bottom = (builtin == Builtin::MoveToBottom).then_some(Val::number(1));
            let face_down = builtin == Builtin::MoveFaceDown;
            return self.move_card(
                card,
                zone,
                bottom.or(place.first().copied()),
                face_down,
                result,
            );
        }
        let registers: Vec<Register> = arguments.iter().map(|&val| self.code.load(val)).collect();
        let made = |emitter: &mut Self| result.unwrap_or_else(|| emitter.code.register(Type::Card));
        let instruction = match (builtin, registers.as_slice()) {
            (Builtin::MakeChecks, _) => {
                self.make_checks(Scope::All);
                return self.raise(result);
            }
            (Builtin::Errand(_) | Builtin::Aim(_) | Builtin::Activate, _) => {
                return self.instruct_card(builtin, arguments[0], result);
            }
            (
                Builtin::Redirect
                | Builtin::LoseAbilities
                | Builtin::LoseChanges
                | Builtin::Mimic
                | Builtin::TurnOver,
                _,
            ) => {
                return self
                    .attempt(|emitter, failed| emitter.alter(builtin, arguments, result, failed));
            }
            // Without a winner the instruction is a draw.
            (Builtin::Finish, &[winner]) => {
                return self.skippable(|emitter, nobody| {
                    emitter.code.branch_on(false, arguments[0], nobody);
                    emitter.code.emit(Instruction::Finish { winner });
                });
            }
            (Builtin::Create, &[design, owner]) => {
                let to = made(self);
                self.code.emit(Instruction::Create { to, design, owner });
                if self.is_foreseeable(verb.holes[0].local()) {
                    self.code.emit(Instruction::Foresee { card: to });
                }
                return;
            }
            (Builtin::Duplicate, &[card, owner]) => {
                let to = made(self);
                self.code.emit(Instruction::Duplicate { to, card, owner });
                self.forget_checks(self.code.held_in(to));
                self.chore(Chore::Copy, &[arguments[0], self.code.held_in(to)], 0);
                return self.mark_leaving(&[self.code.held_in(to)], false);
            }
            (Builtin::Lose, _) => Instruction::Lose {},
            (Builtin::FinishByScore, _) => Instruction::FinishByScore {},
            (Builtin::Join, &[player, ref other @ ..]) => Instruction::Join {
                player,
                team_of: other.first().copied(),
            },
            (Builtin::Shuffle, &[zone]) => Instruction::Shuffle { zone },
            (Builtin::Become, &[card, design]) => Instruction::Become { card, design },
            (Builtin::Reveal, &[card, ref player @ ..]) => Instruction::Reveal {
                card,
                player: player.first().copied(),
            },
            (Builtin::Conceal, &[card]) => Instruction::Conceal { card },
            (Builtin::PassTurn, &[player]) => Instruction::PassTurn { player },
            _ => Instruction::Finish {
                winner: self.code.blank(Type::Player),
            },
        };
        if builtin == Builtin::Become {
            self.transforming(arguments[0], |emitter| emitter.code.emit(instruction));
            self.check_at_once(Upset::Arrival(arguments[0], None));
        } else {
            self.code.emit(instruction);
        }
        if let Some(result) = result {
            let card = arguments
                .first()
                .copied()
                .filter(|val| val.ty == Type::Card);
            self.code.assign(result, card.unwrap_or(Val::number(1)));
        }
    }

    /// A verb that changes its first card where it is, and gives that back.
    fn alter(&mut self, builtin: Builtin, cards: &[Val], result: Option<Register>, failed: Label) {
        cards
            .iter()
            .for_each(|&card| self.code.branch_on(false, card, failed));
        let card = cards[0].shared();
        match builtin {
            Builtin::Redirect => self.keep_target((Type::Card, 0), card, cards[1]),
            Builtin::LoseAbilities => self.chore(Chore::LoseAbilities, cards, 0),
            Builtin::LoseChanges => self.chore(Chore::LoseChanges, cards, 0),
            Builtin::Mimic => self.mimic(card, cards[1]),
            _ => self.turn_over(card, failed),
        }
        if matches!(builtin, Builtin::Mimic | Builtin::TurnOver) {
            self.check_at_once(Upset::Arrival(card, None));
        }
        if let Some(result) = result {
            self.code.assign(result, card);
        }
    }

    /// The result is the card, if it has come to be in the zone.
    fn move_card(
        &mut self,
        moved: Val,
        target: Val,
        place: Option<Val>,
        face_down: bool,
        result: Option<Register>,
    ) {
        let (card, zone) = (self.code.load(moved), self.code.load(target));
        let place = place.map(|place| self.code.load(place));
        let sort = match target.known {
            Known::Zone(zone) => Some(zone),
            _ => None,
        };
        let may_be_in_play = moved.known != Known::OutOfPlay;
        let moved = moved.shared().knowing(Known::Nothing);
        let was_in = may_be_in_play.then(|| self.before_move(moved, sort));
        self.code.emit(Instruction::Move {
            card,
            zone,
            place,
            face_down,
        });
        if let Some(was_in) = was_in.flatten() {
            self.after_move(moved, was_in);
        }
        if may_be_in_play {
            self.show_front(moved);
        }
        if result.is_some() || self.shortfall.is_some() {
            self.attempt(|emitter, refused| {
                let now = emitter.inspect(Property::Zone, moved);
                emitter
                    .code
                    .branch(now, Comparison::Unequal, target, refused);
                if let Some(result) = result {
                    emitter.code.assign(result, moved);
                }
            });
        }
        self.check_at_once(Upset::Arrival(moved, sort));
    }
}
