//! Reads a PO file. What it cannot read is an error, since an update would lose it.

use std::collections::HashSet;
use std::ops::Range;

use super::{Entry, Original, PoFile};

const MAX_BYTES: usize = 64_000_000;
/// Twice the longest text of a source, since some languages need more letters.
const MAX_LETTERS: usize = 10_000;

/// Those that a file is sure to be decoded from rightly. `charset` is a template's blank.
const CHARSETS: &str = "utf-8 utf8 utf-16 ascii us-ascii charset iso-8859-1 windows-1252 cp1252";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoError {
    pub range: Range<usize>,
    pub message: String,
}

impl PoFile {
    pub fn read(text: &str) -> Result<Self, PoError> {
        if text.len() > MAX_BYTES {
            let megabytes = MAX_BYTES / 1_000_000;
            return Err(error(0..0, format!("the file has over {megabytes} MB")));
        }
        let mut reader = Reader::default();
        let mut start = 0;
        for row in text.split_inclusive(['\n', '\r']) {
            let line = row.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{FEFF}');
            let first = start + row.len() - line.len();
            let range = first..first + line.trim_end().len();
            (reader.line(line.trim_end(), &range)).map_err(|message| error(range, message))?;
            start += row.len();
        }
        if reader.entry.original != Original::default() && !reader.is_complete() {
            return Err(error(reader.last, "the last entry has no `msgstr`"));
        }
        // Comments at the very end belong to no entry, and are kept with the last.
        let comments = std::mem::take(&mut reader.entry.comments);
        match reader.is_complete() {
            true => reader.entries.push(Entry {
                comments,
                ..reader.entry
            }),
            false => (reader.entries.last_mut().into_iter())
                .for_each(|last| last.comments.extend_from_slice(&comments)),
        }
        Self::of_entries(reader.entries)
    }

    fn of_entries(mut entries: Vec<Entry>) -> Result<Self, PoError> {
        let mut seen = HashSet::new();
        for entry in entries.iter().filter(|entry| !entry.is_obsolete) {
            let place = entry.place.0.clone();
            if !seen.insert((&entry.original.context, &entry.original.id)) {
                let message = "an earlier entry has the same `msgctxt` and `msgid`; keep only one";
                return Err(error(place, message));
            }
            if entry.translation().chars().count() > MAX_LETTERS {
                let message = format!("this text has over {MAX_LETTERS} characters");
                return Err(error(place, message));
            }
        }
        let is_header = |it: &Entry| {
            it.english().is_empty() && it.original.context.is_none() && !it.is_obsolete
        };
        let header = entries.iter().position(is_header);
        let header = header.map(|index| entries.remove(index));
        header.iter().try_for_each(require_known_charset)?;
        Ok(Self { header, entries })
    }
}

fn require_known_charset(header: &Entry) -> Result<(), PoError> {
    let after = header.translation().split("charset=").nth(1);
    match after.and_then(|rest| rest.split_whitespace().next()) {
        Some(name) if !CHARSETS.split(' ').any(|it| it.eq_ignore_ascii_case(name)) => Err(error(
            header.place.0.clone(),
            format!("the header says `charset={name}`; save the file as UTF-8"),
        )),
        _ => Ok(()),
    }
}

fn error(range: Range<usize>, message: impl Into<String>) -> PoError {
    let message = message.into();
    PoError { range, message }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Context,
    Id,
    Plural,
    Translation,
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    entry: Entry,
    /// What a line that is only a text adds to, and whether that is the previous one.
    open: Option<(Field, bool)>,
    /// The last line that had a field.
    last: Range<usize>,
}

impl Reader {
    fn line(&mut self, line: &str, range: &Range<usize>) -> Result<(), String> {
        if line.is_empty() {
            return Ok(());
        }
        let Some(comment) = line.strip_prefix('#') else {
            self.field(line, false, range)?;
            self.entry.is_obsolete = false;
            return Ok(());
        };
        if let Some(previous) = comment.strip_prefix("~|").or(comment.strip_prefix('|')) {
            return self.field(previous.trim_start(), true, range);
        }
        match comment.strip_prefix('~').map(str::trim_start) {
            Some("") => {}
            Some(inner) if inner.starts_with('#') => self.comment(&inner[1..]),
            Some(inner) => {
                self.field(inner, false, range)?;
                self.entry.is_obsolete = true;
            }
            None => self.comment(comment),
        }
        Ok(())
    }

    fn comment(&mut self, comment: &str) {
        self.begin_entry();
        let entry = &mut self.entry;
        let words = |text: &str| text.strip_prefix(' ').unwrap_or(text).to_owned();
        match comment.split_at_checked(1) {
            Some((".", note)) => entry.notes.push(words(note)),
            Some((":", reference)) => entry.references.push(words(reference)),
            Some((",", flags)) => {
                let flags = flags.split(',').map(str::trim).filter(|it| !it.is_empty());
                entry.flags.extend(flags.map(str::to_owned));
            }
            _ => entry.comments.push(words(comment)),
        }
    }

    fn field(&mut self, line: &str, is_previous: bool, range: &Range<usize>) -> Result<(), String> {
        let is_keyword = |it: char| it.is_ascii_alphanumeric() || "_[]".contains(it);
        let (keyword, rest) = line.split_at(line.find(|it| !is_keyword(it)).unwrap_or(line.len()));
        let field = match keyword {
            "msgctxt" => Field::Context,
            "msgid" => Field::Id,
            "msgid_plural" => Field::Plural,
            "msgstr" => Field::Translation,
            _ if keyword.starts_with("msgstr[") => Field::Translation,
            "" if rest.starts_with('"') => match self.open {
                Some((field, was_previous)) if was_previous == is_previous => field,
                _ => return Err("this text follows no `msgid` or `msgstr`".into()),
            },
            _ if ["<<<<<<<", "=======", ">>>>>>>"]
                .iter()
                .any(|it| line.starts_with(it)) =>
            {
                return Err("a conflict of a merge is left here".into());
            }
            _ => return Err("a line begins with `msgctxt`, `msgid`, `msgstr`, `\"` or `#`".into()),
        };
        let text = unquoted(rest.trim_start())?;
        if !keyword.is_empty() {
            self.begin_field(field, is_previous, range)?;
        }
        let entry = &mut self.entry;
        let original = match is_previous {
            true => &mut entry.previous,
            false => &mut entry.original,
        };
        match field {
            Field::Context => *original.context.get_or_insert_default() += &text,
            Field::Id => *original.id.get_or_insert_default() += &text,
            Field::Plural => *original.plural.get_or_insert_default() += &text,
            Field::Translation => {
                entry.place.0.end = range.end;
                (entry.translations.last_mut().into_iter()).for_each(|last| *last += &text);
            }
        }
        self.last = range.clone();
        Ok(())
    }

    fn begin_field(
        &mut self,
        field: Field,
        is_previous: bool,
        range: &Range<usize>,
    ) -> Result<(), String> {
        if field != Field::Translation {
            self.begin_entry();
        }
        let (is_complete, original) = (self.is_complete(), &self.entry.original);
        match field {
            Field::Context | Field::Id if original.id.is_some() => {
                return Err("the entry before this has no `msgstr`".into());
            }
            Field::Context if original.context.is_some() => {
                return Err("the entry before this has no `msgid`".into());
            }
            Field::Translation | Field::Plural if original.id.is_none() && !is_previous => {
                return Err("this follows no `msgid`".into());
            }
            Field::Translation if is_previous || (is_complete && original.plural.is_none()) => {
                return Err("an entry has only one `msgstr`".into());
            }
            Field::Translation => {
                self.entry.place.0 = range.clone();
                self.entry.translations.push(String::new());
            }
            _ => {}
        }
        self.open = Some((field, is_previous));
        Ok(())
    }

    fn is_complete(&self) -> bool {
        !self.entry.translations.is_empty()
    }

    fn begin_entry(&mut self) {
        if self.is_complete() {
            self.entries.push(std::mem::take(&mut self.entry));
            self.open = None;
        }
    }
}

fn unquoted(quoted: &str) -> Result<String, String> {
    let inner = quoted.strip_prefix('"');
    let mut letters = inner
        .ok_or("a text stands in straight quotes: `\"`")?
        .chars();
    let mut text = String::new();
    loop {
        text.push(
            match letters.next().ok_or("this text has no closing `\"`")? {
                '"' if letters.as_str().is_empty() => return Ok(text),
                '"' => return Err("a quote inside a text is written `\\\"`".into()),
                '\\' => match letters.next() {
                    Some('n') => '\n',
                    Some('r') => '\r',
                    Some('t') => '\t',
                    Some(same @ ('"' | '\\' | '\'')) => same,
                    _ => return Err("a backslash inside a text is written `\\\\`".into()),
                },
                letter => letter,
            },
        );
    }
}
