//! Splits any text into tokens. Unlike the grammar it never fails, so it serves while typing.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    /// It ends with its row if no quote closes it.
    Text {
        is_closed: bool,
    },
    Comment,
    Symbol(char),
    LineBreak,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub written: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    pub fn word(&self) -> Option<&str> {
        (self.kind == Kind::Word).then_some(self.written)
    }

    /// What stands between the quotes of a text.
    pub fn inside(&self) -> Option<Range<usize>> {
        let Kind::Text { is_closed } = self.kind else {
            return None;
        };
        let width = |quote: Option<char>| quote.map_or(0, char::len_utf8);
        let closing = self.written.chars().next_back().filter(|_| is_closed);
        let start = self.range.start + width(self.written.chars().next());
        Some(start..self.range.end - width(closing))
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let is_space = |c: char| (c.is_whitespace() || c == '\u{FEFF}') && c != '\n';
        let rest = text[at..].trim_start_matches(is_space);
        let start = text.len() - rest.len();
        let (kind, length) = match rest.chars().next()? {
            '\n' => (Kind::LineBreak, 1),
            '#' => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            '"' => quoted_text(rest, '"'),
            '“' => quoted_text(rest, '”'),
            '0'..='9' => {
                let end = rest.find(|c: char| !c.is_ascii_digit());
                (Kind::Number, end.unwrap_or(rest.len()))
            }
            first if is_letter(first) => (Kind::Word, word_length(rest)),
            other => (Kind::Symbol(other), other.len_utf8()),
        };
        at = start + length;
        Some(Token {
            kind,
            written: &rest[..length],
            range: start..at,
        })
    })
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn word_length(rest: &str) -> usize {
    let ends_word = |&(at, character): &(usize, char)| match character {
        '-' | '\'' | '’' => !rest[at + character.len_utf8()..].starts_with(is_letter),
        _ => !is_letter(character) && !character.is_ascii_digit(),
    };
    let end = rest.char_indices().find(ends_word);
    end.map_or(rest.len(), |(at, _)| at)
}

fn quoted_text(rest: &str, closer: char) -> (Kind, usize) {
    let row = rest.split('\n').next().unwrap_or(rest);
    let mut is_escaped = false;
    for (at, character) in row.char_indices().skip(1) {
        if character == closer && !is_escaped {
            return (Kind::Text { is_closed: true }, at + closer.len_utf8());
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    (Kind::Text { is_closed: false }, row.len())
}

/// The text as the source writes it, with its quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

pub(super) fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"");
    text.replace('\r', "").replace('\n', "\\n")
}

pub(super) fn unescaped(written: &str) -> String {
    let mut text = String::with_capacity(written.len());
    let mut characters = written.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().map(|c| if c == 'n' { '\n' } else { c })),
            plain => text.push(plain),
        }
    }
    text
}
