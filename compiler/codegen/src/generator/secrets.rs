//! Facts that are told, and turns that are taken in secret.
//!
//! A secret turn is written twice. In the *rehearsal* each player makes the decisions, nothing
//! changes, and the answers are sealed. Then the steps run for each player, with those answers.

use evc_bytecode::{AttributeId, Comparison, Instruction, Register, Type};
use evc_model::walk::Node;
use evc_model::{Claim, Code, Diagnostic, Expr, ExprKind, LocalId, Stmt, Telling, Ty};

use super::builder::{Builder, Val};
use super::emitter::Emitter;
use super::selection::Walk;

impl<'a> Emitter<'a, '_> {
    pub fn tell(&mut self, told: &'a Telling) {
        let players = self.value_as(&told.players, Ty::Players).shared();
        let is_their =
            &mut |node: Node<'_>| matches!(node, Node::Expr(expr) if expr.is_local(told.player));
        if !(Node::Expr(&told.cards).any(is_their) || Node::Expr(&told.fact).any(is_their)) {
            return self.tell_all(told, players);
        }
        self.each_of(players, Walk::Looking, &mut |emitter, player, _| {
            emitter.bind(told.player, player);
            let one = emitter.val_as(player, Ty::Players);
            emitter.tell_all(told, one);
        });
    }

    fn tell_all(&mut self, told: &'a Telling, players: Val) {
        let cards = self.wanted(&told.cards);
        let cards = self.val_as(cards, Ty::Cards).shared();
        if let (ExprKind::Attribute { attribute, .. }, false) =
            (&told.fact.kind, told.fact.ty == Ty::Flag)
        {
            return self.each_of(cards, Walk::Looking, &mut |emitter, card, _| {
                let value = emitter.with(told.candidate, card, |emitter| emitter.value(&told.fact));
                let one = emitter.val_as(card, Ty::Cards);
                emitter.emit_tell(
                    [players, one, one, value],
                    Some(*attribute),
                    Comparison::Equal,
                );
            });
        }
        let claim =
            Claim::of(&told.fact, told.candidate).expect("the resolver has found the claim");
        let value = claim
            .value
            .map_or_else(|value| self.value(value), Val::number);
        let fitting = self.code.blank(Type::Cards);
        self.each_of(cards, Walk::Looking, &mut |emitter, card, next| {
            emitter.with(told.candidate, card, |emitter| {
                emitter.branch(&told.fact, false, next)
            });
            emitter.push(fitting, card);
        });
        let fitting = self.code.held_in(fitting);
        self.emit_tell(
            [players, cards, fitting, value],
            claim.attribute,
            claim.comparison,
        );
    }

    fn emit_tell(
        &mut self,
        operands: [Val; 4],
        attribute: Option<AttributeId>,
        comparison: Comparison,
    ) {
        let [players, cards, fitting, value] = operands.map(|val| self.code.load(val));
        self.code.emit(Instruction::Tell {
            players,
            cards,
            fitting,
            attribute,
            comparison,
            value,
        });
    }

    pub fn secret_turn(&mut self, players: &'a Expr, player: LocalId, body: &'a [Stmt]) {
        let players = self.value_as(players, Ty::Players).shared();
        self.reporting_to(None, |emitter| {
            emitter.each_in_secret(
                players,
                |player| Instruction::Seal { player },
                &mut |emitter, who| {
                    emitter.skippable(|emitter, end| {
                        let outer = emitter.code.rehearsal.replace(end);
                        emitter.bind(player, who);
                        emitter.body(body);
                        emitter.code.rehearsal = outer;
                    });
                },
            );
        });
        let site = self.site;
        self.each_in_secret(players, |player| Instruction::Unseal { player }, &mut |emitter, who| {
            let start = emitter.code.instruction_count();
            emitter.bind(player, who);
            emitter.body(body);
            if decides_too_late(&emitter.code, start) {
                let message = "a decision in this secret turn comes after a step that it could depend on";
                let help = "Make all decisions first, and name their answers with `let`. Several cards \
                            are one decision: `choose 3 cards`. Or begin another secret turn.";
                emitter.generator.report(Diagnostic::error(Code::LateSecret, site, message).help(help));
            }
        });
    }

    fn each_in_secret(
        &mut self,
        players: Val,
        begin: fn(Register) -> Instruction,
        turn: &mut dyn FnMut(&mut Self, Val),
    ) {
        let outer = (self.is_secret, self.secret_turn);
        self.each_of(players, Walk::Looking, &mut |emitter, who, _| {
            let register = emitter.code.load(who);
            emitter.code.emit(begin(register));
            (emitter.is_secret, emitter.secret_turn) = (true, Some(who));
            turn(emitter, who);
        });
        (self.is_secret, self.secret_turn) = outer;
        let nobody = self.code.blank(Type::Player);
        self.code.emit(begin(nobody));
    }
}

/// Whether the rehearsal of the code from `start` on would miss a question, or put it wrongly. It
/// ends at the first step that acts, and passes over those that only store a value.
fn decides_too_late(code: &Builder, start: usize) -> bool {
    let all = || start..code.instruction_count();
    let asks_after = |from: Vec<usize>| {
        let is_own_question = |at: usize| {
            let asks = matches!(
                code.instruction(at),
                Instruction::Ask { .. } | Instruction::AskSeveral { .. }
            );
            asks && !code.acts_at(at)
        };
        code.reached_from(from, start)
            .into_iter()
            .any(is_own_question)
    };
    let stored = |at: usize| match *code.instruction(at) {
        Instruction::Set { attribute, .. } | Instruction::SetShared { attribute, .. } => {
            Some(attribute)
        }
        _ => None,
    };
    let is_read_before_a_question = |at: usize| {
        let reads_it = |&later: &usize| match *code.instruction(later) {
            Instruction::Get { attribute, .. } | Instruction::GetShared { attribute, .. } => {
                Some(attribute) == stored(at)
            }
            _ => false,
        };
        asks_after(
            code.reached_from(vec![at], start)
                .into_iter()
                .filter(reads_it)
                .collect(),
        )
    };
    asks_after(all().filter(|&at| code.acts_at(at)).collect())
        || all()
            .filter(|&at| stored(at).is_some())
            .any(is_read_before_a_question)
}
