//! What work counts against the step budget. A step is about one operation's time.
//!
//! An operation is a step, and so is each item that one looks at. The rest is priced here.

/// A turn of a loop, besides its operations. It also bounds what a loop can add to a list.
pub(super) const LOOP: i64 = 10;
/// Entering a function and leaving it.
const CALL: i64 = 10;
/// Whatever else leaves the interpreter's loop.
pub(super) const DETOUR: i64 = 6;
/// An entry of the trace.
pub(super) const NOTE: i64 = 10;
/// A random outcome, or a card of a shuffle, that is kept for a record.
pub(super) const RECORDED: i64 = 200;

/// A meld, or a way to lay some cards, that is looked at.
pub(super) const MELD: i64 = 8;

/// Entering a function. The share of its length is all that the quick run counts of its body.
pub(super) fn to_call(registers_prepared: usize, operations: usize) -> i64 {
    CALL + registers_prepared as i64 / 2 + operations as i64 / 8
}

/// Comparing or copying items that lie side by side.
#[inline]
pub(super) fn to_scan(items: usize) -> i64 {
    items as i64 / 4
}

#[inline]
pub(super) fn to_shuffle(items: usize) -> i64 {
    2 * items as i64
}

#[inline]
pub(super) fn to_sort(items: usize) -> i64 {
    items as i64 * i64::from(usize::BITS - items.leading_zeros())
}
