//! Where the bytes of a text lie in its file, and how new words are written there.

use std::ops::Range;

use evc_dsl::Span;
use evc_dsl::{tokens, unescaped};
use evc_model::{Diagnostic, Fix, ItemId, Site, Sources, TextEdit, Written};

use super::Finding;
use super::finding::{Found, edited};
use crate::spreadsheet::{Cell, Table};

pub(super) struct Placement<'a> {
    item: ItemId,
    /// For each byte of the text, and for its end.
    offsets: Vec<u32>,
    /// The bytes that a family has put in place of a slot.
    filled: Vec<Range<usize>>,
    home: Home<'a>,
}

enum Home<'a> {
    /// A string of a source, with the quote that closes it.
    String(char),
    Cell(&'a Table, &'a Cell),
}

impl<'a> Placement<'a> {
    /// An escape takes two characters of the source for one of the text.
    pub fn of_string(written: &Written, sources: &Sources) -> Self {
        let quoted = sources.text(written.site);
        let mut characters = quoted.char_indices().skip(1);
        let mut next_offset = || {
            let (at, character) = characters.next().unwrap_or_default();
            if character == '\\' {
                characters.next();
            }
            written.site.start + at as u32
        };
        let inside = tokens(quoted).next().and_then(|text| text.inside());
        let template = unescaped(&quoted[inside.unwrap_or_default()]);
        let (mut offsets, mut filled) = (Vec::with_capacity(written.text.len() + 1), Vec::new());
        let mut rest = template.as_str();
        while let Some(text) = written.text.get(offsets.len()..)
            && let Some(character) = text.chars().next()
        {
            let (start, offset) = (offsets.len(), next_offset());
            match filled_slot(rest, text) {
                Some((slot, length)) => {
                    offsets.resize(start + length, offset);
                    filled.push(start..start + length);
                    slot.chars().skip(1).for_each(|_| _ = next_offset());
                    rest = &rest[slot.len()..];
                }
                None => {
                    offsets.resize(start + character.len_utf8(), offset);
                    rest = rest.strip_prefix(character).unwrap_or_default();
                }
            }
        }
        offsets.push(next_offset());
        Self {
            item: written.site.item,
            offsets,
            filled,
            home: Home::String(quoted.chars().next_back().unwrap_or('"')),
        }
    }

    pub fn of_cell(table: &'a Table, cell: &'a Cell, file: u32) -> Self {
        Self {
            item: ItemId::whole_file(file),
            offsets: cell.offsets.clone(),
            filled: Vec::new(),
            home: Home::Cell(table, cell),
        }
    }

    pub fn site(&self, range: &Range<usize>) -> Site {
        let offset = |at: usize| self.offsets[at.min(self.offsets.len() - 1)];
        Site {
            item: self.item,
            start: offset(range.start),
            end: offset(range.end),
        }
    }

    pub fn diagnostics(&self, found: Vec<Found<'_>>) -> Vec<Diagnostic> {
        let diagnostic = |(code, finding): Found<'_>| {
            let (fix, site) = (self.fix(&finding), self.site(&finding.range));
            Diagnostic {
                fix,
                ..finding.at(code, site)
            }
        };
        found.into_iter().map(diagnostic).collect()
    }

    fn fix(&self, finding: &Finding) -> Option<Fix> {
        let is_filled = |(range, _): &(Range<usize>, String)| {
            (self.filled.iter()).any(|slot| range.start < slot.end && slot.start < range.end)
        };
        if finding.edits.is_empty() || finding.edits.iter().any(is_filled) {
            return None;
        }
        let edit = |(range, new): &(Range<usize>, String)| TextEdit {
            site: self.site(range),
            replacement: self.escaped(new),
        };
        let mut edits: Vec<TextEdit> = match self.whole_cell(finding) {
            Some(edit) => vec![edit],
            None => finding.edits.iter().map(edit).collect(),
        };
        edits.sort_by_key(|edit| edit.site);
        let is_safe = finding.is_safe;
        Some(Fix {
            edits,
            is_safe,
            name: None,
        })
    }

    /// A cell is written anew if its new text needs quotes, or a guard against formulas.
    fn whole_cell(&self, finding: &Finding) -> Option<TextEdit> {
        let Home::Cell(table, cell) = self.home else {
            return None;
        };
        Some(TextEdit {
            replacement: table.rewritten(cell, &edited(&cell.text, &finding.edits))?,
            site: Site::new(self.item, Span::new(cell.range.start, cell.range.end)),
        })
    }

    fn escaped(&self, text: &str) -> String {
        match self.home {
            Home::Cell(_, cell) => cell.escaped(text),
            Home::String(quote) => (text.replace('\\', "\\\\").replace('\n', "\\n"))
                .replace(quote, &format!("\\{quote}")),
        }
    }
}

/// The slot that the template begins with, and the length of what the text has in its place.
fn filled_slot<'a>(template: &'a str, text: &str) -> Option<(&'a str, usize)> {
    let slot = &template[..=template.strip_prefix('{')?.find('}')? + 1];
    if text.starts_with(slot) {
        return None;
    }
    let rest = &template[slot.len()..];
    let length = match rest.split_once('{') {
        None => text.len().checked_sub(rest.len())?,
        Some((words, _)) => {
            let first = text.chars().next()?.len_utf8();
            first + text[first..].find(words)?
        }
    };
    Some((slot, length))
}
