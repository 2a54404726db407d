//! Splits a file into items before any is parsed, so that a mistake in one leaves the others whole.
//!
//! An item ends with the first row that leaves no bracket open and does not end in a comma. Where
//! the brackets do not add up, the indentation says what was meant. Nothing before an item bears on
//! where it ends, so after an edit the splitting can begin again near it.

use crate::lexer::{Tokens, is_blank, row_length};
use crate::{MAX_NESTING, Span, TokenKind};

/// The rows of one item, without the comments above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub span: Span,
    /// An edit that begins after this offset leaves the piece as it is. Mostly it is the end of
    /// the next item's first row, and further on where a bracket is never closed.
    pub looked_until: usize,
}

pub fn split(source: &str) -> Vec<Piece> {
    split_from(source, 0).collect()
}

/// The rows of each item.
pub fn item_spans(source: &str) -> Vec<Span> {
    split_from(source, 0).map(|piece| piece.span).collect()
}

/// The pieces from `offset` on, which is 0 or the start or the end of a piece.
pub fn split_from(source: &str, offset: usize) -> impl Iterator<Item = Piece> {
    let mut next = Row::at_or_after(source, offset);
    std::iter::from_fn(move || {
        let mut scanner = Scanner::new(source, next?);
        let (end, furthest) = scanner.find_end();
        next = end.next;
        Some(Piece {
            span: Span::new(scanner.first.start, end.offset),
            looked_until: furthest.map_or(source.len(), |row| row.end),
        })
    })
}

/// A row that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct Row<'a> {
    start: usize,
    end: usize,
    /// Without the comment after it, and the spaces on either side.
    content: &'a str,
    is_indented: bool,
    has_comment: bool,
    /// The brackets that it closes of those before it, and those that it leaves open.
    closes: usize,
    opens: usize,
    ends_in_comma: bool,
}

impl<'a> Row<'a> {
    fn at_or_after(source: &'a str, offset: usize) -> Option<Self> {
        let mut start = offset;
        let mut at = offset;
        loop {
            let character = source[at..].chars().next()?;
            match character {
                '#' => at += row_length(&source[at..]),
                '\n' | '\r' => (start, at) = (at + 1, at + 1),
                _ if is_blank(character) => at += character.len_utf8(),
                _ => return Some(Self::read(source, start, at)),
            }
        }
    }

    fn read(source: &'a str, start: usize, content_start: usize) -> Self {
        let (mut closes, mut opens) = (0, 0);
        let (mut end, mut content_end) = (source.len(), None);
        let mut ends_in_text = false;
        let mut tokens = Tokens::starting_at(source, content_start);
        while let Some(token) = tokens.next_of_structure() {
            match token.kind {
                TokenKind::Symbol('{' | '(') => opens += 1,
                TokenKind::Symbol('}' | ')') if opens == 0 => closes += 1,
                TokenKind::Symbol('}' | ')') => opens -= 1,
                TokenKind::Text { is_closed: false } => {
                    ends_in_text = true;
                    opens += usize::from(token.written.trim_end().ends_with('{'));
                }
                TokenKind::Comment => content_end = Some(token.range.start),
                TokenKind::LineBreak => {
                    end = token.range.start;
                    break;
                }
                _ => {}
            }
        }
        let content = source[content_start..content_end.unwrap_or(end)].trim_end_matches(is_blank);
        Self {
            start,
            end,
            content,
            is_indented: !matches!(&source[start..content_start], "" | "\u{FEFF}"),
            has_comment: content_end.is_some(),
            closes,
            opens,
            ends_in_comma: content.ends_with(',') && !ends_in_text,
        }
    }

    /// Whether it has the form `kind "Name" {`, which only an item has.
    fn is_card_heading(&self) -> bool {
        if self.is_indented || self.has_comment || !self.content.ends_with("\" {") {
            return false;
        }
        self.content.split_once(" \"").is_some_and(|(word, _)| {
            word.chars().all(char::is_alphabetic)
                && !matches!(word, "if" | "when" | "while" | "option")
        })
    }

    /// No item begins so.
    fn begins_with_bracket(&self) -> bool {
        self.content.starts_with(['{', '}', ')'])
    }

    fn looks_inner(&self) -> bool {
        self.is_indented || self.begins_with_bracket()
    }
}

/// A place where an item may end.
#[derive(Clone, Copy)]
struct End<'a> {
    offset: usize,
    next: Option<Row<'a>>,
}

/// Follows the brackets of one item, row by row.
struct Scanner<'a> {
    source: &'a str,
    first: Row<'a>,
    last: Row<'a>,
    next: Option<Row<'a>>,
    depth: usize,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a str, first: Row<'a>) -> Self {
        Self {
            source,
            first,
            last: first,
            next: Row::at_or_after(source, first.end),
            depth: first.opens,
        }
    }

    /// Also gives the last row that was looked at, or none for the end of the file.
    fn find_end(&mut self) -> (End<'a>, Option<Row<'a>>) {
        let end = match self.follow_brackets() {
            Some(by_layout) => by_layout,
            None => self.take_in_strays(),
        };
        (end, self.next)
    }

    /// Goes to the end of the item. If a bracket is never closed, gives where it should have been.
    fn follow_brackets(&mut self) -> Option<End<'a>> {
        // Some people do not indent, and then only an empty row sets items apart.
        let is_flush =
            self.first.content.ends_with('{') && self.next.is_some_and(|row| !row.looks_inner());
        let mut by_layout = None;
        while let Some(row) = self.next {
            let goes_on = self.depth > 0 || self.last.ends_in_comma || row.begins_with_bracket();
            if !goes_on || row.is_card_heading() {
                break;
            }
            if self.depth == 0 {
                by_layout = None;
            } else if by_layout.is_none() && !row.looks_inner() {
                let rows_between = || self.source[self.last.end..row.start].lines().count();
                by_layout = (!is_flush || rows_between() > 1).then(|| self.here());
            }
            self.take(row);
        }
        // Each item that is cut short is read again from there. The cap keeps that linear.
        by_layout.filter(|_| (1..=MAX_NESTING).contains(&self.depth))
    }

    /// The indented rows after an item belong to it if they close a bracket that was never opened.
    fn take_in_strays(&mut self) -> End<'a> {
        let by_brackets = self.here();
        let mut has_stray = false;
        while let Some(row) = self.next.filter(Row::looks_inner)
            && !self.first.is_indented
        {
            has_stray |= row.closes > self.depth;
            self.take(row);
        }
        if has_stray { self.here() } else { by_brackets }
    }

    fn take(&mut self, row: Row<'a>) {
        self.depth = self.depth.saturating_sub(row.closes) + row.opens;
        self.last = row;
        self.next = Row::at_or_after(self.source, row.end);
    }

    fn here(&self) -> End<'a> {
        End {
            offset: self.last.end,
            next: self.next,
        }
    }
}
