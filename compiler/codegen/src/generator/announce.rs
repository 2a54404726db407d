//! Announcing an event.

use evc_bytecode::{Instruction, Operator, Register, Type};
use evc_model::walk::Node;
use evc_model::*;

use super::builder::{Known, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::register_type;

impl<'a> Emitter<'a, '_> {
    /// Whether a step only announces events that are for listeners alone, and have none.
    pub fn is_unheard(&self, step: &Stmt) -> bool {
        let usage = self.generator.usage;
        let is_idle = match &step.kind {
            StmtKind::Announce(call) => {
                let body = &self.model.phrase(call.phrase).body;
                matches!(body, Body::Event(event) if event.is_for_listeners)
                    && !usage.heard.contains(&call.phrase)
                    && !usage.read_locals.contains(&step.result())
            }
            StmtKind::If {
                then, otherwise, ..
            } => {
                let mut steps = then.iter().chain(otherwise).peekable();
                steps.peek().is_some() && with_room(|| steps.all(|step| self.is_unheard(step)))
            }
            _ => false,
        };
        is_idle && !self.is_asked_about(step) && !self.model.has_chance_or_choice(Node::Stmt(step))
    }

    /// The rest of its block carries out what a step announces, and a log says so.
    pub fn go_on_within_event(&mut self, step: &Stmt) {
        if let StmtKind::Announce(call) = &step.kind
            && matches!(&self.model.phrase(call.phrase).body, Body::Event(event) if !event.is_minor)
        {
            self.code.line.2 = self.code.line.2.saturating_add(1);
        }
    }

    pub fn announce_call(&mut self, call: &'a Call, result: Option<Register>) {
        let holes = &self.model.phrase(call.phrase).holes;
        // The game must go the same way whether or not anybody listens.
        for (argument, hole) in call.arguments.iter().zip(holes) {
            if let Some(name) = argument.as_ref().filter(|given| is_lent(given, hole)) {
                let val = self.value(name);
                if hole.is_amount() && val.known != Known::AtLeastZero {
                    let register = self.code.load(val);
                    self.code.update(register, Operator::Most, Val::number(0));
                }
            }
        }
        let payload = |emitter: &mut Self| -> Vec<Register> {
            let parts = call.arguments.iter().zip(holes);
            (parts.map(|(argument, hole)| emitter.payload_part(argument.as_ref(), hole))).collect()
        };
        let early = (self.model.has_chance_or_choice(Node::Call(call))).then(|| payload(self));
        self.announce(call.phrase, result, |emitter| {
            early.unwrap_or_else(|| payload(emitter))
        });
    }

    fn payload_part(&mut self, argument: Option<&'a Expr>, hole: &'a Hole) -> Register {
        let register = match argument.or(hole.default.as_ref()) {
            None => self.code.blank(register_type(hole.ty)),
            Some(value) => {
                let val = self.value_as(value, hole.ty);
                self.note_argument(value, val);
                match hole.is_amount() {
                    _ if argument.is_some_and(|given| is_lent(given, hole)) => self.code.load(val),
                    true => {
                        let val = self.code.at_least_zero(val);
                        self.part_in_register(val, hole)
                    }
                    false => self.part_in_register(val, hole),
                }
            }
        };
        // The default of a later hole may name this one.
        let val = self.code.held_in(register).shared();
        self.locals.insert(hole.local(), val);
        register
    }

    fn part_in_register(&mut self, val: Val, hole: &Hole) -> Register {
        match hole.is_changeable {
            true => self.code.own(val),
            false => self.code.load(val),
        }
    }

    /// The payload is built only if somebody listens. The result is whether it was not cancelled.
    pub fn announce(
        &mut self,
        event: PhraseId,
        result: Option<Register>,
        payload: impl FnOnce(&mut Self) -> Vec<Register>,
    ) {
        let hook = self.generator.hook(HookKey::Event(event));
        let orderer = self.model.orderer_of(event);
        let is_echoed = self.generator.usage.things.echoed.contains(&event);
        self.raise(result);
        self.skippable(|emitter, end| {
            if orderer.is_none() && !is_echoed {
                emitter.code.branch_if_quiet(hook, end);
            }
            let payload = payload(emitter);
            let parts: Vec<Val> = (payload.iter())
                .map(|&part| emitter.code.held_in(part).shared())
                .collect();
            let farewells = &emitter.generator.usage.farewells;
            let leaving: Vec<Val> = (parts.iter().enumerate())
                .filter_map(|(slot, &card)| farewells.contains(&(event, slot)).then_some(card))
                .collect();
            let cancelled = (emitter.model.phrase(event).can_be_cancelled())
                .then(|| emitter.code.register(Type::Number));
            emitter.mark_leaving(&leaving, true);
            emitter.exposed(|emitter| emitter.call_hooks(event, &payload, cancelled));
            emitter.mark_leaving(&leaving, false);
            let cancelled = cancelled.map_or(Val::number(0), |flag| emitter.code.held_in(flag));
            if let Some(result) = result {
                emitter.code.update(result, Operator::Subtract, cancelled);
            }
            if cancelled.as_constant().is_none() {
                emitter.fall_short_if(cancelled);
            }
            if let Some(&noted) = emitter.under_way.get(&event)
                && let Some(&card) = parts.iter().find(|part| part.ty == Type::Card)
            {
                emitter.code.branch_on(true, cancelled, end);
                emitter.end_present(event, noted);
                emitter.code.assign(noted, card);
                emitter.set_hidden(Hidden::UnderWay(event), card, card);
            }
        });
    }

    /// The event's own hook, and those for the reactions that are put in order or were granted.
    fn call_hooks(&mut self, event: PhraseId, payload: &[Register], cancelled: Option<Register>) {
        let (own, orderer) = (HookKey::Event(event), self.model.orderer_of(event));
        let keys = match orderer {
            Some(_) if self.model.phrase(event).is_ahead() => vec![HookKey::InTurn(event), own],
            Some(_) => vec![own, HookKey::InTurn(event)],
            None if self.generator.usage.things.echoed.contains(&event) => {
                vec![own, HookKey::Echo(event)]
            }
            None => vec![own],
        };
        self.skippable(|emitter, end| {
            for (index, key) in keys.into_iter().enumerate() {
                if let Some(flag) = cancelled.filter(|_| index > 0) {
                    emitter
                        .code
                        .branch_on(true, emitter.code.held_in(flag), end);
                }
                if let (HookKey::InTurn(_), Some(orderer)) = (key, orderer) {
                    cancelled
                        .into_iter()
                        .for_each(|flag| emitter.code.assign(flag, Val::number(0)));
                    emitter.react_in_turn(event, orderer, payload, cancelled);
                } else {
                    let (hook, payload) = (emitter.generator.hook(key), payload.to_vec());
                    emitter.code.emit(Instruction::Announce {
                        hook,
                        payload,
                        cancelled,
                    });
                }
            }
        });
    }

    /// Emits the body of a verb or an action. Its events are the present ones until it ends.
    pub fn announcing(&mut self, phrase: &'a Phrase, emit: impl FnOnce(&mut Self)) {
        let mut events = Vec::new();
        let asked = &self.generator.usage.asked_as_earlier;
        // The steps that a verb is given may leave it without passing its end.
        if !asked.is_empty() && !phrase.takes_steps() {
            for step in phrase.steps() {
                Node::Stmt(step).walk(&mut |node| match node {
                    Node::Call(call) if asked.contains(&call.phrase) => events.push(call.phrase),
                    _ => {}
                });
            }
        }
        events.sort_unstable();
        events.dedup();
        let own = (events.into_iter()).map(|event| (event, self.code.blank(Type::Card)));
        let own = own.collect();
        let outer = std::mem::replace(&mut self.under_way, own);
        emit(self);
        for (event, noted) in std::mem::replace(&mut self.under_way, outer) {
            self.end_present(event, noted);
        }
    }

    fn end_present(&mut self, event: PhraseId, noted: Register) {
        let (card, nothing) = (self.code.held_in(noted), Val::constant(Type::Card, 0));
        self.set_hidden(Hidden::UnderWay(event), card, nothing);
    }
}

/// A changeable part that is given as a name keeps what the handlers make of it.
fn is_lent(argument: &Expr, hole: &Hole) -> bool {
    hole.is_changeable && matches!(argument.kind, ExprKind::Local(_))
}
