//! Text as it stands between quotes, and as it is meant.

use crate::{MAX_TEXT_LENGTH, Span, SyntaxError};

/// The text as the source writes it, with its quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

/// The text as the source writes it between quotes.
pub fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"");
    text.replace('\r', "").replace('\n', "\\n")
}

/// What is meant by the characters between quotes. A backslash that stands for nothing is left out.
pub fn unescaped(written: &str) -> String {
    if !written.contains('\\') {
        return written.to_owned();
    }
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

/// As [`unescaped`], for the grammar, which lets no mistake pass. The span is that of the whole
/// text, and `start` is where `written` begins.
pub(crate) fn checked(written: &str, start: usize, span: Span) -> Result<String, SyntaxError> {
    let mut at = 0;
    while let Some(found) = written[at..].find('\\') {
        at += found;
        match written[at + 1..].chars().next() {
            Some(known @ ('n' | '"' | '”' | '\\')) => at += 1 + known.len_utf8(),
            _ => {
                return Err(SyntaxError::new(
                    Span::new(start + at, start + at + 1),
                    "this backslash stands for nothing",
                    "write \\\" for a quote, \\n for a new line and \\\\ for a backslash",
                ));
            }
        }
    }
    let text = unescaped(written);
    if text.len() > MAX_TEXT_LENGTH && text.chars().count() > MAX_TEXT_LENGTH {
        let message = format!("this text is longer than {MAX_TEXT_LENGTH} characters");
        let start = Span::new(span.start, span.start);
        return Err(SyntaxError::new(start, message, "shorten it"));
    }
    Ok(text)
}
