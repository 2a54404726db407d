//! The state of one function while its code is written.

use evc_runtime::bytecode::{Function, Instruction, Property, Query, Register, Type, Value};
use rustc_hash::FxHashMap;

use super::Generator;
use super::builder::{Builder, Label, Val};
use crate::model::*;
use crate::{Diagnostic, Site};

/// How many values one function may work out. Definitions that use one another twice over grow
/// without bound when they are inlined.
const MAX_WORK: usize = 200_000;

/// Where `require`, `stop` and `return` go.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub finished: Label,
    pub failed: Label,
    /// What `return` sets, and its type.
    pub result: Option<(Register, Ty)>,
}

pub(super) struct Emitter<'a, 'g> {
    pub generator: &'g mut Generator<'a>,
    pub model: &'a Model,
    pub code: Builder,
    pub source: Val,
    pub you: Val,
    pub locals: FxHashMap<LocalId, Val>,
    /// The steps given to a verb, and how many exits there were where they were written.
    pub steps: FxHashMap<LocalId, (&'a [Stmt], usize)>,
    pub exits: Vec<Exit>,
    pub inlined: Vec<PhraseId>,
    /// It runs in every turn, so all verbs are inlined.
    pub is_hot: bool,
    pub is_test: bool,
    /// Set when the handler cancels its event.
    pub cancels: Option<Register>,
    /// The hidden card of an effect that has outlived its source.
    pub lingering: Option<Val>,
    /// The statement that is being written.
    pub site: Site,
    pub prompt: Option<&'a str>,
    function_site: Site,
    work: usize,
}

impl<'a, 'g> Emitter<'a, 'g> {
    pub fn new(generator: &'g mut Generator<'a>, mut code: Builder, site: Site) -> Self {
        code.line = generator.line(site);
        Self {
            model: generator.model,
            generator,
            source: code.held_in(Register::SOURCE).shared(),
            you: code.held_in(Register::YOU).shared(),
            code,
            locals: FxHashMap::default(),
            steps: FxHashMap::default(),
            exits: Vec::new(),
            inlined: Vec::new(),
            is_hot: false,
            is_test: false,
            cancels: None,
            lingering: None,
            site,
            prompt: None,
            function_site: site,
            work: 0,
        }
    }

    pub fn finish(self, result: Value) -> Function {
        if self.work > MAX_WORK || self.code.is_out_of_registers {
            let message = "this is too intricate to compile";
            self.generator.report(
                Diagnostic::error("too-intricate", self.function_site, message)
                    .help("Move a part of it into a verb of its own."),
            );
        }
        self.generator.size += self.work + self.code.instruction_count();
        self.code.finish(result)
    }

    /// Whether it is worth going on.
    pub fn has_work_left(&mut self) -> bool {
        self.work += 1;
        self.work <= MAX_WORK && self.code.is_reachable
    }

    /// Frees the registers that `emit` took.
    pub fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.code.mark();
        let found = emit(self);
        self.code.release(mark);
        found
    }

    /// Gives `emit` a label that comes right after its code.
    pub fn skippable(&mut self, emit: impl FnOnce(&mut Self, Label)) {
        let end = self.code.label();
        self.scoped(|emitter| emit(emitter, end));
        self.code.bind(end);
    }

    /// `emit` writes tests that jump to its label if one fails. This jumps to `target` if they all
    /// hold, or, where `when` is false, if one does not.
    pub fn branch_on_all(
        &mut self,
        when: bool,
        target: Label,
        emit: impl FnOnce(&mut Self, Label),
    ) {
        if !when {
            return self.scoped(|emitter| emit(emitter, target));
        }
        self.skippable(|emitter, failed| {
            emit(emitter, failed);
            emitter.code.jump(target);
        });
    }

    pub fn bind(&mut self, local: LocalId, val: Val) {
        let val = match self.generator.usage.assigned_locals.contains(&local) {
            true => {
                let register = self.code.own(val);
                self.code.held_in(register)
            }
            false => val,
        };
        self.locals.insert(local, val.shared());
    }

    /// Binds a name only while `emit` runs.
    pub fn with<T>(&mut self, local: LocalId, val: Val, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.insert(local, val.shared());
        let found = emit(self);
        self.locals.extend(outer.map(|outer| (local, outer)));
        found
    }

    /// Emits steps that `stop` and `require` leave.
    pub fn body(&mut self, steps: &'a [Stmt]) {
        self.skippable(|emitter, end| {
            emitter.exits.push(Exit {
                finished: end,
                failed: end,
                result: None,
            });
            emitter.block(steps);
            emitter.exits.pop();
        });
    }

    /// A design has only its kind and is itself; all else about it is nothing.
    pub fn inspect(&mut self, property: Property, subject: Val) -> Val {
        let ty = match property {
            Property::Design => Type::Design,
            Property::Zone => Type::Zone,
            Property::Owner | Property::Controller | Property::NextPlayer => Type::Player,
            _ => Type::Number,
        };
        match (subject.ty, property) {
            (Type::Design, Property::Design) => return subject,
            (Type::Design, Property::Kind) => {}
            (Type::Design, _) => return Val::constant(ty, 0),
            _ if subject.as_constant() == Some(0) => return Val::constant(ty, 0),
            _ => {}
        }
        let of = self.code.load(subject);
        (self.code).produce(ty, |to| Instruction::Inspect { to, property, of })
    }

    pub fn query(&mut self, query: Query) -> Val {
        let ty = if query == Query::ActivePlayer {
            Type::Player
        } else {
            Type::Number
        };
        (self.code).produce(ty, |to| Instruction::Query { to, query })
    }

    /// Sets a flag, where one is kept.
    pub fn raise(&mut self, flag: Option<Register>) {
        if let Some(flag) = flag {
            self.code.assign(flag, Val::number(1));
        }
    }

    pub fn length(&mut self, list: Register) -> Val {
        (self.code).produce(Type::Number, |to| Instruction::Length { to, list })
    }

    pub fn item_type(&self, list: Register) -> Type {
        self.code.held_in(list).ty.item().unwrap_or(Type::Number)
    }

    pub fn item(&mut self, list: Register, index: Value) -> Val {
        (self.code).produce(self.item_type(list), |to| Instruction::Item {
            to,
            list,
            index,
        })
    }

    pub fn push(&mut self, list: Register, item: Val) {
        let item = self.code.load(item);
        self.code.emit(Instruction::Push { list, item });
    }
}
