//! Entering and leaving functions.

use evc_bytecode::{FunctionId, MAX_REGISTERS, Register, Value};

use super::lower::Code;
use super::state::Place;
use super::{Halt, Loaded, MAX_DEPTH, Machine};

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub caller: Place,
    pub origin: Origin,
}

/// What waits for a function's result.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Outside,
    /// With the register that takes it.
    Call(Option<Register>),
    /// The reactions below `floor` are those of outer announcements.
    Announcement {
        site: u32,
        floor: usize,
    },
}

impl Machine {
    /// Gives the caller's registers and the function's, whose parameters are yet to be filled in.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        code: &Code,
        function: FunctionId,
        origin: Origin,
    ) -> Result<(&[i64], &mut [i64; MAX_REGISTERS]), Halt> {
        if self.frames.len() >= MAX_DEPTH {
            return Err(Halt::TooDeep);
        }
        let routine = &code.routines[function.index()];
        self.steps_left -= routine.steps;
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
            std::hint::cold_path();
            self.registers.resize(base + MAX_REGISTERS, 0);
        }
        let (below, above) = self.registers.split_at_mut(base);
        let registers: &mut [i64; MAX_REGISTERS] = above.first_chunk_mut().expect("there is room");
        for &register in &routine.zeroed {
            registers[usize::from(register)] = 0;
        }
        for (list, &register) in (caller.list_top..).zip(&routine.lists) {
            registers[usize::from(register)] = list as i64;
            self.board.lists.extend_to(list + 1);
            self.board.lists.clear(list);
        }
        Ok((&below[caller.base..], registers))
    }

    pub(super) fn call_from_outside(
        &mut self,
        loaded: &Loaded,
        function: FunctionId,
        arguments: &[i64],
    ) -> Result<(), Halt> {
        if self.frames.is_empty() {
            self.runs_traceable_code = self.trace.is_some();
        }
        let (_, registers) = self.enter(self.code(loaded), function, Origin::Outside)?;
        registers[..arguments.len()].copy_from_slice(arguments);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn call_at(&mut self, code: &Code, site: u32) -> Result<(), Halt> {
        let call = &code.calls[site as usize];
        let (caller, callee) = self.enter(code, call.function, Origin::Call(call.result))?;
        for (parameter, argument) in callee.iter_mut().zip(&call.arguments) {
            *parameter = match *argument {
                Value::Register(register) => caller[register.index()],
                Value::Constant(constant) => constant,
            };
        }
        Ok(())
    }

    /// Hands the result to the caller, and says whether that is code of the game.
    #[inline(never)]
    pub(super) fn leave(
        &mut self,
        loaded: &Loaded,
        code: &Code,
        result: i64,
    ) -> Result<bool, Halt> {
        let Some(Frame { caller, origin }) = self.frames.pop() else {
            return Ok(false);
        };
        let callee = std::mem::replace(&mut self.place, caller).base;
        match origin {
            Origin::Outside => return Ok(false),
            Origin::Call(None) => {}
            Origin::Call(Some(register)) => self.registers[caller.base + register.index()] = result,
            Origin::Announcement { site, floor } => {
                let announcement = &code.announcements[site as usize];
                self.finish_reaction(loaded, announcement, floor, callee, result != 0);
                self.react(code, site, floor)?;
            }
        }
        Ok(true)
    }
}
