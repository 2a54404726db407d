//! Entering and leaving functions.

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
    /// Gives the function zeroed registers and empty lists. The caller fills in its parameters.
    #[inline]
    pub(super) fn enter(
        &mut self,
        tables: &Tables,
        function: FunctionId,
        origin: Origin,
    ) -> Result<(), Halt> {
        if self.frames.len() >= MAX_DEPTH {
            return Err(Halt::TooDeep);
        }
        self.steps_left -= 1;
        let routine = &tables.code.routines[function.index()];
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
        if self.board.lists.len() < self.place.list_top {
            self.board.lists.resize_with(self.place.list_top, Vec::new);
        }
        let registers = &mut self.registers[base..self.place.register_top];
        registers.fill(0);
        for (list, &register) in (caller.list_top..).zip(&routine.lists) {
            registers[usize::from(register)] = list as i64;
            self.board.lists[list].clear();
        }
        Ok(())
    }

    pub(super) fn call_from_outside(
        &mut self,
        tables: &Tables,
        function: FunctionId,
        arguments: &[i64],
    ) -> Result<(), Halt> {
        self.enter(tables, function, Origin::Outside)?;
        self.registers[self.place.base..][..arguments.len()].copy_from_slice(arguments);
        Ok(())
    }

    #[inline]
    pub(super) fn call_at(&mut self, tables: &Tables, site: u32) -> Result<(), Halt> {
        let call = &tables.code.calls[site as usize];
        let caller = self.place.base;
        self.enter(tables, call.function, Origin::Call(site))?;
        for (parameter, argument) in (self.place.base..).zip(&call.arguments) {
            self.registers[parameter] = match *argument {
                Value::Register(register) => self.registers[caller + register.index()],
                Value::Constant(constant) => constant,
            };
        }
        Ok(())
    }

    /// Hands the result to the caller, and says whether that is code of the game.
    #[inline]
    pub(super) fn leave(&mut self, tables: &Tables, result: i64) -> bool {
        let Some(Frame { caller, origin }) = self.frames.pop() else {
            return false;
        };
        let callee = std::mem::replace(&mut self.place, caller).base;
        match origin {
            Origin::Outside => return false,
            Origin::Call(site) => {
                if let Some(register) = tables.code.calls[site as usize].result {
                    self.registers[caller.base + register.index()] = result;
                }
            }
            Origin::Announcement(site) => self.finish_reaction(tables, site, callee, result != 0),
        }
        true
    }
}
