//! Text as people's programs save it.

use std::io;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use similar::{Algorithm, capture_diff_slices};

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
    /// As [`encode`](Self::encode), but where `old` mixes line ends, each row that stays keeps its own.
    pub fn encode_over(self, old: &[u8], text: &str) -> Vec<u8> {
        let old = decode_exactly(old).map(|(old, _)| old).unwrap_or_default();
        let old_rows = rows(&old);
        if (old_rows.iter()).all(|(_, end)| end.is_empty() || *end == self.line_end) {
            return self.encode(text);
        }
        let new_rows = rows(text);
        let contents = |rows: &[(&str, &str)]| -> Vec<String> {
            rows.iter().map(|row| row.0.to_owned()).collect()
        };
        let mut exact = String::new();
        for step in
            capture_diff_slices(Algorithm::Myers, &contents(&old_rows), &contents(&new_rows))
        {
            let mut old_ends = old_rows[step.old_range()].iter().map(|(_, end)| *end);
            for (content, end) in &new_rows[step.new_range()] {
                let old_end = old_ends.next().filter(|end| !end.is_empty());
                let end = match old_end.unwrap_or(self.line_end) {
                    _ if end.is_empty() => "",
                    // The two would be read as one line end.
                    "\n" if content.is_empty() && exact.ends_with('\r') => "\r",
                    end => end,
                };
                exact.extend([content, end]);
            }
        }
        Self {
            line_end: "\n",
            ..self
        }
        .encode(&exact)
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

/// Each with its line end, which the last may lack.
fn rows(mut text: &str) -> Vec<(&str, &str)> {
    let mut rows = Vec::new();
    while !text.is_empty() {
        let (content, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let (end, rest) = rest.split_at(if rest.starts_with("\r\n") {
            2
        } else {
            rest.len().min(1)
        });
        rows.push((content, end));
        text = rest;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_blank_row_after_a_lone_carriage_return_is_kept() {
        let (old, text) = (b"a\nb\rc\n", "a\nb\n\nc\n");
        let saved = decode(old).unwrap().1.encode_over(old, text);
        assert_eq!(decode(&saved).unwrap().0, text);
    }
}
