//! Rewrites a verified function into one that does the same in fewer steps.
//!
//! This happens at load and is never stored, so a bundle gains from every later release.

mod facts;
mod guard;
mod lanes;
mod liveness;

pub(super) use guard::Guard;
pub(super) use liveness::{Liveness, RegisterSet};

use evc_bytecode::{Function, keep, tidy};

use super::hook_index::HookIndex;

/// A longer function is run as it is stored, because the time to optimise it has no linear bound.
pub(super) const MAX_LENGTH: usize = 10_000;

/// `guards` begins with the test of each hook. A test of several hooks at once adds an entry, and
/// names that as its hook. What nobody in the whole program hears is not announced at all.
pub(super) fn optimise(
    function: &Function,
    hooks: &[HookIndex],
    guards: &mut Vec<Guard>,
) -> Function {
    let mut function = lanes::split(function, hooks, guards);
    // Tidying drops branches, and the second round the values that only those read.
    for _ in 0..2 {
        let is_needed = Liveness::of(&function).needed(&function);
        keep(&mut function, &is_needed);
        tidy(&mut function);
    }
    function
}
