//! One file for each check, with its page of the manual.

pub(super) mod spacing;
