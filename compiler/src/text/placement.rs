//! Where the bytes of a text lie in its file.

use std::ops::Range;

use crate::model::Written;
use crate::{Site, Sources};

pub(super) struct Placement {
    file: u32,
    /// For each byte of the text, and for its end.
    offsets: Vec<u32>,
}

impl Placement {
    /// An escape takes two characters of the source for one of the text.
    pub fn of_string(written: &Written, sources: &Sources) -> Self {
        let quoted = sources.text(written.site);
        let mut characters = quoted.char_indices().skip(1);
        let mut offsets = Vec::with_capacity(written.text.len() + 1);
        let mut next_offset = || {
            let (at, character) = characters.next().unwrap_or_default();
            if character == '\\' {
                characters.next();
            }
            written.site.start + at as u32
        };
        for character in written.text.chars() {
            offsets.extend(std::iter::repeat_n(next_offset(), character.len_utf8()));
        }
        offsets.push(next_offset());
        Self {
            file: written.site.file,
            offsets,
        }
    }

    pub fn site(&self, range: &Range<usize>) -> Site {
        let offset = |at: usize| self.offsets[at.min(self.offsets.len() - 1)];
        Site {
            file: self.file,
            start: offset(range.start),
            end: offset(range.end),
        }
    }
}
