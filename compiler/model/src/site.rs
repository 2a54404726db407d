//! Places in the sources.

use std::ops::Range;

use evc_dsl::Span;

/// What the bytes of a [`Site`] are counted from: one item of a source, or a whole file.
///
/// An item keeps its id for as long as its own text stays the same, whatever is typed around it. So
/// all that is worked out from it can be remembered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId(u32);

impl ItemId {
    const IS_ITEM: u32 = 1 << 31;

    pub fn numbered(number: u32) -> Self {
        Self(number | Self::IS_ITEM)
    }

    pub fn whole_file(file: u32) -> Self {
        Self(file)
    }

    pub(crate) fn as_whole_file(self) -> Option<u32> {
        (self.0 & Self::IS_ITEM == 0).then_some(self.0)
    }
}

/// A range of bytes in the [`Sources`](crate::Sources).
///
/// In the typed tree it counts from the start of its item. Those that are handed to a user have
/// been [placed](crate::Sources::place), and count from the start of their file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub item: ItemId,
    pub start: u32,
    pub end: u32,
}

impl Site {
    pub fn new(item: ItemId, span: Span) -> Self {
        Self {
            item,
            start: span.start as u32,
            end: span.end as u32,
        }
    }

    pub fn in_file(file: u32, range: Range<usize>) -> Self {
        Self::new(ItemId::whole_file(file), Span::new(range.start, range.end))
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
        self.item == other.item && self.start <= other.start && other.end <= self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
