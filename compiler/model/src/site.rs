//! Places in the sources.

use evc_dsl::Span;

/// A range of bytes in one of the [`Sources`](crate::Sources).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Site {
    pub fn new(file: u32, span: Span) -> Self {
        Self {
            file,
            start: span.start as u32,
            end: span.end as u32,
        }
    }

    pub fn to(self, last: Self) -> Self {
        Self {
            end: last.end.max(self.start),
            ..self
        }
    }

    /// The empty place right after it.
    pub fn after(self) -> Self {
        Self {
            start: self.end,
            ..self
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
