//! Cuts any text into tokens, for the splitter, the grammar and the editors alike.
//!
//! It never fails, so it serves while typing: a character that the language does not know is a
//! symbol, which the grammar then refuses. No token but a line break reaches past its row.

use std::ops::Range;

use pest::unicode::{LETTER, MARK};

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// It ends with its row if no quote closes it.
    Text {
        is_closed: bool,
    },
    Comment,
    /// By its first character. Only `<=` and `>=` have a second.
    Symbol(char),
    LineBreak,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub written: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    pub fn word(&self) -> Option<&str> {
        (self.kind == TokenKind::Word).then_some(self.written)
    }

    /// What stands between the quotes of a text.
    pub fn inside(&self) -> Option<Range<usize>> {
        let TokenKind::Text { is_closed } = self.kind else {
            return None;
        };
        let width = |quote: Option<char>| quote.map_or(0, char::len_utf8);
        let closing = self.written.chars().next_back().filter(|_| is_closed);
        let start = self.range.start + width(self.written.chars().next());
        Some(start..self.range.end - width(closing))
    }

    pub fn span(&self) -> Span {
        Span::new(self.range.start, self.range.end)
    }

    pub(crate) fn is_unclosed(&self) -> bool {
        self.kind == TokenKind::Text { is_closed: false }
    }
}

/// The tokens of a text, without the spaces between them.
pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens::starting_at(text, 0)
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.at..].trim_start_matches(is_space);
        let start = self.text.len() - rest.len();
        let (kind, length) = match rest.chars().next()? {
            '\r' if rest.starts_with("\r\n") => (TokenKind::LineBreak, 2),
            '\n' | '\r' => (TokenKind::LineBreak, 1),
            '#' => (TokenKind::Comment, row_length(rest)),
            '"' => quoted_text(rest, "\""),
            '“' => quoted_text(rest, "”"),
            '0'..='9' => {
                let digits = rest.bytes().take_while(u8::is_ascii_digit);
                (TokenKind::Number, digits.count())
            }
            first @ ('<' | '>') if rest[1..].starts_with('=') => (TokenKind::Symbol(first), 2),
            first if is_letter(first) => (TokenKind::Word, word_length(rest)),
            other => (TokenKind::Symbol(other), other.len_utf8()),
        };
        self.at = start + length;
        Some(Token {
            kind,
            written: &rest[..length],
            range: start..self.at,
        })
    }
}

/// The first bytes of brackets, quotes, comments and line breaks.
const BEGINS_STRUCTURE: [bool; 256] = {
    let (mut table, bytes) = ([false; 256], b"{}()\"\xE2#\n\r");
    let mut index = 0;
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

impl<'a> Tokens<'a> {
    pub(crate) fn starting_at(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// The next token that may bear on where an item ends. Most words and numbers are passed over
    /// unread, which makes splitting several times as fast.
    #[inline]
    pub(crate) fn next_of_structure(&mut self) -> Option<Token<'a>> {
        let mut rest = self.text.as_bytes()[self.at..].iter();
        self.at += rest.position(|&byte| BEGINS_STRUCTURE[usize::from(byte)])?;
        self.next()
    }
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{A0}' | '\u{202F}' | '\u{FEFF}')
}

/// Between items any invisible character may stand, and not only a space.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic()
        || character == '_'
        || (!character.is_ascii() && LETTER(character))
}

pub(crate) fn row_length(rest: &str) -> usize {
    let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    end.unwrap_or(rest.len())
}

fn word_length(rest: &str) -> usize {
    let goes_on = |&(at, character): &(usize, char)| match character {
        'a'..='z' | '0'..='9' => true,
        '-' | '\'' | '’' => rest[at + character.len_utf8()..].starts_with(is_letter),
        _ => is_letter(character) || (!character.is_ascii() && MARK(character)),
    };
    let end = rest.char_indices().find(|next| !goes_on(next));
    end.map_or(rest.len(), |(at, _)| at)
}

/// Both quotes of a pair are of one width.
#[inline]
fn quoted_text(rest: &str, closer: &str) -> (TokenKind, usize) {
    let (bytes, closer) = (rest.as_bytes(), closer.as_bytes());
    let mut at = closer.len();
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' | b'\r' => break,
            b'\\' if !matches!(bytes.get(at + 1), None | Some(b'\n' | b'\r')) => at += 2,
            _ if byte == closer[0] && bytes[at..].starts_with(closer) => {
                return (TokenKind::Text { is_closed: true }, at + closer.len());
            }
            _ => at += 1,
        }
    }
    (TokenKind::Text { is_closed: false }, at)
}
