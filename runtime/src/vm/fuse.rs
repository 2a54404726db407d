//! Joins two operations in a row into one, which saves a dispatch.

use super::op::Op;

/// The one operation that does both, if there is one. Nothing jumps to the second.
#[rustfmt::skip]
pub(super) fn fuse(first: Op, second: Op) -> Option<Op> {
    Some(match (first, second) {
        (Op::Get { to, of, column }, Op::IfInRange { value, range, target }) if value == to => {
            Op::GetIf { to, of, column, range, target }
        }
        (Op::Get { to, of, column }, Op::IfQuiet { bits, target }) => {
            Op::GetIfQuiet { to, of, column, bits, target }
        }
        (Op::Constant { to, value }, Op::IfQuiet { bits, target }) => {
            Op::ConstantIfQuiet { to, value, bits, target }
        }
        (Op::ZoneSortOf { to, of }, Op::IfOverlaps { value, set, expected, target })
            if value == to =>
        {
            Op::IfInZones { to, of, set, expected, target }
        }
        (Op::KindOf { to, of }, Op::IfOverlaps { value, set, expected, target })
            if value == to =>
        {
            Op::IfOfKinds { to, of, set, expected, target }
        }
        (Op::Zone { to: zone, player, first_pile }, Op::Length { to, list }) if list == zone => {
            Op::ZoneLength { to, zone, player, first_pile }
        }
        (Op::Zone { to: zone, player, first_pile }, Op::Last { to, list }) if list == zone => {
            Op::ZoneLast { to, zone, player, first_pile }
        }
        (Op::Zone { to, player, first_pile }, Op::Move { card, zone }) if zone == to => {
            Op::MoveToZone { card, zone, player, first_pile }
        }
        (
            Op::Adjust { to, from, add, low, high },
            Op::Adjust { to: next_to, from: next_from, add: 0, low: next_low, high: next_high },
        ) if next_to == to && next_from == to => {
            let clamp = |bound: i64| bound.max(next_low).min(next_high);
            Op::Adjust { to, from, add, low: clamp(low), high: clamp(high) }
        }
        _ => return None,
    })
}
