//! A test of whether anybody would hear one hook, or any of several.

use evc_bytecode::{Instruction, Register};

use super::RegisterSet;
use crate::machine::hook_index::HookIndex;

/// It passes if none of `bits` is audible, and the `subject` listens to none of `own`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guard {
    pub bits: u64,
    pub own: u64,
    pub subject: Option<Register>,
    /// The registers that may have changed since the test, and so cannot be its subject.
    changed: RegisterSet,
}

impl Guard {
    pub fn of(hook: &HookIndex) -> Self {
        Self {
            bits: hook.bits(),
            ..Self::default()
        }
    }

    /// Makes it stand for one more announcement. Of the cards that hear only what is about
    /// themselves, it asks just the one in the payload, where it can.
    pub(super) fn cover(&mut self, hook: &HookIndex, payload: Option<&[Register]>) {
        let subject = payload.and_then(|payload| hook.only_subject(payload));
        let can_ask = subject.is_some_and(|subject| !self.changed.contains(subject))
            && (self.subject.is_none() || self.subject == subject);
        if can_ask && hook.own_bit != 0 {
            self.subject = subject;
            self.own |= hook.own_bit;
            self.bits |= hook.listener_bit;
        } else {
            self.bits |= hook.bits();
        }
    }

    /// Notes an instruction that comes after the test.
    pub(super) fn pass(&mut self, instruction: &Instruction) {
        if let Some(register) = instruction.written() {
            self.changed.insert(register);
        }
        if let Instruction::Announce { payload, .. } = instruction {
            payload.iter().for_each(|&part| self.changed.insert(part));
        }
    }
}
