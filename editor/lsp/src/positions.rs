//! The protocol counts rows and UTF-16 units, and the compiler counts bytes.

use std::ops;

use gen_lsp_types::{Position, Range};

/// A text whose rows all end in `\n`.
pub struct Rows<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::up_to(text, u32::MAX)
    }

    /// It is of no use beyond this row.
    pub fn up_to(text: &'a str, last_row: u32) -> Self {
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self {
            text,
            starts: [0]
                .into_iter()
                .chain(later.take(last_row as usize))
                .collect(),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let row = self.starts.partition_point(|&start| start <= offset) - 1;
        let units = self.text[self.starts[row]..offset].encode_utf16().count();
        Position::new(row as u32, units as u32)
    }

    pub fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position beyond its row, or beyond the text, is the end of that.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else {
            return self.text.len();
        };
        let row = self.text[start..].split('\n').next().unwrap_or_default();
        let mut units = 0;
        let beyond = row.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        start + beyond.map_or(row.len(), |(at, _)| at)
    }

    pub fn bytes(&self, range: Range) -> ops::Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units() {
        let text = "é🐝x\n\n中";
        let rows = Rows::of(text);
        assert_eq!(rows.position(text.find('x').unwrap()), Position::new(0, 3));
        for (offset, _) in text.char_indices() {
            assert_eq!(rows.offset(rows.position(offset)), offset);
        }
        assert_eq!(rows.offset(Position::new(0, 2)), "é".len());
        assert_eq!(rows.offset(Position::new(0, 99)), "é🐝x".len());
        assert_eq!(rows.offset(Position::new(99, 0)), text.len());
    }
}
