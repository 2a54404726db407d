//! Writes a function twice over: a quiet lane for while nobody listens, and a general one.
//!
//! In the quiet lane one *guard* tests all the hooks up to the next change of listeners, and their
//! announcements are left out. Nothing can then interfere, so repeated checks fold away too. A
//! guard that fails crosses to the same place in the general lane, and every loop leads back.
//!
//! All other jumps go forward, so one pass over each lane carries the facts along.

use evc_bytecode::{Function, HookId, Instruction, Register, Target};

use super::Guard;
use super::facts::Facts;
use crate::machine::hook_index::HookIndex;

/// How many instructions a guard may come before the test that it stands for.
const MAX_LEAD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Quiet,
    General,
}

struct Splitter<'a> {
    original: &'a Function,
    hooks: &'a [HookIndex],
    guards: &'a mut Vec<Guard>,
    /// Its targets are labels: an index in the original, and a lane.
    written: Function,
    /// For each label, what holds on all the ways to it. None if there is no way.
    arriving: Vec<Option<Facts>>,
    /// Of each label. The further ones lie just after the guards.
    addresses: Vec<u32>,
}

pub(super) fn split(original: &Function, hooks: &[HookIndex], guards: &mut Vec<Guard>) -> Function {
    let labels = 2 * original.code.len();
    let mut splitter = Splitter {
        original,
        hooks,
        guards,
        written: Function {
            registers: original.registers.clone(),
            parameter_count: original.parameter_count,
            ..Function::default()
        },
        arriving: vec![None; labels],
        addresses: vec![0; labels],
    };
    // Nothing is known at the entry, nor at the head of a loop.
    let heads = (0..original.code.len()).filter_map(|index| loop_head(original, index));
    for index in heads.chain([0]) {
        splitter.lead(Lane::Quiet, index, Facts::default());
    }
    splitter.write_lane(Lane::Quiet);
    splitter.write_lane(Lane::General);
    splitter.finish()
}

fn loop_head(function: &Function, index: usize) -> Option<usize> {
    match function.code[index] {
        Instruction::Jump { target } if target.0 as usize <= index => Some(target.0 as usize),
        Instruction::Next { target, .. } => Some(target.0 as usize),
        _ => None,
    }
}

impl<'a> Splitter<'a> {
    fn label(&self, lane: Lane, index: usize) -> usize {
        lane as usize * self.original.code.len() + index
    }

    /// Notes one way to a place, and gives its label.
    fn lead(&mut self, lane: Lane, index: usize, facts: Facts) -> Target {
        let label = self.label(lane, index);
        match &mut self.arriving[label] {
            Some(known) => known.meet(&facts),
            unreached => *unreached = Some(facts),
        }
        Target(label as u32)
    }

    fn write_lane(&mut self, lane: Lane) {
        for index in 0..self.original.code.len() {
            let label = self.label(lane, index);
            let Some(mut facts) = self.arriving[label].take() else {
                continue;
            };
            self.addresses[label] = self.written.code.len() as u32;
            if lane == Lane::Quiet && facts.guard().is_none() && self.leads_to_hook(index) {
                self.write_guard(index, &mut facts);
            }
            self.write(lane, index, facts);
            let line = self.original.lines[index];
            self.written.lines.resize(self.written.code.len(), line);
        }
    }

    /// A guard comes before the values that lead up to a test. The quiet lane may not need them,
    /// and can fuse those that it does need with what follows.
    fn leads_to_hook(&self, index: usize) -> bool {
        let mut ahead = self.original.code[index..].iter().take(MAX_LEAD + 1);
        let first_deed = ahead.find(|instruction| instruction.pure_result().is_none());
        matches!(first_deed, Some(&Instruction::BranchIfQuiet { hook, .. }) if self.is_heard(hook))
    }

    fn is_heard(&self, hook: HookId) -> bool {
        self.hooks[hook.index()].bits() != 0
    }

    /// The payload of the announcement that a test stands right before.
    fn payload_after(&self, index: usize, tested: HookId) -> Option<&'a [Register]> {
        match &self.original.code[index + 1] {
            Instruction::Announce { hook, payload, .. } if *hook == tested => Some(payload),
            _ => None,
        }
    }

    fn write_guard(&mut self, index: usize, facts: &mut Facts) {
        let hook = HookId::new(self.guards.len());
        self.guards.push(Guard::default());
        let target = Target(self.addresses.len() as u32);
        self.emit(Instruction::BranchIfQuiet { hook, target });
        let target = self.lead(Lane::General, index, facts.clone());
        self.emit(Instruction::Jump { target });
        self.addresses.push(self.written.code.len() as u32);
        facts.add_guard(hook);
    }

    fn write(&mut self, lane: Lane, index: usize, mut facts: Facts) {
        let mut instruction = facts.simplify(&self.original.code[index]);
        let mut when_taken = None;
        if let Some(guard) = facts.guard() {
            self.guards[guard.index()].pass(&instruction);
        }
        match instruction {
            Instruction::BranchIfQuiet { hook, target } if !self.is_heard(hook) => {
                instruction = Instruction::Jump { target };
            }
            Instruction::BranchIfQuiet { hook, target } => {
                if let Some(guard) = facts.guard() {
                    let payload = self.payload_after(index, hook);
                    self.guards[guard.index()].cover(&self.hooks[hook.index()], payload);
                    instruction = Instruction::Jump { target };
                }
            }
            Instruction::Branch {
                left,
                comparison,
                right,
                target,
            } => match facts.decide(left, comparison, right) {
                Some(true) => instruction = Instruction::Jump { target },
                Some(false) => {
                    self.lead(lane, index + 1, facts);
                    return;
                }
                None => {
                    when_taken
                        .insert(facts.clone())
                        .assume(left, comparison, right);
                    facts.assume(left, comparison.negated(), right);
                }
            },
            _ => facts.pass(&instruction, self.hooks),
        }
        if let Some(target) = instruction.target_mut() {
            *target = match loop_head(self.original, index) {
                Some(head) => Target(self.label(Lane::Quiet, head) as u32),
                None => {
                    let facts = when_taken.unwrap_or_else(|| facts.clone());
                    self.lead(lane, target.0 as usize, facts)
                }
            };
        }
        if instruction.falls_through() {
            self.lead(lane, index + 1, facts);
        }
        self.emit(instruction);
    }

    fn emit(&mut self, instruction: Instruction) {
        self.written.code.push(instruction);
    }

    fn finish(mut self) -> Function {
        for target in (self.written.code.iter_mut()).filter_map(Instruction::target_mut) {
            target.0 = self.addresses[target.0 as usize];
        }
        self.written
    }
}
