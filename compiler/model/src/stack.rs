//! Lets the passes recurse as deep as a source nests, on a thread with any stack.
//!
//! The limits bound that depth, but generously: blocks nest 40 deep with 100 `else if` at each
//! level, and thousands of values may be defined one by another. So each cycle of calls over the
//! tree goes through [`with_room`].

/// Enough for the calls from one [`with_room`] to the next, in a build without optimisation too.
const MARGIN: usize = 256 << 10;

/// How much more is taken at a time.
const SEGMENT: usize = 4 << 20;

/// Runs `work` here, or on a further piece of stack from the heap if this one is nearly used up.
#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(MARGIN, SEGMENT, work)
}
