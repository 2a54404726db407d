//! Longer runs of operations that the compiler writes for every game.

use evc_bytecode::Register;

use super::Fuser;
use crate::machine::op::{Op, Pc, Reg};
use crate::machine::optimise::Liveness;
use crate::machine::sieve::Sieve;

impl Fuser<'_> {
    /// One operation for a whole change of an attribute, which reads it, works out the new value,
    /// keeps that within bounds, perhaps jumps if it is the same, and stores it. It also gives how
    /// many earlier operations are part of it.
    #[rustfmt::skip]
    pub(super) fn change(&self, index: usize, end: Op, liveness: &Liveness) -> Option<(Op, usize)> {
        let Op::Set { of, column, value: new, attribute } = end else {
            return None;
        };
        let (earlier, compared, unchanged) = match *self.ops {
            [ref earlier @ .., Op::IfEqual { left, right, expected: true, target }]
                if right == new => (earlier, Some(left), target),
            _ => (&self.ops[..], None, index as Pc + 1),
        };
        let (earlier, ceiling) = match *earlier {
            [
                ref earlier @ ..,
                Op::Get { to: got, of: holder, column },
                Op::Least { to, left, right },
            ] if (holder, to, left, right) == (of, new, new, got) && got != new => {
                (earlier, Some((got, column)))
            }
            _ => (earlier, None),
        };
        let adjust = |add, low, high| {
            Op::AdjustStored { of, column, attribute, add, low, high, unchanged }
        };
        let is_own = |holder: Reg, read: u16, to: Reg| (holder, read, to) == (of, column, new);
        let (earlier, old, change) = match *earlier {
            [ref earlier @ .., Op::GetAdjust { to, of: holder, column: read, add, low, high }]
                if is_own(holder, read, to) && ceiling.is_none() =>
            {
                (earlier, new, adjust(add, low, high))
            }
            [
                ref earlier @ ..,
                Op::Get { to: old, of: holder, column: read },
                Op::Adjust { to, from, add, low, high },
            ] if is_own(holder, read, to) && from == old && ceiling.is_none() => {
                (earlier, old, adjust(add, low, high))
            }
            [
                ref earlier @ ..,
                Op::Get { to: old, of: holder, column: read },
                Op::Subtract { to, left, right: by, low },
            ] if is_own(holder, read, to) && left == old && by != old => {
                let ceiling = ceiling.map(|(_, column)| column);
                let lower = Op::LowerStored { of, column, attribute, by, low, ceiling, unchanged };
                (earlier, old, lower)
            }
            _ => return None,
        };
        let bound = ceiling.map(|(register, _)| register);
        let keeps_old = old != new && bound != Some(old);
        let is_sound = compared.is_none_or(|compared| compared == old && keeps_old);
        let is_dead = |register: Reg| {
            [index + 1, unchanged as usize]
                .iter()
                .all(|&later| !liveness.before(later).contains(Register(register)))
        };
        let mut inner_starts = self.starts[earlier.len() + 1..].iter().chain([&index]);
        let is_whole = inner_starts.all(|&start| !self.is_target[start]);
        (is_sound && is_whole && [old, new].into_iter().chain(bound).all(is_dead))
            .then_some((change, self.ops.len() - earlier.len()))
    }

    /// What can stand for the end of a loop that collects the items which pass one test.
    #[rustfmt::skip]
    pub(super) fn sifting_loop(&self, index: usize, end: Op, liveness: &Liveness) -> Option<Op> {
        let Op::Next { to: item, list, cursor, target: head, .. } = end else {
            return None;
        };
        let [ref test @ .., Op::Push { list: into, item: pushed }] = *self.ops else {
            return None;
        };
        let (sieve, length, skip, scratch) = match *test {
            [.., Op::IfTagged { of, column, set, expected, target }] if of == item => {
                (Sieve::Tagged { column, set, expected }, 1, target, item)
            }
            [.., Op::IfOfKinds { of, set, target }] if of == item => {
                (Sieve::OfKinds { set }, 1, target, item)
            }
            [.., Op::DesignOf { to, of: card }, Op::IfEqual { left, right, expected: true, target }]
                if (left, right) == (item, to) && to != item =>
            {
                (Sieve::DesignOf { card }, 2, target, to)
            }
            _ => return None,
        };
        let is_the_loop = self.starts[test.len() - length] == head as usize
            && (pushed, skip) == (item, index as Pc);
        // A list that was lent to the function could be the very one that is being read.
        let is_own_list = into != list && usize::from(into) >= self.function.parameter_count;
        let live = liveness.before(index + 1);
        let is_spent = |register: Reg| !live.contains(Register(register));
        (is_the_loop && is_own_list && [item, cursor, scratch].into_iter().all(is_spent))
            .then_some(Op::Sift { list, cursor, into, sieve })
    }

    /// What can stand for the end of a loop that lists the cards which a player can pay for. Most
    /// games have one, and run it before every move.
    #[rustfmt::skip]
    pub(super) fn offer_loop(&self, index: usize, end: Op, liveness: &Liveness) -> Option<Op> {
        let Op::Next { to: card, list, cursor, target: head, .. } = end else {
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

/// Where an operation jumps to a test that it can settle itself, it does so, and goes on after
/// that test. All targets are final by now.
#[rustfmt::skip]
pub(super) fn absorb_test(ops: &mut [Op], pc: usize) {
    let mut op = ops[pc];
    let Some(&mut test) = op.target_mut() else {
        return;
    };
    ops[pc] = match (op, ops[test as usize]) {
        // A loop that acts on cards mostly begins by checking that its card is still in some zone.
        (
            Op::NextSince { to, list, cursor, since, backward: false, steps, .. },
            Op::IfInZones { of, set, target: taken },
        ) if of == to => {
            Op::NextSinceIfInZones { to, list, cursor, since, set, taken, target: test + 1, steps }
        }
        (Op::ConstantIfQuiet { to, value, bits, .. }, Op::IfInRange { value: read, range, target })
            if read == to =>
        {
            let target = if range.holds(value) { target } else { test + 1 };
            Op::ConstantIfQuiet { to, value, bits, target }
        }
        _ => op,
    };
}
