//! How strictly a warning is taken.

use crate::{Diagnostic, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LintLevel {
    Allow,
    Warn,
    Deny,
}

impl LintLevel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Deny => "deny",
        }
    }
}

impl Diagnostic {
    /// None if it is a warning, and is allowed. An error stays as it is.
    pub fn at_level(mut self, level: LintLevel) -> Option<Self> {
        match level {
            _ if self.is_error() => {}
            LintLevel::Allow => return None,
            LintLevel::Warn => {}
            LintLevel::Deny => (self.severity, self.is_denied) = (Severity::Error, true),
        }
        Some(self)
    }
}
