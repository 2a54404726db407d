//! Two operations in a row that one can stand for.

use evc_bytecode::Register;

use crate::machine::op::{Op, Pc, Reg};
use crate::machine::optimise::RegisterSet;

/// What comes after two operations.
#[derive(Clone, Copy)]
pub(super) struct After {
    pub index: Pc,
    /// The registers that may still be read, but for the one that the second operation writes.
    pub live: RegisterSet,
}

/// The one operation that does both, if there is one. Nothing jumps to the second.
#[rustfmt::skip]
pub(super) fn fuse(first: Op, second: Op, after: After) -> Option<Op> {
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
        (Op::IfIgnored { bits, own, subject, target: quiet }, Op::Jump { target })
            if quiet == after.index => Op::IfHeard { bits, own, subject, target },
        // An announcement tests its hook itself.
        (Op::IfQuiet { bits: tested, target }, Op::Announce { bits, own, cancelled: None, .. })
            if target == after.index && tested == bits | own => second,
        (Op::Constant { to, value }, Op::IfQuiet { bits, target }) => {
            Op::ConstantIfQuiet { to, value, bits, target }
        }
        (Op::Constant { to, value }, Op::Jump { target }) => Op::ConstantJump { to, value, target },
        (Op::Adjust { to, from, add, low, high }, Op::Loop { target, steps }) => {
            Op::AdjustLoop { to, from, add, low, high, target, steps }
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
        (Op::Get { to: got, of, column }, Op::Add { to, left: read, right: left })
            if feeds(got, read) && left != got => Op::AddStored { to, left, of, column },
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
