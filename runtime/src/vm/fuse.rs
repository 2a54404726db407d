//! Joins operations in a row into one, which saves a dispatch for each.

use super::lower::Code;
use super::op::{Op, Pc, Reg};
use super::optimise::{Liveness, RegisterSet};
use crate::bytecode::{Function, Instruction, Register};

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
            op = self.offer_loop(index, op, liveness).unwrap_or(op);
        }
        self.ops.push(op);
        self.starts.push(start);
    }

    pub fn finish(self, code: &mut Code) {
        let entry = code.ops.len();
        let ends = self.starts[1..].iter().copied();
        for (mut op, end) in (self.ops.into_iter()).zip(ends.chain([self.function.code.len()])) {
            if let Some(target) = op.target_mut() {
                let earlier = (self.starts).partition_point(|&start| start < *target as usize);
                *target = (entry + earlier) as Pc;
            }
            code.ops.push(op);
            // Only the last part of an operation can leave a trace.
            code.lines.push(self.function.lines[end - 1]);
        }
    }

    /// What can stand for the end of a loop that lists the cards which a player can pay for. Most
    /// games have one, and run it before every move.
    #[rustfmt::skip]
    fn offer_loop(&self, index: usize, end: Op, liveness: &Liveness) -> Option<Op> {
        let Op::Next { to: card, list, cursor, target: head } = end else {
            return None;
        };
        let &[
            Op::GetPrinted { to: price, of, column: cost },
            Op::Get { to: funds, of: payer, column: budget },
            Op::IfLess { left, right, expected: true, target: skip },
            Op::Offer { label, passes, value },
        ] = self.ops.last_chunk()? else {
            return None;
        };
        let is_the_loop = self.starts[self.starts.len() - 4] == head as usize
            && (of, value, left, right, skip) == (card, Some(card), funds, price, index as Pc);
        let own = [card, cursor, price, funds];
        let are_apart = (1..own.len()).all(|later| !own[..later].contains(&own[later]));
        let live = liveness.before(index + 1);
        let is_private = |&register: &Reg| register != payer && !live.contains(Register(register));
        (is_the_loop && are_apart && own.iter().all(is_private))
            .then_some(Op::OfferAffordable { list, cursor, cost, payer, budget, label, passes })
    }
}

/// What comes after two operations.
#[derive(Clone, Copy)]
struct After {
    index: Pc,
    /// The registers that may still be read, but for the one that the second operation writes.
    live: RegisterSet,
}

/// The one operation that does both, if there is one. Nothing jumps to the second.
#[rustfmt::skip]
fn fuse(first: Op, second: Op, after: After) -> Option<Op> {
    // Whether the first writes a register just for the second to read.
    let feeds = |written: Reg, read: Reg| written == read && !after.live.contains(Register(read));
    // A kind or a sort of zone is one bit, so it misses a set when it meets the complement.
    let meeting = |set: i64, expected: bool| if expected { set } else { !set };
    Some(match (first, second) {
        (Op::IfQuiet { bits, target: quiet }, Op::Jump { target }) if quiet == after.index => {
            Op::IfAudible { bits, target }
        }
        (Op::Get { to, of, column }, Op::IfQuiet { bits, target }) => {
            Op::GetIfQuiet { to, of, column, bits, target }
        }
        (Op::Constant { to, value }, Op::IfQuiet { bits, target }) => {
            Op::ConstantIfQuiet { to, value, bits, target }
        }
        (Op::Constant { to, value }, Op::Jump { target }) => Op::ConstantJump { to, value, target },
        (Op::Adjust { to, from, add, low, high }, Op::Loop { target }) => {
            Op::AdjustLoop { to, from, add, low, high, target }
        }

        (
            Op::Adjust { to: sum, from, add, low, high },
            Op::Adjust { to, from: read, add: 0, low: least, high: most },
        ) if feeds(sum, read) => {
            let clamp = |bound: i64| bound.max(least).min(most);
            Op::Adjust { to, from, add, low: clamp(low), high: clamp(high) }
        }
        (
            Op::GetAdjust { to: sum, of, column, add, low, high },
            Op::Adjust { to, from, add: 0, low: least, high: most },
        ) if feeds(sum, from) => {
            let clamp = |bound: i64| bound.max(least).min(most);
            Op::GetAdjust { to, of, column, add, low: clamp(low), high: clamp(high) }
        }
        (
            Op::Subtract { to: difference, left, right, low },
            Op::Adjust { to, from, add: 0, low: least, high: i64::MAX },
        ) if feeds(difference, from) => Op::Subtract { to, left, right, low: low.max(least) },
        (Op::Get { to: got, of, column }, Op::Adjust { to, from, add, low, high })
            if feeds(got, from) => Op::GetAdjust { to, of, column, add, low, high },
        (Op::Get { to: got, of, column }, Op::Add { to, left, right })
            if feeds(got, right) && left != got => Op::AddStored { to, left, of, column },
        (Op::GetPrinted { to: got, of, column }, Op::Add { to, left, right })
            if feeds(got, right) && left != got => Op::AddPrinted { to, left, of, column },
        (Op::ControllerOf { to: got, of }, Op::NextPlayer { to, of: player })
            if feeds(got, player) => Op::OpponentOf { to, of },

        (Op::Get { to, of, column }, Op::IfInRange { value, range, target })
            if feeds(to, value) => Op::IfStored { of, column, range, target },
        (Op::GetShared { to, cell }, Op::IfInRange { value, range, target })
            if feeds(to, value) => Op::IfShared { cell, range, target },
        (Op::Get { to, of, column }, Op::IfOverlaps { value, set, expected, target })
            if feeds(to, value) => Op::IfTagged { of, column, set, expected, target },
        (Op::ZoneSortOf { to, of }, Op::IfOverlaps { value, set, expected, target })
            if feeds(to, value) => Op::IfInZones { of, set: meeting(set, expected), target },
        (Op::KindOf { to, of }, Op::IfOverlaps { value, set, expected, target })
            if feeds(to, value) => Op::IfOfKinds { of, set: meeting(set, expected), target },
        (Op::ControllerOf { to, of: card }, Op::IfEqual { left, right: player, expected, target })
            if feeds(to, left) && player != to => Op::IfControls { player, card, expected, target },

        (Op::Zone { to: zone, player, first_pile }, Op::Length { to, list })
            if feeds(zone, list) => Op::ZoneLength { to, player, first_pile },
        (Op::ZoneLength { to, player, first_pile }, Op::IfInRange { value, range, target })
            if feeds(to, value) => Op::IfZoneLength { player, first_pile, range, target },
        (Op::Zone { to: zone, player, first_pile }, Op::Last { to, list })
            if feeds(zone, list) => Op::ZoneLast { to, player, first_pile },
        (Op::Zone { to, player, first_pile }, Op::Fill { list, from })
            if feeds(to, from) => Op::FillFromZone { list, player, first_pile },
        (Op::Zone { to, player, first_pile }, Op::Move { card, zone })
            if feeds(to, zone) => Op::MoveToZone { card, player, first_pile },
        (
            Op::ZoneLast { to, player: from_player, first_pile: from_pile },
            Op::MoveToZone { card, player, first_pile },
        ) if feeds(to, card) => Op::MoveLast { from_player, from_pile, player, first_pile },

        (Op::Ask { player, prompt }, Op::Wait) => Op::AskAndWait { player, prompt },
        (Op::AnsweredLabel { to, player }, Op::IfInRange { value, range, target })
            if feeds(to, value) => Op::IfAnswered { player, range, target },
        _ => return None,
    })
}
