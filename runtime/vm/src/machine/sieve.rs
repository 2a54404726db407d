//! The commonest tests by which a loop picks items from a list, run without the interpreter.

use super::op::Reg;
use super::run::bit;
use super::{Board, Loaded};

/// What an item must be like to be left out.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Sieve {
    Tagged { column: u16, set: i64, expected: bool },
    OfKinds { set: i64 },
    /// It is the design of the card in this register.
    DesignOf { card: Reg },
}

impl Board {
    /// Adds what the sieve lets through of one list, from `start` on, to another. It says how many
    /// items it looked at.
    #[inline(never)]
    pub(super) fn sift(
        &mut self,
        loaded: &Loaded,
        registers: &[i64],
        [from, into]: [usize; 2],
        start: usize,
        sieve: Sieve,
    ) -> usize {
        let Self {
            lists,
            cards,
            cells,
            ..
        } = self;
        let stride = loaded.layout.stride;
        match sieve {
            Sieve::Tagged {
                column,
                set,
                expected,
            } => lists.append_unless(into, from, start, |card| {
                (cells[card as usize * stride + usize::from(column)] & set != 0) == expected
            }),
            Sieve::OfKinds { set } => lists.append_unless(into, from, start, |card| {
                bit(cards[card as usize].kind) & set != 0
            }),
            Sieve::DesignOf { card } => {
                let own = i64::from(cards[registers[usize::from(card)] as usize].design);
                lists.append_unless(into, from, start, |design| design == own)
            }
        }
    }
}
