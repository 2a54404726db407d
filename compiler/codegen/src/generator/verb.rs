//! Verbs. One that is given several cards or players is done to each, passes over what does not
//! fit its holes, and gives back what it really affected.

use evc_bytecode::{FunctionId, Instruction, Register, Type, Value, ZoneSet};
use evc_model::Builtin;
use evc_model::walk::Node;
use evc_model::*;

use super::builder::{Known, Label, Val};
use super::emitter::{Emitter, Exit};
use super::filter::Usually;
use super::selection::Walk;
use super::{Generator, Signature, register_type};

/// A verb with at most this many nodes is inlined everywhere.
const SMALL_VERB: usize = 20;
/// Inlining stops when a function has this many instructions, or registers in use.
const INSTRUCTIONS_TO_INLINE: usize = 4000;
const REGISTERS_TO_INLINE: usize = 100;

/// What a verb may take for granted about the value in a hole.
pub(super) fn known_in(hole: &Hole) -> Known {
    match hole.is_amount() {
        true => Known::AtLeastZero,
        false if hole.is_signed => Known::Signed,
        false => Known::Nothing,
    }
}

impl<'a> Generator<'a> {
    /// One that `reports` is lent a list, to which it adds an item if it falls short.
    fn verb_function(&mut self, id: PhraseId, reports: bool) -> FunctionId {
        if let Some(&function) = self.verbs.get(&(id, reports)) {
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
                .chain(reports.then_some(Type::Numbers))
                .collect(),
            result: lent.is_none().then_some(result),
            site: phrase.site,
        };
        let function = self.function(signature, move |emitter| {
            emitter.is_reaction = true;
            emitter.foresight.guards.push(None);
            for (index, hole) in phrase.holes.iter().enumerate() {
                let is_recomputed =
                    (emitter.generator.usage.recomputed_locals).contains(&hole.local());
                let given = emitter.code.parameter(index);
                let given = match is_recomputed && hole.is_amount() {
                    true => given,
                    false => given.knowing(known_in(hole)),
                };
                emitter.locals.insert(hole.local(), given);
            }
            let further = |emitter: &mut Emitter<'_, '_>, index| {
                (emitter.code).load(emitter.code.parameter(phrase.holes.len() + index))
            };
            let register = match lent {
                Some(_) => further(emitter, 0),
                None => emitter.code.blank(result),
            };
            emitter.shortfall = reports.then(|| emitter.code.blank(Type::Number));
            emitter.verb_body(id, Some(register));
            if let Some(flag) = emitter.shortfall.map(|flag| emitter.code.held_in(flag)) {
                let report = further(emitter, usize::from(lent.is_some()));
                emitter.each_of(flag, Walk::Looking, &mut |emitter, _, _| {
                    emitter.push(report, flag);
                });
            }
            if lent.is_some() {
                Value::Constant(0)
            } else {
                register.into()
            }
        });
        self.verbs.insert((id, reports), function);
        function
    }
}

/// One use of a verb.
#[derive(Clone, Copy)]
struct Deed {
    verb: PhraseId,
    /// Who does it, if that is not you and no hole says so.
    actor: Option<Val>,
    /// It is one of several, whose results are collected.
    is_spread: bool,
    result: Option<Register>,
}

impl<'a> Emitter<'a, '_> {
    /// The result register holds zero, or an empty list.
    pub fn do_verb(&mut self, call: &'a Call, result: Option<Register>) {
        if let (&Body::Builtin(fate @ (Builtin::Finish | Builtin::Eliminate)), [Some(players)]) =
            (&self.model.phrase(call.phrase).body, &call.arguments[..])
            && (fate == Builtin::Eliminate || players.ty.is_list())
        {
            return self.seal_fate(fate, players, result);
        }
        let mut deed = Deed {
            verb: call.phrase,
            actor: (call.actor.as_ref()).map(|actor| self.value(actor).shared()),
            is_spread: false,
            result,
        };
        let Some(doer) = call.doer else {
            return self.do_as(call, None, deed);
        };
        let players = match (
            &call.arguments[0],
            &self.model.phrase(call.phrase).holes[0].default,
        ) {
            (Some(given), _) => self.wanted(given),
            (_, Some(default)) => self.as_player(deed.actor, |emitter| emitter.value(default)),
            _ => return self.do_as(call, None, deed),
        };
        deed.is_spread = players.ty.is_list();
        let mut do_as = |emitter: &mut Self, player: Val, _| {
            emitter.locals.insert(doer, player.shared());
            emitter.begin_test_step(player);
            emitter.do_as(call, Some(player.shared()), deed);
        };
        if players.ty.is_list() {
            return self.each_of(players, Walk::Acting, &mut do_as);
        }
        self.skippable(|emitter, end| do_as(emitter, players, end));
    }

    fn as_player<T>(&mut self, player: Option<Val>, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.you;
        self.you = player.unwrap_or(outer);
        let found = emit(self);
        self.you = outer;
        found
    }

    fn do_as(&mut self, call: &'a Call, doer: Option<Val>, deed: Deed) {
        let verb = self.model.phrase(call.phrase);
        let mut given = Vec::new();
        for (index, (argument, hole)) in call.arguments.iter().zip(&verb.holes).enumerate() {
            given.push(match argument {
                _ if index == 0 && doer.is_some() => doer,
                _ if hole.ty == Ty::Steps => {
                    self.bind_steps(verb, hole, argument.as_ref());
                    None
                }
                Some(argument) if self.is_moved_from_outside(verb, argument) => Some(
                    self.argument(argument, hole, doer)
                        .knowing(Known::OutOfPlay),
                ),
                Some(argument) => Some(self.argument(argument, hole, doer)),
                None => None,
            });
        }
        for (argument, hole) in call.arguments.iter().zip(&verb.holes) {
            match argument.as_ref().or(hole.default.as_ref()) {
                Some(origin) => self.foresight.origins.insert(hole.local(), origin),
                None => self.foresight.origins.remove(&hole.local()),
            };
        }
        self.skippable(|emitter, nobody| {
            for (index, (argument, val)) in call.arguments.iter().zip(&given).enumerate() {
                let is_needed =
                    verb.holes[index].default.is_none() || (index == 0 && doer.is_some());
                if let (Some(argument), Some(player), true) = (argument, val, is_needed)
                    && player.ty == Type::Player
                    && !matches!(verb.body, Body::Builtin(_))
                    && !matches!(argument.kind, ExprKind::Enemy)
                    && player.value != emitter.you.value
                {
                    emitter.code.branch_on(false, player.shared(), nobody);
                }
            }
            emitter.spread(deed, given);
        });
    }

    fn is_moved_from_outside(&self, verb: &Phrase, cards: &Expr) -> bool {
        let is_outside = |zones: ZoneSet| zones.0 & self.model.in_play().0 == 0;
        matches!(verb.body, Body::Builtin(builtin) if builtin.is_move())
            && matches!(cards.kind, ExprKind::Select(_))
            && self.model.zones_of_cards(cards).is_some_and(is_outside)
    }

    fn argument(&mut self, argument: &'a Expr, hole: &Hole, doer: Option<Val>) -> Val {
        let val = match hole.ty {
            ty if ty.is_list() => {
                let val = self.wanted(argument);
                self.val_as(val, ty)
            }
            Ty::Design if self.is_kept(argument) => self.remembered(argument),
            _ => match self.test_card(argument, hole, doer) {
                Some(card) => card,
                None if hole.default.is_some() && hole.ty == Ty::Card => self.value(argument),
                None => self.wanted(argument),
            },
        };
        self.note_argument(argument, val);
        val
    }

    /// Loops over the first list that stands where one value is wanted, until there is none.
    fn spread(&mut self, mut deed: Deed, mut given: Vec<Option<Val>>) {
        let phrase = self.model.phrase(deed.verb);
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
            deed.is_spread = true;
            return self.each_wanted(list, &mut |emitter, item, _| {
                let is_outside = list.known == Known::OutOfPlay;
                given[index] = Some(if is_outside {
                    item.knowing(list.known)
                } else {
                    item
                });
                emitter.spread(deed, given.clone());
            });
        }
        for (val, hole) in given.iter_mut().zip(&phrase.holes) {
            *val = val.map(|val| self.converted(val, register_type(hole.ty)));
        }
        let (Some(result), true) = (deed.result, deed.is_spread) else {
            return self.invoke(deed.verb, given, deed.actor, deed.result);
        };
        let one = self.code.blank(register_type(phrase.result()));
        self.invoke(deed.verb, given, deed.actor, Some(one));
        self.collect(result, self.code.held_in(one), phrase.result());
    }

    /// Does a verb once.
    pub fn invoke(
        &mut self,
        id: PhraseId,
        given: Vec<Option<Val>>,
        actor: Option<Val>,
        result: Option<Register>,
    ) {
        let phrase = self.model.phrase(id);
        let is_recursive = self.inlined.contains(&id);
        // The verb may be the very one that is being written.
        let outer: Vec<(LocalId, Val)> = (phrase.holes.iter().map(Hole::local))
            .filter_map(|local| Some((local, *self.locals.get(&local)?)))
            .collect();
        let arguments = self.as_player(actor, |emitter| emitter.bind_holes(phrase, given));
        let subject = actor.filter(|_| self.model.has_unspoken_subject(phrase));
        self.as_player(subject, |emitter| {
            if let Body::Builtin(builtin) = phrase.body {
                emitter.builtin_verb(phrase, builtin, &arguments, result);
            } else if phrase.takes_steps() && is_recursive {
                emitter.refuse_recursion(phrase);
            } else if phrase.takes_steps() || (!is_recursive && emitter.is_worth_inlining(phrase)) {
                emitter.verb_body(id, result);
            } else {
                emitter.call(id, &arguments, result);
            }
        });
        self.locals.extend(outer);
    }

    fn is_worth_inlining(&self, phrase: &Phrase) -> bool {
        let mut nodes = 0;
        let mut roots = phrase.roots();
        roots.retain(|root| !matches!(root, Node::Stmt(step) if self.is_unheard(step)));
        (roots.into_iter()).for_each(|root| root.walk(&mut |_: Node<'_>| nodes += 1));
        let has_room = self.code.instruction_count() < INSTRUCTIONS_TO_INLINE
            && self.code.registers_in_use() < REGISTERS_TO_INLINE;
        let is_faster = !self.is_test && (self.is_hot || nodes <= SMALL_VERB);
        self.is_secret || (has_room && (is_faster || self.passed_prompt.is_some()))
    }

    fn call(&mut self, id: PhraseId, arguments: &[Val], result: Option<Register>) {
        let ty = register_type(self.model.phrase(id).result());
        let lent = ty
            .is_list()
            .then(|| result.unwrap_or_else(|| self.code.blank(ty)));
        let report = self.shortfall.map(|_| self.code.blank(Type::Numbers));
        let arguments = [self.source, self.you]
            .into_iter()
            .chain(arguments.iter().copied());
        let instruction = Instruction::Call {
            result: result.filter(|_| lent.is_none()),
            function: self.generator.verb_function(id, report.is_some()),
            arguments: arguments
                .map(|val| val.value)
                .chain(lent.into_iter().chain(report).map(Value::from))
                .collect(),
        };
        self.exposed(|emitter| emitter.code.emit(instruction));
        if let Some(report) = report {
            let is_short = self.length(report);
            self.fall_short_if(is_short);
        }
    }

    /// The holes are bound.
    fn verb_body(&mut self, id: PhraseId, result: Option<Register>) {
        let phrase = self.model.phrase(id);
        // To give back nothing is to fall short.
        let is_judged_by_result =
            self.shortfall.is_some() && (phrase.returns).is_some_and(|(ty, _)| ty != Ty::Number);
        let result = result.or_else(|| {
            is_judged_by_result.then(|| self.code.blank(register_type(phrase.result())))
        });
        self.inlined.push(id);
        let guards = self.foresight.guards.len();
        self.announcing(phrase, |emitter| {
            emitter.attempt(|emitter, failed| emitter.verb_steps(id, result, failed));
        });
        self.inlined.pop();
        self.foresight.guards.truncate(guards);
        if let Some(result) = result.filter(|_| is_judged_by_result) {
            self.fall_short_without(self.code.held_in(result));
        }
    }

    fn verb_steps(&mut self, id: PhraseId, result: Option<Register>, failed: Label) {
        let phrase = self.model.phrase(id);
        self.check_holes(phrase, failed);
        let finished = self.code.label();
        self.exits.push(Exit {
            finished,
            result: result.zip(phrase.returns.map(|(ty, _)| ty)),
            shortfall: self.shortfall,
            verb: Some(id),
            ..Exit::to(failed)
        });
        // A verb that only moves its card has not affected it if the zone does not take it.
        let is_short = result
            .filter(|_| self.model.only_moves(phrase))
            .map(|_| self.code.blank(Type::Number));
        self.reporting_to(is_short, |emitter| emitter.block(phrase.steps()));
        if let Some(is_short) = is_short {
            self.code
                .branch_on(true, self.code.held_in(is_short), failed);
        }
        self.exits.pop();
        self.code.bind(finished);
        if let Some(result) = result.filter(|_| phrase.returns.is_none()) {
            let target = (phrase.target()).map(|hole| self.locals[&phrase.holes[hole].local()]);
            self.code.assign(result, target.unwrap_or(Val::number(1)));
        }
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
                    self.each_of(val, Walk::Looking, &mut |emitter, item, _| {
                        emitter.attempt(|emitter, misfit| {
                            emitter.require_fit(item, ANY_KIND, filter, Usually::Anywhere, misfit);
                            emitter.push(fitting, item);
                        });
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
