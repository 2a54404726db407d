//! Turns stored instructions into the operations that the VM runs.

use evc_bytecode::Shape;
use evc_bytecode::*;

use super::fuse::Fuser;
use super::hook_index::HookIndex;
use super::loaded::{Layout, Loaded};
use super::op::{Op, Pc, Range, Reg};
use super::optimise::{self, Guard, Liveness, optimise};
use super::route::Route;
use super::steps;

/// All functions of a program, end to end.
#[derive(Default)]
pub(super) struct Code {
    pub ops: Vec<Op>,
    pub lines: Vec<SourceLine>,
    pub routines: Vec<Routine>,
    pub calls: Vec<CallSite>,
    pub announcements: Vec<Announcement>,
    pub routes: Vec<Route>,
    /// In order. Code that is not optimised lists none.
    pub pauses: Vec<Pause>,
    pub rare: Vec<Instruction>,
}

pub(super) struct Routine {
    pub entry: usize,
    pub registers: usize,
    /// What entering it counts against the budget.
    pub steps: i64,
    /// The registers that may be read before they are written.
    pub zeroed: Vec<Reg>,
    /// The registers that need a list of their own.
    pub lists: Vec<Reg>,
}

pub(super) struct CallSite {
    pub function: FunctionId,
    pub arguments: Vec<Value>,
    pub result: Option<Register>,
}

pub(super) struct Announcement {
    pub hook: HookId,
    pub payload: Vec<Register>,
    pub cancelled: Option<Register>,
}

/// A place at which a game can wait.
pub(super) struct Pause {
    pub pc: usize,
    /// The registers that may be read after it.
    pub live: Vec<(Register, Type)>,
}

impl Code {
    /// The index of the function that an operation belongs to.
    pub fn function_at(&self, pc: usize) -> usize {
        (self.routines).partition_point(|routine| routine.entry <= pc) - 1
    }
}

/// A trace tells of every event, heard or not, so traceable code is only fused.
pub(super) fn lower(loaded: &Loaded, is_traceable: bool) -> Code {
    let mut code = Code::default();
    let mut guards: Vec<Guard> = loaded.hooks.iter().map(Guard::of).collect();
    for stored in &loaded.program.functions {
        let is_optimised = loaded.is_optimised && stored.code.len() <= optimise::MAX_LENGTH;
        let rewritten =
            (is_optimised && !is_traceable).then(|| optimise(stored, &loaded.hooks, &mut guards));
        let function = rewritten.as_ref().unwrap_or(stored);
        let lowering = Lowering {
            program: &loaded.program,
            layout: &loaded.layout,
            hooks: &loaded.hooks,
            guards: &guards,
            function,
            code: &mut code,
        };
        lowering.lower(is_optimised.then(|| Liveness::of(function)).as_ref());
    }
    code
}

struct Lowering<'a> {
    program: &'a Program,
    layout: &'a Layout,
    hooks: &'a [HookIndex],
    /// The test of each hook, and then those that the optimiser has made.
    guards: &'a [Guard],
    function: &'a Function,
    code: &'a mut Code,
}

impl Lowering<'_> {
    /// Without `liveness`, nothing is fused.
    fn lower(mut self, liveness: Option<&Liveness>) {
        let function = self.function;
        let mut fuser = Fuser::new(function, liveness);
        for (index, instruction) in function.code.iter().enumerate() {
            fuser.add(index, self.op(index, instruction));
        }
        let entry = self.code.ops.len();
        fuser.finish(self.code);
        let (lists, scalars): (Vec<Reg>, Vec<Reg>) = (function.parameter_count
            ..function.registers.len())
            .map(|index| index as Reg)
            .partition(|&register| function.registers[usize::from(register)].is_list());
        let may_be_read_first = |register: &Reg| {
            liveness.is_none_or(|liveness| liveness.before(0).contains(Register(*register)))
        };
        let zeroed: Vec<Reg> = scalars.into_iter().filter(may_be_read_first).collect();
        let prepared = function.parameter_count + zeroed.len() + lists.len();
        self.code.routines.push(Routine {
            entry,
            registers: function.registers.len(),
            steps: steps::to_call(prepared, self.code.ops.len() - entry),
            zeroed,
            lists,
        });
    }

    fn op(&mut self, index: usize, instruction: &Instruction) -> Op {
        self.common_op(index, instruction).unwrap_or_else(|| {
            self.code.rare.push(instruction.clone());
            Op::Rare {
                index: self.code.rare.len() as u32 - 1,
            }
        })
    }

    #[rustfmt::skip]
    fn common_op(&mut self, index: usize, instruction: &Instruction) -> Option<Op> {
        use Instruction as I;
        use Value::Constant;

        Some(match *instruction {
            I::Copy { to, from: Constant(value) } => Op::Constant { to: to.0, value },
            I::Copy { to, from: Value::Register(from) } => Op::Copy { to: to.0, from: from.0 },
            I::Compute { to, operator, left, right } => compute(to.0, operator, left.0, right),
            I::Jump { target } if target.0 as usize > index => Op::Jump { target: target.0 },
            I::Jump { target } => Op::Loop { target: target.0, steps: 0 },
            I::Branch { left, comparison, right, target } => {
                branch(left.0, comparison, right, target.0)
            }
            I::Call { result, function, ref arguments } => {
                let arguments = arguments.clone();
                self.code.calls.push(CallSite { function, arguments, result });
                Op::Call { site: self.code.calls.len() as u32 - 1 }
            }
            I::Return { value: Constant(value) } => Op::ReturnConstant { value },
            I::Return { value: Value::Register(value) } => Op::Return { value: value.0 },
            I::Get { to, attribute, of } => self.get(to.0, attribute, of),
            I::Set { attribute, of, value } => {
                let (of, column) = (of.0, self.layout.column(attribute) as u16);
                let attribute = attribute.0 as u16;
                match value {
                    Constant(value) => Op::SetConstant { of, column, value, attribute },
                    Value::Register(value) => Op::Set { of, column, value: value.0, attribute },
                }
            }
            I::GetShared { to, attribute } => {
                Op::GetShared { to: to.0, cell: self.shared_cell(attribute) }
            }
            I::SetShared { attribute, value } => {
                let cell = self.shared_cell(attribute);
                Op::SetShared { attribute: attribute.0 as u16, cell, value }
            }
            I::Inspect { to, property, of } => self.inspect(to.0, property, of)?,
            I::Query { to, query: Query::ActivePlayer } => Op::ActivePlayer { to: to.0 },
            I::Query { to, query: Query::Round } => Op::Round { to: to.0 },
            I::Query { to, query: Query::Clock } => Op::Clock { to: to.0 },
            I::Zone { to, zone, player } => {
                let first_pile = self.layout.pile(zone, 0) as u16;
                match player {
                    Some(player) => Op::Zone { to: to.0, player: player.0, first_pile },
                    None => Op::Constant { to: to.0, value: first_pile.into() },
                }
            }
            I::Length { to, list } => Op::Length { to: to.0, list: list.0 },
            I::Item { to, list, index: Constant(0) } => Op::First { to: to.0, list: list.0 },
            I::Item { to, list, index: Constant(-1) } => Op::Last { to: to.0, list: list.0 },
            I::CardAt { to, zone, place } => Op::CardAt { to: to.0, zone: zone.0, place: place.0 },
            I::Next { to, list, cursor, since, backward, target } => {
                let (to, list, cursor, target) = (to.0, list.0, cursor.0, target.0);
                match since {
                    Some(Register(since)) => {
                        Op::NextSince { to, list, cursor, since, backward, target, steps: 0 }
                    }
                    None if backward => Op::NextBackward { to, list, cursor, target, steps: 0 },
                    None => Op::Next { to, list, cursor, target, steps: 0 },
                }
            }
            I::Clear { list } => Op::Clear { list: list.0 },
            I::Push { list, item } => Op::Push { list: list.0, item: item.0 },
            I::Fill { list, from } => Op::Fill { list: list.0, from: from.0 },
            I::FillFromZones { list, zones, player } => {
                let route = self.code.routes.len() as u32;
                self.code.routes.push(Route::new(self.program, self.layout, zones));
                Op::FillFromZones { list: list.0, route, player: player.map(|player| player.0) }
            }
            I::Move { card, zone, place: None, face_down: false } => {
                Op::Move { card: card.0, zone: zone.0 }
            }
            I::Offer { label, value } => {
                let passes = self.program.labels[label.index()].passes;
                Op::Offer { label: label.0, passes, value: value.map(|value| value.0) }
            }
            I::Ask { .. } if self.program.zones.iter().any(|zone| zone.shape == Shape::Stacks) => {
                return None;
            }
            I::Ask { player, prompt } => Op::Ask { player: player.0, prompt: prompt.0 },
            I::Wait {} => Op::Wait,
            I::AnsweredLabel { to, player } => Op::AnsweredLabel { to: to.0, player: player.0 },
            I::AnsweredValue { to, player } => {
                let expected = self.function.registers[to.index()];
                Op::AnsweredValue { to: to.0, player: player.0, expected }
            }
            I::BranchIfQuiet { hook, target: Target(target) } => match self.guards[hook.index()] {
                Guard { bits, own, subject: Some(Register(subject)), .. } => {
                    Op::IfIgnored { bits, own, subject, target }
                }
                Guard { bits, .. } => Op::IfQuiet { bits, target },
            },
            I::Announce { hook, ref payload, cancelled } => self.announce(hook, payload, cancelled),
            I::BeginTurn { to } => Op::BeginTurn { to: to.0 },
            I::Finish { winner } => Op::Finish { winner: winner.0 },
            _ => return None,
        })
    }

    fn announce(&mut self, hook: HookId, payload: &[Register], cancelled: Option<Register>) -> Op {
        let table = &self.hooks[hook.index()];
        let (bits, own, subject) = match table.only_subject(payload) {
            Some(subject) => (table.listener_bit, table.own_bit, subject),
            None => (table.bits(), 0, Register::SOURCE),
        };
        self.code.announcements.push(Announcement {
            hook,
            payload: payload.to_vec(),
            cancelled,
        });
        Op::Announce {
            site: self.code.announcements.len() as u32 - 1,
            bits,
            own,
            subject: subject.0,
            cancelled: cancelled.map(|cancelled| cancelled.0),
        }
    }

    fn shared_cell(&self, attribute: AttributeId) -> u32 {
        (self.layout.game_row * self.layout.stride + self.layout.column(attribute)) as u32
    }

    fn is_design(&self, register: Register) -> bool {
        self.function.registers[register.index()] == Type::Design
    }

    fn get(&self, to: Reg, attribute: AttributeId, holder: Register) -> Op {
        let (of, column) = (holder.0, self.layout.column(attribute) as u16);
        match self.program.attributes[attribute.index()].storage {
            _ if self.is_design(holder) => Op::GetOfDesign { to, of, column },
            Storage::Printed => Op::GetPrinted { to, of, column },
            _ => Op::Get { to, of, column },
        }
    }

    fn inspect(&self, to: Reg, property: Property, subject: Register) -> Option<Op> {
        let of = subject.0;
        Some(match property {
            Property::Design => Op::DesignOf { to, of },
            Property::Kind if !self.is_design(subject) => Op::KindOf { to, of },
            Property::ZoneSort => Op::ZoneSortOf { to, of },
            Property::Owner => Op::OwnerOf { to, of },
            Property::Controller => Op::ControllerOf { to, of },
            Property::Seat => Op::Copy { to, from: of },
            Property::NextPlayer => Op::NextPlayer { to, of },
            _ => return None,
        })
    }
}

#[rustfmt::skip]
fn compute(to: Reg, operator: Operator, left: Reg, right: Value) -> Op {
    let adjust = |add, low, high| Op::Adjust { to, from: left, add, low, high };
    match (operator, right) {
        (Operator::Add, Value::Register(right)) => Op::Add { to, left, right: right.0 },
        (Operator::Subtract, Value::Register(right)) => {
            Op::Subtract { to, left, right: right.0, low: i64::MIN }
        }
        (Operator::Least, Value::Register(right)) => Op::Least { to, left, right: right.0 },
        (_, Value::Register(right)) => Op::Compute { to, operator, left, right: right.0 },
        (Operator::Add, Value::Constant(add)) if add.unsigned_abs() < 1 << 31 => {
            adjust(add as i32, i64::MIN, i64::MAX)
        }
        (Operator::Subtract, Value::Constant(less)) if less.unsigned_abs() < 1 << 31 => {
            adjust(-less as i32, i64::MIN, i64::MAX)
        }
        (Operator::Most, Value::Constant(low)) => adjust(0, low, i64::MAX),
        (Operator::Least, Value::Constant(high)) => adjust(0, i64::MIN, high),
        (_, Value::Constant(right)) => Op::ComputeConstant { to, operator, left, right },
    }
}

#[rustfmt::skip]
fn branch(left: Reg, comparison: Comparison, right: Value, target: Pc) -> Op {
    use Comparison as C;

    let right = match right {
        Value::Register(right) => right.0,
        Value::Constant(constant) => {
            let value = left;
            return match (Range::new(comparison, constant), comparison) {
                (Some(range), _) => Op::IfInRange { value, range, target },
                (_, C::Overlaps) => Op::IfOverlaps { value, set: constant, expected: true, target },
                (_, C::Disjoint) => {
                    Op::IfOverlaps { value, set: constant, expected: false, target }
                }
                // It can never hold, just as nothing overlaps the empty set.
                _ => Op::IfOverlaps { value, set: 0, expected: true, target },
            };
        }
    };
    match comparison {
        C::Equal => Op::IfEqual { left, right, expected: true, target },
        C::Unequal => Op::IfEqual { left, right, expected: false, target },
        C::Less => Op::IfLess { left, right, expected: true, target },
        C::AtLeast => Op::IfLess { left, right, expected: false, target },
        C::Greater => Op::IfLess { left: right, right: left, expected: true, target },
        C::AtMost => Op::IfLess { left: right, right: left, expected: false, target },
        C::Overlaps | C::Disjoint => Op::If { left, comparison, right, target },
    }
}
