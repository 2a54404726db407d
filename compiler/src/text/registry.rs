//! All checks of card text.

use super::{Finding, Subject, mismatch};

pub(super) struct Check {
    pub code: &'static str,
    pub applies: fn(&Subject<'_>) -> bool,
    pub run: fn(&Subject<'_>) -> Vec<Finding>,
}

pub(super) const CHECKS: [Check; 1] = [Check {
    code: "text-mismatch",
    applies: |subject| !subject.is_flavor && !subject.is_generated && subject.design.is_some(),
    run: mismatch::check,
}];
