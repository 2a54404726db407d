//! The state of one function while its code is written.

use std::collections::BTreeMap;

use evc_bytecode::{Function, Instruction, Property, Query, Register, Type, Value};
use evc_model::*;
use rustc_hash::FxHashMap;

use super::Generator;
use super::builder::{Builder, Known, Label, Val};
use super::closure::Closure;
use super::hidden::Hidden;
use super::linger::Kept;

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
    /// Raised if the verb is not done in full.
    pub shortfall: Option<Register>,
    pub verb: Option<PhraseId>,
    /// To stop here is to leave out some of the times that were asked for.
    pub is_repeating: bool,
}

impl Exit {
    pub fn to(end: Label) -> Self {
        Self {
            finished: end,
            failed: end,
            result: None,
            shortfall: None,
            verb: None,
            is_repeating: false,
        }
    }
}

pub(super) struct Emitter<'a, 'g> {
    pub generator: &'g mut Generator<'a>,
    pub model: &'a Model,
    pub code: Builder,
    pub source: Val,
    pub you: Val,
    pub locals: FxHashMap<LocalId, Val>,
    /// The steps given to verbs.
    pub steps: FxHashMap<LocalId, Closure<'a>>,
    pub exits: Vec<Exit>,
    pub inlined: Vec<PhraseId>,
    /// It runs in every turn, so all verbs are inlined.
    pub is_hot: bool,
    pub is_test: bool,
    /// Set when the handler cancels its event.
    pub cancels: Option<Register>,
    /// The hidden card of an effect that has outlived its source.
    pub lingering: Option<Val>,
    pub kept: Kept,
    /// The parts of the event that is being reacted to.
    pub payload: Vec<Val>,
    /// It runs because something has happened, so some event may be the present one.
    pub is_reaction: bool,
    /// For each event that history asks about, the card that the running verb has announced it of.
    pub under_way: BTreeMap<PhraseId, Register>,
    /// The checks whose steps are being written, each with its card or player.
    pub running_checks: Vec<(PhraseId, Val)>,
    /// Raised if the step is not done in full.
    pub shortfall: Option<Register>,
    /// For a list that has a name, whether it has fewer items than were asked for.
    pub short_lists: FxHashMap<LocalId, Val>,
    /// The statement that is being written, and those after it in its block.
    pub site: Site,
    pub rest: &'a [Stmt],
    /// That statement, after those that it is inside of.
    pub enclosing: Vec<&'a Stmt>,
    /// The `choose one` that may have been answered as its card was prepared.
    pub prepared: Option<Site>,
    pub prompt: Option<&'a str>,
    /// That of a step which leaves the asking to its verb or its body.
    pub passed_prompt: Option<&'a str>,
    /// The other players are not told the answers to the decisions that are being written.
    pub is_secret: bool,
    /// Whose secret turn is being written.
    pub secret_turn: Option<Val>,
    pub foresight: super::foresight::Foresight<'a>,
    /// Of a card's ability. The verbs that are inlined into it keep the line that uses them.
    pub ability_site: Option<Site>,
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
            kept: Kept::default(),
            payload: Vec::new(),
            is_reaction: false,
            under_way: BTreeMap::new(),
            shortfall: None,
            running_checks: Vec::new(),
            short_lists: FxHashMap::default(),
            site,
            rest: &[],
            enclosing: Vec::new(),
            prepared: None,
            prompt: None,
            passed_prompt: None,
            ability_site: None,
            is_secret: false,
            secret_turn: None,
            foresight: Default::default(),
            function_site: site,
            work: 0,
        }
    }

    pub fn finish(self, result: Value) -> Function {
        if self.work > MAX_WORK || self.code.is_out_of_registers {
            let message = "this is too intricate to compile";
            self.generator.report(
                Diagnostic::error(Code::TooIntricate, self.function_site, message)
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
        let found = with_room(|| emit(self));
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
        let usage = self.generator.usage;
        let mut val = match usage.assigned_locals.contains(&local) {
            true => self.code.owned(val),
            false => val,
        };
        if usage.recomputed_locals.contains(&local) && val.known != Known::Signed {
            val.known = Known::Nothing;
        }
        self.locals.insert(local, val.shared());
    }

    /// Lets the later holes of a phrase say "another".
    pub fn note_argument(&mut self, argument: &Expr, val: Val) {
        let local = LocalId::argument(argument.site);
        if self.generator.usage.read_locals.contains(&local) {
            self.locals.insert(local, val.shared());
        }
    }

    /// Emits what the rules do by themselves in the middle of a step, and is no part of it.
    pub fn aside(&mut self, emit: impl FnOnce(&mut Self)) {
        let outer = (
            self.passed_prompt.take(),
            std::mem::take(&mut self.is_secret),
        );
        self.reporting_to(None, emit);
        (self.passed_prompt, self.is_secret) = outer;
    }

    pub fn get_hidden(&mut self, purpose: Hidden, holder: Val) -> Val {
        let attribute = self.generator.hidden(purpose);
        self.get(attribute, Some(holder))
    }

    pub fn set_hidden(&mut self, purpose: Hidden, holder: Val, val: Val) {
        let attribute = self.generator.hidden(purpose);
        self.set(attribute, Some(holder), val);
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
            let guards = emitter.foresight.guards.len();
            emitter.exits.push(Exit::to(end));
            emitter.block(steps);
            emitter.foresight.guards.truncate(guards);
            emitter.exits.pop();
        });
    }

    /// A design has only its kind and is itself; all else about it is nothing.
    pub fn inspect(&mut self, property: Property, subject: Val) -> Val {
        let ty = match property {
            Property::Design => Type::Design,
            Property::Zone => Type::Zone,
            Property::Owner
            | Property::Controller
            | Property::NextPlayer
            | Property::NextInGame
            | Property::PreviousInGame
            | Property::NextEnemy
            | Property::NextAlly => Type::Player,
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
        (self
            .code
            .produce(ty, |to| Instruction::Inspect { to, property, of }))
        .knowing(Known::AtLeastZero)
    }

    pub fn query(&mut self, query: Query) -> Val {
        let ty = match query {
            Query::ActivePlayer | Query::DueNext => Type::Player,
            _ => Type::Number,
        };
        (self.code.produce(ty, |to| Instruction::Query { to, query })).knowing(Known::AtLeastZero)
    }

    /// Sets a flag, where one is kept.
    pub fn raise(&mut self, flag: Option<Register>) {
        if let Some(flag) = flag {
            self.code.assign(flag, Val::number(1));
        }
    }

    pub fn length(&mut self, list: Register) -> Val {
        let length = (self.code).produce(Type::Number, |to| Instruction::Length { to, list });
        length.knowing(Known::AtLeastZero)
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
