//! Text as people's programs save it. This is the one place where bytes become text.

use std::io;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Tells the detector to expect Western letters. Without it, one accented name in an English file
/// is sometimes taken for another alphabet.
const WESTERN_DOMAIN: &[u8] = b"fr";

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
    decode_as(bytes, None)
}

/// As [`decode`]. A byte-order mark counts first, then the `known` encoding, and then the detector.
pub fn decode_as(bytes: &[u8], known: Option<&'static Encoding>) -> io::Result<(String, Form)> {
    let (text, form) = to_text(bytes, known)?;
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

/// Leaves each line end as it was saved, and so does the form. In a table, those inside a cell
/// often differ from those of its rows.
pub fn decode_exactly(bytes: &[u8]) -> io::Result<(String, Form)> {
    to_text(bytes, None)
}

fn to_text(bytes: &[u8], known: Option<&'static Encoding>) -> io::Result<(String, Form)> {
    let has_mark = Encoding::for_bom(bytes).is_some();
    let (text, encoding, is_malformed) = known.unwrap_or_else(|| detect(bytes)).decode(bytes);
    let problem = if text.contains('\0') {
        "it is not a text file, or it is UTF-16 without a byte-order mark".to_owned()
    } else if is_malformed {
        format!("it is damaged, or it is not {}", encoding.name())
    } else {
        let form = Form {
            encoding,
            has_mark,
            line_end: "\n",
        };
        return Ok((text.into_owned(), form));
    };
    Err(io::Error::new(io::ErrorKind::InvalidData, problem))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector gives the same answer, but only after it has tried two dozen others.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

impl Form {
    /// Its name, unless it is one of Unicode's.
    pub fn legacy_encoding(self) -> Option<&'static str> {
        (![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)).then(|| self.encoding.name())
    }

    /// Text that would not come back the same from the old encoding is saved as UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{FEFF}" } else { "" };
        let text = format!("{mark}{}", text.replace('\n', self.line_end));
        if self.encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        if self.encoding != UTF_8 {
            let (bytes, ..) = self.encoding.encode(&text);
            if decode_exactly(&bytes).is_ok_and(|(again, _)| again == text) {
                return bytes.into_owned();
            }
        }
        text.into_bytes()
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

    use super::*;

    #[test]
    fn legacy_text_is_read_named_and_written_back_as_it_was() {
        let samples = [
            (WINDOWS_1252, "unit \"Zoë\" { cost 1 }"),
            (WINDOWS_1252, "Größe – “süß”, sagte der Bär."),
            (WINDOWS_1251, "Лиса бежит через поле и прячется в лесу."),
            (WINDOWS_1253, "Η αλεπού τρέχει μέσα στο δάσος και κρύβεται."),
            (SHIFT_JIS, "きつねは森の中を走って、静かに隠れます。"),
            (GBK, "狐狸跑过田野，然后躲进了森林里面。"),
            (EUC_KR, "여우는 들판을 지나 숲 속으로 숨었습니다."),
        ];
        for (encoding, text) in samples {
            let (bytes, ..) = encoding.encode(text);
            let (read, form) = decode(&bytes).unwrap();
            assert_eq!(read, text);
            assert_eq!(form.legacy_encoding(), Some(encoding.name()));
            assert_eq!(form.encode(text), &*bytes);
        }
    }

    #[test]
    fn text_that_the_old_encoding_would_spoil_is_saved_as_utf_8() {
        let (_, western) = decode(b"caf\xE9").unwrap();
        for text in ["café 猫", "cafÃ©"] {
            assert_eq!(western.encode(text), text.as_bytes());
        }
    }
}
