//! Hand-written text says what the card does.

use super::{Finding, Subject};

pub(super) fn check(_subject: &Subject<'_>) -> Vec<Finding> {
    Vec::new()
}
