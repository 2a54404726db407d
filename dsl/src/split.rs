//! Splits a file into items before any is parsed, so that a missing `}` cannot swallow the next
//! card. It also finds what is left open, and caps the nesting.

use crate::{MAX_ITEM_SIZE, MAX_NESTING, Span, SyntaxError};

/// The rows of one item, without the comments above it.
pub struct Piece {
    pub(crate) span: Span,
    pub(crate) error: Option<SyntaxError>,
}

/// The rows of each item, as [`parse`](crate::parse) would split them.
pub fn item_spans(source: &str) -> Vec<Span> {
    split(source).into_iter().map(|piece| piece.span).collect()
}

/// For a caller that reads the pieces on several threads, and [joins](crate::File::join) them.
pub fn split(source: &str) -> Vec<Piece> {
    let pieces = split_where(source, is_card_heading);
    if pieces.iter().all(|piece| piece.error.is_none()) {
        return pieces;
    }
    // Brackets cannot be trusted in this file, so trust the indentation.
    split_where(source, |row| {
        row.starts_with(char::is_alphabetic) && (row.contains('{') || row.contains(':'))
    })
}

/// Whether the row has the form `kind "Name" {`, which only an item has.
fn is_card_heading(row: &str) -> bool {
    let Some((word, rest)) = row.split_once(' ') else {
        return false;
    };
    let is_word = !word.is_empty() && word.chars().all(char::is_alphabetic);
    is_word
        && !matches!(word, "if" | "when" | "while" | "option")
        && rest.starts_with('"')
        && rest.trim_end().ends_with("\" {")
}

fn split_where(source: &str, always_begins_item: impl Fn(&str) -> bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut current: Option<Scanner> = None;
    let mut offset = 0;
    for row in source.split_inclusive(['\n', '\r']) {
        let start = offset;
        offset += row.len();
        let content = row.trim_matches(is_blank);
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let is_over = |scanner: &mut Scanner| scanner.is_complete() || always_begins_item(row);
        pieces.extend(current.take_if(is_over).map(Scanner::finish));
        current
            .get_or_insert_with(|| Scanner::new(start))
            .scan(row.trim_end_matches(['\n', '\r']), start);
    }
    pieces.extend(current.map(Scanner::finish));
    pieces
}

pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

/// Follows the brackets of one item, row by row.
struct Scanner {
    span: Span,
    open: Vec<Opening>,
    colons: usize,
    ends_in_comma: bool,
    error: Option<SyntaxError>,
}

struct Opening {
    bracket: char,
    offset: usize,
    /// The depth outside the bracket that colons add.
    colons: usize,
}

impl Scanner {
    fn new(start: usize) -> Self {
        Self {
            span: Span::new(start, start),
            open: Vec::new(),
            colons: 0,
            ends_in_comma: false,
            error: None,
        }
    }

    fn is_complete(&self) -> bool {
        self.open.is_empty() && !self.ends_in_comma
    }

    fn scan(&mut self, row: &str, start: usize) {
        self.span.end = start + row.len();
        if !self.ends_in_comma {
            self.colons = self.open.last().map_or(0, |opening| opening.colons);
        }
        let mut characters = row.char_indices();
        while let Some((index, character)) = characters.next() {
            let offset = start + index;
            // A line that ended in a comma would run on into the next, once it had a row of its own.
            if self.ends_in_comma && matches!(character, ';' | ':' | '{') {
                self.fail(
                    Span::new(offset, offset + 1),
                    format!("this `{character}` follows a comma"),
                    "remove the comma",
                );
            }
            match character {
                '#' => break,
                '"' | '“' if !skip_text(&mut characters, character) => self.fail(
                    Span::new(offset, self.span.end),
                    "this text has no closing quote",
                    "end it with a quote on the same line; a quote inside it is written \\\"",
                ),
                '{' | '(' => self.open.push(Opening {
                    bracket: character,
                    offset,
                    colons: self.colons,
                }),
                '}' => self.close('{', character, offset),
                ')' => self.close('(', character, offset),
                ':' => self.colons += 1,
                _ => {}
            }
            if !is_blank(character) {
                self.ends_in_comma = character == ',';
            }
            if self.open.len() + self.colons > MAX_NESTING && self.error.is_none() {
                self.fail(
                    Span::new(offset, offset + character.len_utf8()),
                    format!("this is nested more than {MAX_NESTING} deep"),
                    "give a part of it a name with `let`, or make it a verb",
                );
            }
        }
    }

    fn close(&mut self, opener: char, closer: char, offset: usize) {
        match self.open.pop() {
            Some(opening) if opening.bracket == opener => self.colons = opening.colons,
            Some(opening) => self.fail_unclosed(&opening),
            None => self.fail(
                Span::new(offset, offset + 1),
                format!("this `{closer}` closes nothing"),
                format!("remove it, or add the `{opener}` that it belongs to"),
            ),
        }
    }

    fn fail_unclosed(&mut self, opening: &Opening) {
        let closer = if opening.bracket == '{' { '}' } else { ')' };
        self.fail(
            Span::new(opening.offset, opening.offset + 1),
            format!("this `{}` is never closed", opening.bracket),
            format!("add a `{closer}` where it should end"),
        );
    }

    fn fail(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.error
            .get_or_insert_with(|| SyntaxError::new(span, message, help));
    }

    fn finish(mut self) -> Piece {
        if let Some(opening) = self.open.pop() {
            self.fail_unclosed(&opening);
        }
        if self.ends_in_comma {
            self.fail(
                Span::new(self.span.end, self.span.end),
                "this line ends in a comma, but nothing follows",
                "remove the comma, or go on in the next line",
            );
        }
        if self.span.range().len() > MAX_ITEM_SIZE {
            self.fail(
                Span::new(self.span.start, self.span.start),
                format!("this is longer than {} kB", MAX_ITEM_SIZE / 1000),
                "split it into several cards, rules or tests",
            );
        }
        Piece {
            span: self.span,
            error: self.error,
        }
    }
}

/// Moves past the closing quote, and says whether there is one.
fn skip_text(characters: &mut std::str::CharIndices<'_>, opener: char) -> bool {
    let closer = if opener == '“' { '”' } else { '"' };
    while let Some((_, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == closer {
            return true;
        }
    }
    false
}
