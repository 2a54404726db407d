//! Teams, and players who are out of the game. A game without them gets no code for them.

use evc_bytecode::{Comparison, Instruction, Operator, Property, Register, Type};
use evc_model::{Builtin, Expr, ExprKind, Ty};

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::hidden::Hidden;

impl<'a> Emitter<'a, '_> {
    /// The cheapest property that means the same in this game.
    pub fn plainest(&self, property: Property) -> Property {
        match property {
            Property::NextEnemy if self.model.has_teams() => property,
            Property::NextEnemy | Property::NextPlayer if self.generator.usage.eliminates => {
                Property::NextInGame
            }
            Property::NextEnemy => Property::NextPlayer,
            other => other,
        }
    }

    /// As a test, "enemy" is any player of another team, and "ally" any other of yours.
    pub fn branch_if_player(&mut self, player: Val, wanted: &'a Expr, when: bool, target: Label) {
        if !matches!(wanted.kind, ExprKind::Enemy | ExprKind::Ally) {
            let wanted = self.value(wanted);
            return (self.code).branch_when(when, player, Comparison::Equal, wanted, target);
        }
        self.branch_on_all(when, target, |emitter, failed| {
            emitter
                .code
                .branch(player, Comparison::Equal, emitter.you, failed);
            emitter.code.branch_on(false, player, failed);
            if emitter.model.has_teams() {
                let shared = emitter.seats_in_common(player, emitter.you);
                (emitter.code).branch_on(matches!(wanted.kind, ExprKind::Enemy), shared, failed);
            }
        });
    }

    /// It is zero unless the two are on one team.
    pub fn seats_in_common(&mut self, one: Val, other: Val) -> Val {
        let [one, other] = [one, other].map(|player| self.inspect(Property::Team, player));
        self.code.compute(Operator::Intersection, one, other)
    }

    /// Several players win or lose at once, and not one after the other.
    pub fn seal_fate(&mut self, fate: Builtin, players: &'a Expr, result: Option<Register>) {
        let players = self.wanted(players);
        let players = self.val_as(players, Ty::Players);
        let players = self.code.load(players);
        if fate == Builtin::Finish {
            return self.code.emit(Instruction::Win { players });
        }
        self.code.emit(Instruction::Eliminate { players });
        self.raise(result);
        self.finish_if_decided();
    }

    /// Those who are found to be out by one sweep of the checks go out together.
    pub fn count_sweep(&mut self, change: i64) {
        if self.generator.usage.eliminates {
            let sweeps = self.generator.hidden(Hidden::Sweeps);
            let count = self.get(sweeps, None);
            let count = self.code.compute(Operator::Add, count, Val::number(change));
            self.set(sweeps, None, count);
            self.finish_if_decided();
        }
    }

    fn finish_if_decided(&mut self) {
        self.skippable(|emitter, later| {
            let sweeps = emitter.generator.hidden(Hidden::Sweeps);
            let count = emitter.get(sweeps, None);
            emitter.code.branch_on(true, count, later);
            emitter.code.emit(Instruction::FinishIfDecided {});
        });
    }

    /// A player who goes out in their own turn loses the rest of it.
    pub fn branch_if_out(&mut self, turn_end: Label) {
        if self.generator.usage.eliminates {
            self.scoped(|emitter| {
                let is_out = emitter.inspect(Property::IsOut, emitter.you);
                emitter.code.branch_on(true, is_out, turn_end);
            });
        }
    }

    /// So many seats after the first, whoever is out of the game.
    pub fn seated_at(&mut self, seat: u8) -> Val {
        let first = Val::constant(Type::Player, 1);
        (0..seat).fold(first, |player, _| {
            self.inspect(Property::NextPlayer, player)
        })
    }
}
