//! Finds the registers whose values may yet be read.

use evc_bytecode::{Function, Instruction, MAX_REGISTERS, Register};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RegisterSet([u64; MAX_REGISTERS / 64]);

impl RegisterSet {
    pub fn contains(self, register: Register) -> bool {
        self.0[register.index() / 64] >> (register.index() % 64) & 1 != 0
    }

    pub(super) fn insert(&mut self, register: Register) {
        self.0[register.index() / 64] |= 1 << (register.index() % 64);
    }

    fn without(mut self, register: Option<Register>) -> Self {
        if let Some(register) = register {
            self.0[register.index() / 64] &= !(1 << (register.index() % 64));
        }
        self
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

pub(crate) struct Liveness {
    /// For each instruction.
    before: Vec<RegisterSet>,
    /// They always count as live: the trace reads the source, and a caller the payload.
    parameters: RegisterSet,
}

impl Liveness {
    pub fn of(function: &Function) -> Self {
        let mut parameters = RegisterSet::default();
        (0..function.parameter_count).for_each(|index| parameters.insert(Register(index as u8)));
        let mut liveness = Self {
            before: vec![parameters; function.code.len()],
            parameters,
        };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, instruction) in function.code.iter().enumerate().rev() {
                let mut live = liveness.passing(index, instruction);
                if liveness.is_needed(index, instruction) {
                    instruction.each_read(|register| live.insert(register));
                }
                has_changed |= std::mem::replace(&mut liveness.before[index], live) != live;
            }
        }
        liveness
    }

    pub fn before(&self, index: usize) -> RegisterSet {
        self.before[index]
    }

    /// The registers whose values from before an instruction may be read after it.
    pub fn passing(&self, index: usize, instruction: &Instruction) -> RegisterSet {
        let written = instruction.written();
        let mut live = self.parameters;
        if let Some(target) = instruction.target() {
            live = live.union(self.before[target.0 as usize].without(written));
        }
        if instruction.falls_through() {
            // A loop that has no next item writes nothing.
            let written = written.filter(|_| !matches!(instruction, Instruction::Next { .. }));
            live = live.union(self.before[index + 1].without(written));
        }
        live
    }

    /// For each instruction, whether leaving it out could be noticed.
    pub(super) fn needed(&self, function: &Function) -> Vec<bool> {
        (function.code.iter().enumerate())
            .map(|(index, instruction)| self.is_needed(index, instruction))
            .collect()
    }

    fn is_needed(&self, index: usize, instruction: &Instruction) -> bool {
        (instruction.pure_result()).is_none_or(|to| self.before[index + 1].contains(to))
    }
}
