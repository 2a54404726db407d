//! Entering and leaving functions.

use super::lower::Code;
use super::machine::Place;
use super::{Halt, MAX_DEPTH, Machine, Tables};
use crate::bytecode::{FunctionId, MAX_REGISTERS, Value};

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub caller: Place,
    pub origin: Origin,
}

/// What waits for a function's result.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Outside,
    Call(u32),
    Announcement(u32),
}

impl Machine {
    /// The caller fills in the function's parameters.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        code: &Code,
        function: FunctionId,
        origin: Origin,
    ) -> Result<(), Halt> {
        if self.frames.len() >= MAX_DEPTH {
            return Err(Halt::TooDeep);
        }
        self.steps_left -= 1;
        let routine = &code.routines[function.index()];
        let caller = self.place;
        self.frames.push(Frame { caller, origin });
        let base = caller.register_top;
        self.place = Place {
            pc: routine.entry,
            base,
            register_top: base + routine.registers,
            list_top: caller.list_top + routine.lists.len(),
        };
        if self.registers.len() < base + MAX_REGISTERS {
            self.registers.resize(base + MAX_REGISTERS, 0);
        }
        for &register in &routine.zeroed {
            self.registers[base + usize::from(register)] = 0;
        }
        for (list, &register) in (caller.list_top..).zip(&routine.lists) {
            self.registers[base + usize::from(register)] = list as i64;
            self.board.lists.extend_to(list + 1);
            self.board.lists.clear(list);
        }
        Ok(())
    }

    pub(super) fn call_from_outside(
        &mut self,
        tables: &Tables,
        function: FunctionId,
        arguments: &[i64],
    ) -> Result<(), Halt> {
        self.enter(tables.code(), function, Origin::Outside)?;
        self.registers[self.place.base..][..arguments.len()].copy_from_slice(arguments);
        Ok(())
    }

    #[inline]
    pub(super) fn call_at(&mut self, code: &Code, site: u32) -> Result<(), Halt> {
        let call = &code.calls[site as usize];
        let caller = self.place.base;
        self.enter(code, call.function, Origin::Call(site))?;
        for (parameter, argument) in (self.place.base..).zip(&call.arguments) {
            self.registers[parameter] = match *argument {
                Value::Register(register) => self.registers[caller + register.index()],
                Value::Constant(constant) => constant,
            };
        }
        Ok(())
    }

    /// Hands the result to the caller, and says whether that is code of the game.
    #[inline(always)]
    pub(super) fn leave(
        &mut self,
        tables: &Tables,
        code: &Code,
        result: i64,
    ) -> Result<bool, Halt> {
        let Some(Frame { caller, origin }) = self.frames.pop() else {
            return Ok(false);
        };
        let callee = std::mem::replace(&mut self.place, caller).base;
        match origin {
            Origin::Outside => return Ok(false),
            Origin::Call(site) => {
                if let Some(register) = code.calls[site as usize].result {
                    self.registers[caller.base + register.index()] = result;
                }
            }
            Origin::Announcement(site) => {
                let announcement = &code.announcements[site as usize];
                self.finish_reaction(tables, announcement, callee, result != 0);
                self.react(code, site)?;
            }
        }
        Ok(true)
    }
}
