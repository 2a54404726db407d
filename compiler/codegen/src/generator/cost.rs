//! Costs. They become a function that says whether all its steps were done in full. The machine
//! tries that on a copy of the game to see whether they could be paid, and calls it to pay them.

use evc_bytecode::{Comparison, FunctionId, Instruction, Operator, Register, Type, Value};
use evc_model::walk::Node;
use evc_model::*;

use super::builder::{Label, Val};
use super::choice::Chooser;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::selection::Walk;
use super::{Signature, register_type};

/// The highest X that is offered.
const MAX_X: i64 = 100;

/// The place of the first step, and the names that the steps take from outside.
pub(super) type Key = (Site, Vec<(LocalId, Type)>);

impl<'a> Emitter<'a, '_> {
    /// With its arguments, but for the last: a list, to which it adds what the `offering` gives.
    fn cost_function(
        &mut self,
        steps: &'a [Stmt],
        offering: Option<&'a Stmt>,
    ) -> (FunctionId, Vec<Value>) {
        let named = self
            .model
            .names_from_outside(&Vec::from_iter(steps.iter().map(Node::Stmt)));
        let known = |local: LocalId| Some((local, *self.locals.get(&local)?));
        let given = Vec::from_iter(named.into_keys().flatten().filter_map(known));
        let arguments = [self.source, self.you]
            .into_iter()
            .chain(given.iter().map(|&(_, val)| val));
        let arguments = arguments.map(|val| val.value).collect();
        let names = Vec::from_iter(given.iter().map(|&(local, val)| (local, val.ty)));
        let key = (steps[0].site, names.clone());
        if let Some(&function) = self.generator.costs.get(&key) {
            return (function, arguments);
        }
        let signature = Signature {
            name: "a cost".into(),
            parameters: names
                .iter()
                .map(|&(_, ty)| ty)
                .chain([Type::Cards])
                .collect(),
            result: Some(Type::Number),
            site: steps[0].site,
        };
        let function = self.generator.function(signature, move |emitter| {
            for (index, &(local, _)) in names.iter().enumerate() {
                emitter.bind(local, emitter.code.parameter(index));
            }
            let offered = emitter.code.load(emitter.code.parameter(names.len()));
            emitter.do_in_full(steps, offering, offered).into()
        });
        self.generator.costs.insert(key, function);
        (function, arguments)
    }

    /// What leaves no choice comes first, so that a choice is among what is really left.
    fn do_in_full(
        &mut self,
        steps: &'a [Stmt],
        offering: Option<&'a Stmt>,
        offered: Register,
    ) -> Register {
        let mut steps = Vec::from_iter(steps);
        steps.sort_by_cached_key(|&step| self.model.reaches(Node::Stmt(step), Node::is_decision));
        let [is_paid, is_short] = [(); 2].map(|()| self.code.blank(Type::Number));
        self.is_reaction = true;
        self.foresight.guards.push(None);
        self.skippable(|emitter, failed| {
            for step in steps {
                emitter.reporting_to(Some(is_short), |emitter| emitter.statement(step));
                // One that an `if you do` asks about reports to a flag of its own.
                let own = emitter.locals.get(&step.shortfall()).copied();
                for flag in own.into_iter().chain([emitter.code.held_in(is_short)]) {
                    emitter.code.branch_on(true, flag, failed);
                }
            }
            if let Some(&cards) = offering.and_then(|step| emitter.locals.get(&step.result())) {
                emitter.each_of(cards, Walk::Looking, &mut |emitter, card, _| {
                    emitter.push(offered, card)
                });
            }
            emitter.raise(Some(is_paid));
        });
        is_paid
    }

    fn trial(&mut self, steps: &'a [Stmt], offering: Option<&'a Stmt>) -> Val {
        let (function, mut arguments) = self.cost_function(steps, offering);
        arguments.push(self.code.blank(Type::Cards).into());
        self.code.produce(Type::Number, |to| Instruction::Trial {
            to,
            function,
            arguments,
        })
    }

    pub fn could(&mut self, who: &'a Expr, steps: &'a [Stmt]) -> Val {
        let player = self.value(who);
        self.with(LocalId::chooser(who.site), player, |emitter| {
            emitter.trial(steps, None)
        })
    }

    fn is_payable_with(&mut self, costs: &'a Costs, x: Val) -> Val {
        self.locals.extend(costs.x.map(|local| (local, x)));
        self.trial(&costs.steps, costs.offering())
    }

    /// An X of 0 may be too little for a step to be done in full, so 1 is tried too.
    pub fn require_payable(&mut self, costs: &'a Costs, failed: Label) {
        if costs.steps.is_empty() {
            return;
        }
        self.skippable(|emitter, is_payable| {
            for x in 0..=i64::from(costs.x.is_some()) {
                let could = emitter.is_payable_with(costs, Val::number(x));
                emitter.code.branch_on(true, could, is_payable);
            }
            emitter.code.jump(failed);
        });
    }

    fn choose_x(&mut self, costs: &'a Costs) -> Val {
        self.skippable(|emitter, end| {
            let x = emitter.code.blank(Type::Number);
            let val = emitter.code.held_in(x).shared();
            let again = emitter.code.here();
            let could = emitter.is_payable_with(costs, val);
            emitter.skippable(|emitter, next| {
                emitter.skippable(|emitter, is_too_dear| {
                    emitter.code.branch_on(false, could, is_too_dear);
                    emitter.offer_choice(val);
                    emitter.code.jump(next);
                });
                emitter.code.branch_on(true, val, end);
            });
            emitter.code.update(x, Operator::Add, Val::number(1));
            emitter
                .code
                .branch(val, Comparison::Greater, Val::number(MAX_X), end);
            emitter.code.jump(again);
        });
        let player = self.ask(Chooser::asked(self.you, "choose X"));
        self.code.emit(Instruction::Wait {});
        self.answered_value(player, Type::Number)
    }

    /// Names its X, and the cards that were chosen for it.
    pub fn pay(&mut self, costs: &'a Costs, failed: Label) {
        if costs.steps.is_empty() {
            return;
        }
        if let Some(local) = costs.x {
            let x = self.choose_x(costs);
            self.bind(local, x);
        }
        let (function, mut arguments) = self.cost_function(&costs.steps, costs.offering());
        let (offered, is_paid) = (
            self.code.blank(Type::Cards),
            self.code.register(Type::Number),
        );
        arguments.push(offered.into());
        let (you, nobody) = (self.code.load(self.you), self.code.blank(Type::Player));
        self.exposed(|emitter| {
            emitter.code.emit(Instruction::Insist { player: you });
            emitter.code.emit(Instruction::Call {
                result: Some(is_paid),
                function,
                arguments,
            });
            emitter.code.emit(Instruction::Insist { player: nobody });
        });
        self.code
            .branch_on(false, self.code.held_in(is_paid), failed);
        if let Some(step) = costs.offering() {
            let cards = match register_type(step.result_type()) {
                Type::Card => self.item(offered, Value::Constant(0)),
                _ => self.code.held_in(offered),
            };
            self.bind(step.result(), cards);
        }
    }

    /// The card keeps its X for its abilities.
    pub fn pay_for_card(&mut self, costs: &'a Costs, failed: Label) {
        self.require_payable(costs, failed);
        self.pay(costs, failed);
        if let Some(x) = costs.x {
            self.set_hidden(Hidden::X, self.source, self.locals[&x]);
        }
    }
}
