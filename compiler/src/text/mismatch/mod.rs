//! Hand-written text says what the card does.

use super::{Finding, Subject};

pub(super) const PAGE: &str = "The text and the behaviour of a card state the same facts.";

pub(super) fn checker() -> impl Fn(&Subject<'_>) -> Vec<Finding> {
    check
}

fn check(_subject: &Subject<'_>) -> Vec<Finding> {
    Vec::new()
}
