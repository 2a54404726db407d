//! Asks the resolver what it expects at one place, for completion.

use super::Parser;

/// The word at its offset must be one that no rule can read.
pub(crate) struct Probe {
    offset: usize,
    /// A category, such as "zone", and a name in it.
    pub expected: Vec<(String, String)>,
}

impl Probe {
    pub fn at(offset: usize) -> Self {
        Self {
            offset,
            expected: Vec::new(),
        }
    }

    /// Takes what a parser expected, if it came as far as the word.
    pub(super) fn note(&mut self, parser: &Parser<'_>) {
        if let Some(failure) = &parser.failure
            && let Some(token) = parser.tokens.get(failure.at)
            && token.site.range().start == self.offset
        {
            self.expected.extend_from_slice(&failure.expected);
        }
    }
}
