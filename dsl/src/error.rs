//! Syntax errors, in a designer's words.

use crate::Span;

/// Something that could not be read. The rest of the file is read all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    /// What to write instead.
    pub help: String,
}

impl SyntaxError {
    pub(crate) fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            help: help.into(),
        }
    }

    /// Explains why the grammar stopped at `offset`, from the characters around it.
    pub(crate) fn stopped_at(source: &str, offset: usize) -> Self {
        let before = source[..offset].trim_end();
        let found = source[offset..].chars().next().unwrap_or('\n');
        if before.ends_with(':') && matches!(found, '\n' | '\r' | '#' | '}' | '{') {
            return Self::new(
                Span::new(before.len() - 1, before.len()),
                "nothing follows this `:` on its line",
                "write the step after the colon, or use `{` and `}` in place of the colon",
            );
        }
        let span = Span::new(offset, (offset + found.len_utf8()).min(source.len()));
        let help = match found {
            '{' | ':' => "it belongs at the end of the words that it goes with, on the same line",
            '.' => "a line needs no full stop, and numbers are whole",
            '\'' | '‘' | '’' | '”' => "put names and text in double quotes: \"like this\"",
            '[' | ']' => "use round brackets; markup belongs inside quoted text",
            _ => "remove it, or put it inside quoted text",
        };
        let shown = if found.is_control() || found.is_whitespace() {
            format!("the invisible character U+{:04X}", u32::from(found))
        } else {
            format!("`{found}`")
        };
        Self::new(span, format!("{shown} cannot stand here"), help)
    }
}
