//! Joins operations in a row into one, which saves a dispatch for each.

mod idioms;
mod pairs;

use evc_bytecode::{Function, Instruction, Register};

use self::pairs::{After, fuse};
use super::lower::{Code, Pause};
use super::op::{Op, Pc};
use super::optimise::Liveness;

/// Collects the operations of one function.
pub(super) struct Fuser<'a> {
    function: &'a Function,
    /// Without it, nothing is fused.
    liveness: Option<&'a Liveness>,
    is_target: Vec<bool>,
    /// Their targets are still the indexes of instructions.
    ops: Vec<Op>,
    /// The index of the first instruction of each operation.
    starts: Vec<usize>,
}

impl<'a> Fuser<'a> {
    pub fn new(function: &'a Function, liveness: Option<&'a Liveness>) -> Self {
        let mut is_target = vec![false; function.code.len()];
        for target in function.code.iter().filter_map(Instruction::target) {
            is_target[target.0 as usize] = true;
        }
        Self {
            function,
            liveness,
            is_target,
            ops: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// Adds the operation for an instruction.
    pub fn add(&mut self, index: usize, mut op: Op) {
        let mut start = index;
        if let Some(liveness) = self.liveness {
            let after = After {
                index: index as Pc + 1,
                live: liveness.passing(index, &self.function.code[index]),
            };
            while !self.is_target[start]
                && let Some(fused) = self.ops.last().and_then(|&last| fuse(last, op, after))
            {
                op = fused;
                self.ops.pop();
                start = self.starts.pop().unwrap_or(0);
            }
            if let Some((change, parts)) = self.change(index, op, liveness) {
                let kept = self.ops.len() - parts;
                (op, start) = (change, self.starts[kept]);
                self.ops.truncate(kept);
                self.starts.truncate(kept);
            }
            op = self.offer_loop(index, op, liveness).unwrap_or(op);
            op = self.sifting_loop(index, op, liveness).unwrap_or(op);
        }
        self.ops.push(op);
        self.starts.push(start);
    }

    pub fn finish(self, code: &mut Code) {
        let entry = code.ops.len();
        let ends = self.starts[1..].iter().copied();
        for (mut op, end) in (self.ops.iter().copied()).zip(ends.chain([self.function.code.len()]))
        {
            if let Some(target) = op.target_mut() {
                let earlier = (self.starts).partition_point(|&start| start < *target as usize);
                *target = (entry + earlier) as Pc;
            }
            op.price_loop(code.ops.len());
            code.ops.push(op);
            // Only the last part of an operation can leave a trace.
            code.lines.push(self.function.lines[end - 1]);
            if let (Op::Wait | Op::AskAndWait { .. }, Some(liveness)) = (op, self.liveness) {
                let registers = (0..=u8::MAX)
                    .map(Register)
                    .zip(self.function.registers.clone());
                let live =
                    registers.filter(|&(register, _)| liveness.before(end).contains(register));
                code.pauses.push(Pause {
                    pc: code.ops.len(),
                    live: live.collect(),
                });
            }
        }
        if self.liveness.is_some() {
            (entry..code.ops.len()).for_each(|pc| idioms::absorb_test(&mut code.ops, pc));
        }
    }
}
