//! Verbs. One that is given several cards or players is done to each, passes over what does not
//! fit its holes, and gives back what it really affected.

use evc_runtime::bytecode::{FunctionId, Instruction, Register, Type, Value};

use super::builder::{Label, Val};
use super::emitter::{Emitter, Exit};
use super::filter::Usually;
use super::selection::Walk;
use super::{Generator, Signature, register_type};
use crate::Diagnostic;
use crate::model::walk::Node;
use crate::model::*;

/// A verb with at most this many nodes is inlined everywhere.
const SMALL_VERB: usize = 20;
/// Inlining stops when a function has this many instructions, or registers in use.
const INSTRUCTIONS_TO_INLINE: usize = 4000;
const REGISTERS_TO_INLINE: usize = 100;

impl<'a> Generator<'a> {
    fn verb_function(&mut self, id: PhraseId) -> FunctionId {
        if let Some(&function) = self.verbs.get(&id) {
            return function;
        }
        let phrase = self.model.phrase(id);
        let result = register_type(phrase.result());
        // A list is given back in one that the caller lends.
        let lent = result.is_list().then_some(result);
        let signature = Signature {
            name: phrase.name.clone(),
            parameters: (phrase.holes.iter().map(|hole| register_type(hole.ty)))
                .chain(lent)
                .collect(),
            result: lent.is_none().then_some(result),
            site: phrase.site,
        };
        let function = self.function(signature, move |emitter| {
            for (index, hole) in phrase.holes.iter().enumerate() {
                emitter
                    .locals
                    .insert(hole.local(), emitter.code.parameter(index));
            }
            let register = match lent {
                Some(_) => emitter
                    .code
                    .load(emitter.code.parameter(phrase.holes.len())),
                None => emitter.code.blank(result),
            };
            emitter.verb_body(id, Some(register));
            if lent.is_some() {
                Value::Constant(0)
            } else {
                register.into()
            }
        });
        self.verbs.insert(id, function);
        function
    }
}

impl<'a> Emitter<'a, '_> {
    /// The result register holds zero, or an empty list.
    pub fn do_verb(&mut self, call: &'a Call, result: Option<Register>) {
        let Some(doer) = call.doer else {
            return self.do_as(call, None, false, result);
        };
        let hole = &self.model.phrase(call.phrase).holes[0];
        let Some(players) = call.arguments[0].as_ref().or(hole.default.as_ref()) else {
            return self.do_as(call, None, false, result);
        };
        let is_spread = players.ty.is_list();
        let mut do_as = |emitter: &mut Self, player: Val, _| {
            emitter.locals.insert(doer, player.shared());
            emitter.begin_test_step(player);
            emitter.do_as(call, Some(player.shared()), is_spread, result);
        };
        if is_spread {
            return self.each(players, Walk::Acting, &mut do_as);
        }
        let player = self.value(players);
        self.skippable(|emitter, end| do_as(emitter, player, end));
    }

    fn do_as(
        &mut self,
        call: &'a Call,
        doer: Option<Val>,
        is_spread: bool,
        result: Option<Register>,
    ) {
        let holes = &self.model.phrase(call.phrase).holes;
        let mut given = Vec::new();
        for (index, (argument, hole)) in call.arguments.iter().zip(holes).enumerate() {
            given.push(match argument {
                _ if index == 0 && doer.is_some() => doer,
                _ if hole.ty == Ty::Steps => {
                    let steps = match argument.as_ref().map(|argument| &argument.kind) {
                        Some(ExprKind::Steps(steps)) => steps.as_slice(),
                        _ => &[],
                    };
                    self.steps.insert(hole.local(), (steps, self.exits.len()));
                    None
                }
                Some(argument) if hole.ty.is_list() => Some(self.value_as(argument, hole.ty)),
                Some(argument) => Some(
                    self.test_card(argument, hole, doer)
                        .unwrap_or_else(|| self.value(argument)),
                ),
                None => None,
            });
        }
        self.spread(call.phrase, given, is_spread, result);
    }

    /// Loops over the first list that stands where one value is wanted, until there is none.
    fn spread(
        &mut self,
        id: PhraseId,
        mut given: Vec<Option<Val>>,
        is_spread: bool,
        result: Option<Register>,
    ) {
        let phrase = self.model.phrase(id);
        let several =
            (given.iter().zip(&phrase.holes))
                .enumerate()
                .find_map(|(index, (val, hole))| {
                    let takes_one = !hole.ty.is_list() && hole.ty != Ty::Zone;
                    Some((
                        index,
                        val.filter(|val| takes_one && val.ty.item().is_some())?,
                    ))
                });
        if let Some((index, list)) = several {
            given
                .iter_mut()
                .flatten()
                .for_each(|val| *val = val.shared());
            return self.each_of(list, Walk::Acting, &mut |emitter, item, _| {
                given[index] = Some(item);
                emitter.spread(id, given.clone(), true, result);
            });
        }
        for (val, hole) in given.iter_mut().zip(&phrase.holes) {
            *val = val.map(|val| self.converted(val, register_type(hole.ty)));
        }
        let (Some(result), true) = (result, is_spread) else {
            return self.invoke(id, given, result);
        };
        let one = self.code.blank(register_type(phrase.result()));
        self.invoke(id, given, Some(one));
        self.collect(result, self.code.held_in(one), phrase.result());
    }

    /// Does a verb once.
    pub fn invoke(&mut self, id: PhraseId, given: Vec<Option<Val>>, result: Option<Register>) {
        let phrase = self.model.phrase(id);
        // The verb may be the very one that is being written.
        let outer: Vec<(LocalId, Val)> = (phrase.holes.iter().map(Hole::local))
            .filter_map(|local| Some((local, *self.locals.get(&local)?)))
            .collect();
        let arguments = self.bind_holes(&phrase.holes, given);
        let is_recursive = self.inlined.contains(&id);
        let takes_steps = phrase.holes.iter().any(|hole| hole.ty == Ty::Steps);
        if let Body::Builtin(builtin) = phrase.body {
            self.builtin_verb(builtin, &arguments, result);
        } else if takes_steps && is_recursive {
            let message = format!(
                "`{}` takes steps, so it cannot be used inside itself",
                phrase.name
            );
            self.generator
                .report(Diagnostic::error("cycle", self.site, message));
        } else if takes_steps || (!is_recursive && self.is_worth_inlining(phrase)) {
            self.verb_body(id, result);
        } else {
            self.call(id, &arguments, result);
        }
        self.locals.extend(outer);
    }

    fn is_worth_inlining(&self, phrase: &Phrase) -> bool {
        let mut nodes = 0;
        let mut roots = phrase.roots();
        roots.retain(|root| !matches!(root, Node::Stmt(step) if self.is_unheard(step)));
        (roots.into_iter()).for_each(|root| root.walk(&mut |_: Node<'_>| nodes += 1));
        let has_room = self.code.instruction_count() < INSTRUCTIONS_TO_INLINE
            && self.code.registers_in_use() < REGISTERS_TO_INLINE;
        has_room && !self.is_test && (self.is_hot || nodes <= SMALL_VERB)
    }

    fn call(&mut self, id: PhraseId, arguments: &[Val], result: Option<Register>) {
        let ty = register_type(self.model.phrase(id).result());
        let lent = ty
            .is_list()
            .then(|| result.unwrap_or_else(|| self.code.blank(ty)));
        let arguments = [self.source, self.you]
            .into_iter()
            .chain(arguments.iter().copied());
        let instruction = Instruction::Call {
            result: result.filter(|_| lent.is_none()),
            function: self.generator.verb_function(id),
            arguments: arguments
                .map(|val| val.value)
                .chain(lent.map(Value::from))
                .collect(),
        };
        self.code.emit(instruction);
    }

    /// The holes are bound.
    fn verb_body(&mut self, id: PhraseId, result: Option<Register>) {
        let phrase = self.model.phrase(id);
        let Body::Steps(steps) = &phrase.body else {
            return;
        };
        self.inlined.push(id);
        self.skippable(|emitter, failed| {
            emitter.check_holes(phrase, failed);
            let finished = emitter.code.label();
            emitter.exits.push(Exit {
                finished,
                failed,
                result: result.zip(phrase.returns.map(|(ty, _)| ty)),
            });
            emitter.block(steps);
            emitter.exits.pop();
            emitter.code.bind(finished);
            if let Some(result) = result.filter(|_| phrase.returns.is_none()) {
                let target = phrase
                    .target()
                    .map(|hole| emitter.locals[&phrase.holes[hole].local()]);
                emitter
                    .code
                    .assign(result, target.unwrap_or(Val::number(1)));
            }
        });
        self.inlined.pop();
    }

    /// Jumps if a value does not fit its hole. From a list, what does not fit is left out.
    pub fn check_holes(&mut self, phrase: &'a Phrase, failed: Label) {
        for hole in &phrase.holes {
            let val = self
                .locals
                .get(&hole.local())
                .copied()
                .unwrap_or(Val::number(0));
            let is_optional = hole.default.is_some();
            match &hole.filter {
                Some(filter) if hole.ty.is_list() => {
                    let fitting = self.code.blank(val.ty);
                    self.each_of(val, Walk::Looking, &mut |emitter, item, next| {
                        emitter.require_fit(item, ANY_KIND, filter, Usually::Anywhere, next);
                        emitter.push(fitting, item);
                    });
                    self.locals
                        .insert(hole.local(), self.code.held_in(fitting).shared());
                }
                Some(filter) => self.scoped(|emitter| {
                    emitter.require_fit(val, ANY_KIND, filter, Usually::Anywhere, failed);
                }),
                None if phrase.role != Role::Verb || is_optional => {}
                None if matches!(val.ty, Type::Card | Type::Design) => self.scoped(|emitter| {
                    if !emitter.require_kind(val, ANY_KIND, hole.kinds, failed) {
                        emitter.code.branch_on(false, val, failed);
                    }
                }),
                None => {}
            }
        }
    }
}
