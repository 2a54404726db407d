//! Assembles one function: its registers, its labels, and the line of each instruction.

use evc_bytecode::*;
use std::collections::BTreeSet;

/// A value, and the type of the register that could hold it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Val {
    pub value: Value,
    pub ty: Type,
    /// Nothing else refers to its register, so that may be overwritten.
    pub is_spare: bool,
    pub known: Known,
}

/// What is known about a value before the game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Nothing,
    AtLeastZero,
    /// It comes from something that is meant to go below zero, and so is no mere amount.
    Signed,
    Zone(ZoneId),
    /// Cards that have just been found outside play, and are about to be moved.
    OutOfPlay,
}

impl Known {
    fn of_result(left: Self, operator: Operator, right: Self) -> Self {
        use Operator::{Add, Divide, Least, Most, Multiply};

        match (left, operator, right) {
            (Self::AtLeastZero, Most, _)
            | (_, Most, Self::AtLeastZero)
            | (Self::AtLeastZero, Add | Multiply | Divide | Least, Self::AtLeastZero) => {
                Self::AtLeastZero
            }
            (Self::Signed, ..) | (.., Self::Signed) => Self::Signed,
            _ => Self::Nothing,
        }
    }
}

impl Val {
    pub fn constant(ty: Type, constant: i64) -> Self {
        Self {
            value: Value::Constant(constant),
            ty,
            is_spare: false,
            known: match constant {
                0.. => Known::AtLeastZero,
                _ => Known::Nothing,
            },
        }
    }

    pub fn knowing(self, known: Known) -> Self {
        Self { known, ..self }
    }

    pub fn number(number: i64) -> Self {
        Self::constant(Type::Number, number)
    }

    pub fn as_constant(self) -> Option<i64> {
        match self.value {
            Value::Constant(constant) => Some(constant),
            Value::Register(_) => None,
        }
    }

    pub fn shared(self) -> Self {
        Self {
            is_spare: false,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(usize);

/// How many registers were in use at some moment.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

pub(super) struct Builder {
    function: Function,
    pub line: SourceLine,
    taken: Vec<Register>,
    free: Vec<Register>,
    addresses: Vec<u32>,
    is_jumped_to: Vec<bool>,
    /// What cannot be reached is not emitted.
    pub is_reachable: bool,
    pub is_out_of_registers: bool,
    /// While a secret turn is rehearsed, where the first step that acts goes instead.
    pub rehearsal: Option<Label>,
    /// The instructions that only look or ask, though their sort may act.
    harmless: Vec<usize>,
}

impl Builder {
    pub fn new(name: String, further_parameters: &[Type], result: Option<Type>) -> Self {
        let registers = [&[Type::Card, Type::Player], further_parameters].concat();
        Self {
            function: Function {
                name,
                parameter_count: registers.len(),
                registers,
                result,
                ..Function::default()
            },
            line: SourceLine::default(),
            taken: Vec::new(),
            free: Vec::new(),
            addresses: Vec::new(),
            is_jumped_to: Vec::new(),
            is_reachable: true,
            is_out_of_registers: false,
            rehearsal: None,
            harmless: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.function.name
    }

    pub fn instruction_count(&self) -> usize {
        self.function.code.len()
    }

    pub fn registers_in_use(&self) -> usize {
        self.taken.len()
    }

    /// Counts from the first after the card and the player.
    pub fn parameter(&self, index: usize) -> Val {
        self.held_in(Register(index as u8 + 2)).shared()
    }

    pub fn held_in(&self, register: Register) -> Val {
        Val {
            value: register.into(),
            ty: self.function.registers[register.index()],
            is_spare: true,
            known: Known::Nothing,
        }
    }

    /// It may still hold what it held before.
    pub fn register(&mut self, ty: Type) -> Register {
        let types = &mut self.function.registers;
        let register = match self.free.iter().rposition(|free| types[free.index()] == ty) {
            Some(index) => self.free.remove(index),
            None if types.len() == MAX_REGISTERS => {
                self.is_out_of_registers = true;
                return Register::SOURCE;
            }
            None => {
                types.push(ty);
                Register((types.len() - 1) as u8)
            }
        };
        self.taken.push(register);
        register
    }

    pub fn mark(&self) -> Mark {
        Mark(self.taken.len())
    }

    pub fn release(&mut self, mark: Mark) {
        self.free.extend(self.taken.drain(mark.0..).rev());
    }

    /// Emits an instruction that writes a new register.
    pub fn produce(&mut self, ty: Type, instruction: impl FnOnce(Register) -> Instruction) -> Val {
        let to = self.register(ty);
        self.emit(instruction(to));
        self.held_in(to)
    }

    /// A register that holds zero, or an empty list.
    pub fn blank(&mut self, ty: Type) -> Register {
        let register = self.register(ty);
        self.emit(match ty.is_list() {
            true => Instruction::Clear { list: register },
            false => Instruction::Copy {
                to: register,
                from: Value::Constant(0),
            },
        });
        register
    }

    pub fn load(&mut self, val: Val) -> Register {
        match val.value {
            Value::Register(register) => register,
            Value::Constant(_) => self.own(val),
        }
    }

    /// A register with the value that may be overwritten.
    pub fn own(&mut self, val: Val) -> Register {
        if let (Value::Register(register), true) = (val.value, val.is_spare) {
            return register;
        }
        let register = self.register(val.ty);
        self.assign(register, val);
        register
    }

    pub fn assign(&mut self, to: Register, val: Val) {
        match val.value {
            Value::Register(from) if from == to => {}
            Value::Register(from) if self.held_in(to).ty.is_list() => {
                self.emit(Instruction::Fill { list: to, from });
            }
            from => self.emit(Instruction::Copy { to, from }),
        }
    }

    pub fn compute(&mut self, operator: Operator, left: Val, right: Val) -> Val {
        let is_symmetric = !matches!(
            operator,
            Operator::Subtract | Operator::Divide | Operator::Without | Operator::Remainder
        );
        match (left.as_constant(), operator, right.as_constant()) {
            (Some(left), _, Some(right)) => return Val::number(operator.apply(left, right)),
            (Some(_), _, None) if is_symmetric => return self.compute(operator, right, left),
            (_, Operator::Add | Operator::Subtract, Some(0)) | (_, Operator::Multiply, Some(1)) => {
                return left;
            }
            _ => {}
        }
        let known = Known::of_result(left.known, operator, right.known);
        let is_spare = left.is_spare || left.as_constant().is_some();
        let left = self.load(left);
        let to = if is_spare {
            left
        } else {
            self.register(Type::Number)
        };
        self.emit(Instruction::Compute {
            to,
            operator,
            left,
            right: right.value,
        });
        self.held_in(to).knowing(known)
    }

    pub fn at_least_zero(&mut self, val: Val) -> Val {
        match val.known {
            Known::AtLeastZero => val,
            _ => self.compute(Operator::Most, val, Val::number(0)),
        }
    }

    /// The value in a register of its own, which may be overwritten.
    pub fn owned(&mut self, val: Val) -> Val {
        let register = self.own(val);
        self.held_in(register).knowing(val.known)
    }

    /// Computes in place.
    pub fn update(&mut self, register: Register, operator: Operator, right: Val) {
        self.compute(operator, self.held_in(register), right);
    }

    pub fn label(&mut self) -> Label {
        self.addresses.push(0);
        self.is_jumped_to.push(false);
        Label(self.addresses.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.addresses[label.0] = self.function.code.len() as u32;
        self.is_reachable |= self.is_jumped_to[label.0];
    }

    /// A label at this very place, to come back to.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    pub fn target(&mut self, label: Label) -> Target {
        self.is_jumped_to[label.0] |= self.is_reachable;
        Target(label.0 as u32)
    }

    pub fn jump(&mut self, label: Label) {
        let target = self.target(label);
        self.emit(Instruction::Jump { target });
    }

    pub fn branch(&mut self, left: Val, comparison: Comparison, right: Val, label: Label) {
        let holds = match (left.value, right.value) {
            (Value::Constant(left), Value::Constant(right)) => comparison.holds(left, right),
            (Value::Constant(_), _) => {
                return self.branch(right, comparison.mirrored(), left, label);
            }
            (Value::Register(left), right) => {
                let target = self.target(label);
                return self.emit(Instruction::Branch {
                    left,
                    comparison,
                    right,
                    target,
                });
            }
        };
        if holds {
            self.jump(label);
        }
    }

    /// Jumps if the comparison comes out as `when` says.
    pub fn branch_when(
        &mut self,
        when: bool,
        left: Val,
        how: Comparison,
        right: Val,
        label: Label,
    ) {
        self.branch(left, if when { how } else { how.negated() }, right, label);
    }

    /// Jumps if the value's being other than zero is as `when` says.
    pub fn branch_on(&mut self, when: bool, val: Val, label: Label) {
        self.branch_when(
            when,
            val,
            Comparison::Unequal,
            Val::constant(val.ty, 0),
            label,
        );
    }

    /// Jumps if nothing listens to the hook.
    pub fn branch_if_quiet(&mut self, hook: HookId, label: Label) {
        let target = self.target(label);
        self.emit(Instruction::BranchIfQuiet { hook, target });
    }

    pub fn emit(&mut self, instruction: Instruction) {
        match (self.rehearsal, &instruction) {
            (Some(_), Instruction::Set { .. } | Instruction::SetShared { .. }) => {}
            (Some(end), _) if instruction.may_act() => self.jump(end),
            _ => self.append(instruction),
        }
    }

    /// Emits one that changes nothing here, whatever its sort may do elsewhere.
    pub fn emit_harmless(&mut self, instruction: Instruction) {
        self.harmless
            .extend(self.is_reachable.then_some(self.instruction_count()));
        self.append(instruction);
    }

    pub fn instruction(&self, at: usize) -> &Instruction {
        &self.function.code[at]
    }

    pub fn acts_at(&self, at: usize) -> bool {
        self.instruction(at).may_act() && self.harmless.binary_search(&at).is_err()
    }

    /// The instructions that can follow these, without going back before `start`.
    pub fn reached_from(&self, mut pending: Vec<usize>, start: usize) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        while let Some(at) = pending.pop() {
            let instruction = self.instruction(at);
            let target = instruction
                .target()
                .map(|label| self.addresses[label.0 as usize] as usize);
            let next = instruction
                .falls_through()
                .then_some(at + 1)
                .into_iter()
                .chain(target);
            let within = next.filter(|next| (start..self.instruction_count()).contains(next));
            pending.extend(within.filter(|&next| reached.insert(next)));
        }
        reached
    }

    fn append(&mut self, instruction: Instruction) {
        if self.is_reachable {
            self.is_reachable = instruction.falls_through();
            self.function.code.push(instruction);
            self.function.lines.push(self.line);
        }
    }

    pub fn finish(mut self, result: Value) -> Function {
        self.is_reachable = true;
        self.emit(Instruction::Return { value: result });
        for target in self
            .function
            .code
            .iter_mut()
            .filter_map(Instruction::target_mut)
        {
            target.0 = self.addresses[target.0 as usize];
        }
        tidy(&mut self.function);
        self.function
    }
}
