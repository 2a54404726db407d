//! Text as people's programs save it.

use std::io;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved, so that it can be saved the same way again.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    encoding: &'static Encoding,
    has_mark: bool,
    line_end: &'static str,
}

/// UTF-8, with `\n` at the end of each line.
impl Default for Form {
    fn default() -> Self {
        Self {
            encoding: UTF_8,
            has_mark: false,
            line_end: "\n",
        }
    }
}

/// The text has `\n` at the end of each line, and no byte-order mark.
pub fn decode(bytes: &[u8]) -> io::Result<(String, Form)> {
    let (text, form) = decode_exactly(bytes)?;
    let line_end = match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    let form = Form { line_end, ..form };
    Ok(match text.contains('\r') {
        true => (text.replace("\r\n", "\n").replace('\r', "\n"), form),
        false => (text, form),
    })
}

pub(crate) fn decode_exactly(bytes: &[u8]) -> io::Result<(String, Form)> {
    let marked = Encoding::for_bom(bytes);
    let (encoding, mark_length) = marked.unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..]);
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        io::Error::new(
            io::ErrorKind::InvalidData,
            "it is not a text file, or it is damaged",
        )
    })?;
    let form = Form {
        encoding,
        has_mark: marked.is_some(),
        line_end: "\n",
    };
    Ok((text.into_owned(), form))
}

/// In UTF-16, every other byte of plain letters is zero.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(400)];
    let is_mostly_zero = |offset: usize| {
        let zeros = start
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0);
        zeros.count() * 4 > start.len()
    };
    if is_mostly_zero(1) {
        UTF_16LE
    } else if is_mostly_zero(0) {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

impl Form {
    /// As [`encode`](Self::encode), but the rows before the first change and after the last keep
    /// the line ends that they have in `old`, even where a file mixes them.
    pub fn encode_over(self, old: &[u8], text: &str) -> Vec<u8> {
        let new = self.encode(text);
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            return new;
        }
        let (old, new) = (rows(old), rows(&new));
        let is_same = |(one, other): &(&&[u8], &&[u8])| {
            one == other || content(one).is_some_and(|row| Some(row) == content(other))
        };
        let start = old.iter().zip(&new).take_while(is_same).count();
        let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = backwards.take_while(is_same).count();
        let parts = [
            &old[..start],
            &new[start..new.len() - end],
            &old[old.len() - end..],
        ];
        parts.concat().concat()
    }

    /// Text that the old encoding cannot hold is saved as UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{FEFF}" } else { "" };
        let text = format!("{mark}{}", text.replace('\n', self.line_end));
        if self.encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.encoding.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            _ => text.into_bytes(),
        }
    }
}

fn rows(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// A row without its line end, if it has one.
fn content(row: &[u8]) -> Option<&[u8]> {
    row.strip_suffix(b"\r\n").or(row.strip_suffix(b"\n"))
}
