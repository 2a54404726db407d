//! Reads a table as spreadsheets save it, and knows where each cell's text lies in the file.
//!
//! The delimiter is whichever one makes a header of the wanted columns appear. What stands above
//! that row is a title, and is passed over.

mod failures;
mod titles;

use std::cmp::Reverse;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use evc_terms::names;

pub use self::failures::is_failure;
pub use self::titles::{is_same_title, titles_of};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The header is among this many rows at the top.
const MAX_TITLE_ROWS: usize = 50;

/// A spreadsheet takes a cell that begins so for a formula, unless a `'` guards it.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Clone, Debug)]
pub struct Table {
    /// In lower case, without spaces around them.
    pub columns: Vec<String>,
    /// Those below the header that are not empty.
    pub rows: Vec<Vec<Cell>>,
    delimiter: u8,
    header_number: usize,
    header_end: usize,
    /// No cell would be taken for a formula.
    guards_formulas: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Without its quotes, and without a `'` that guards it.
    pub text: String,
    /// Where each byte of the text lies in the file, and then where the text ends.
    pub offsets: Vec<u32>,
    /// With its quotes.
    pub range: Range<usize>,
    is_quoted: bool,
    is_guarded: bool,
}

impl Table {
    /// Fails with the reason, if no row has all the `required` columns or a quote is left open.
    pub fn read(file: &str, required: &[&str]) -> Result<Self, String> {
        // A row with the columns' own names comes before one with other titles for them.
        let rank = |row: &[Cell]| -> Option<usize> {
            let columns = column_names(row);
            let ranks = (required.iter()).map(|name| Some(titles::find(&columns, name)?.0));
            ranks.sum()
        };
        let headers = DELIMITERS.into_iter().flat_map(|delimiter| {
            let top = rows(file, delimiter, false).take(MAX_TITLE_ROWS);
            (top.enumerate())
                .filter_map(move |(above, row)| Some((rank(&row)?, delimiter, above, row)))
        });
        let found =
            headers.min_by_key(|(rank, .., row)| (*rank, row[0].range.start, Reverse(row.len())));
        let (_, delimiter, above, header) = found.ok_or_else(|| missing_header(required))?;
        let columns = column_names(&header);
        let is_padded = header.iter().skip(1).all(|cell| cell.text.starts_with(' '));
        let rows = rows(file, delimiter, is_padded).skip(above + 1);
        let count = |name: &str| {
            let title = titles::find(&columns, name).map(|(_, index)| &columns[index]);
            columns.iter().filter(|it| Some(*it) == title).count()
        };
        if let Some(name) = required.iter().find(|name| count(name) > 1) {
            return Err(format!("there are two columns called `{name}`"));
        }
        let rows: Vec<_> = rows.filter(|row| !row.iter().all(Cell::is_blank)).collect();
        let cells = || rows.iter().flatten();
        if let Some(open) = cells().find(|cell| cell.is_left_open(file)) {
            let line = file[..open.range.start].matches('\n').count() + 1;
            return Err(format!(
                "line {line}: the quote that opens a cell is not closed; a quote inside a cell is written twice"
            ));
        }
        let is_formula = |cell: &Cell| !cell.is_guarded && cell.text.starts_with(FORMULA_STARTS);
        Ok(Self {
            guards_formulas: !cells().any(is_formula),
            columns,
            rows,
            delimiter,
            header_number: file[..header[0].range.start].matches('\n').count() + 1,
            header_end: header[header.len() - 1].range.end,
        })
    }

    /// By its name, or else by a usual title.
    pub fn column(&self, name: &str) -> Option<usize> {
        titles::find(&self.columns, name).map(|(_, index)| index)
    }

    /// The number of each row as a spreadsheet shows it, in which a cell may have several lines.
    pub fn row_numbers(&self, file: &str) -> Vec<usize> {
        let breaks = |part: &str| part.matches('\n').count();
        let (mut number, mut done) = (self.header_number, self.header_end);
        let numbers = self.rows.iter().map(|row| {
            number += breaks(&file[done..row[0].range.start]);
            done = row[row.len() - 1].range.end;
            number
        });
        numbers.collect()
    }

    /// The first cell of a row that has text and no column.
    pub fn surplus<'a>(&self, row: &'a [Cell]) -> Option<&'a Cell> {
        let mut beyond = row.iter().skip(self.columns.len());
        beyond.find(|cell| !cell.is_blank())
    }

    /// How to write `text` in place of a cell, if that takes quotes or a guard that it lacks.
    pub fn rewritten(&self, cell: &Cell, text: &str) -> Option<String> {
        let is_formula = text.starts_with(FORMULA_STARTS);
        let needs_guard = is_formula && (cell.is_guarded || self.guards_formulas);
        let gains = |mark: char| text.matches(mark).count() > cell.text.matches(mark).count();
        let needs_quotes = cell.is_quoted
            || text.starts_with('"')
            || ['"', '\n', self.delimiter.into()].into_iter().any(gains);
        let guard = if needs_guard { "'" } else { "" };
        let written = match needs_quotes {
            true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
            false => format!("{guard}{text}"),
        };
        (needs_guard != cell.is_guarded || needs_quotes != cell.is_quoted).then_some(written)
    }
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Text to put inside the cell, as the file must have it.
    pub fn escaped(&self, text: &str) -> String {
        match self.is_quoted {
            true => text.replace('"', "\"\""),
            false => text.to_owned(),
        }
    }

    /// Such a cell swallows the rows below it, up to the next quote.
    fn is_left_open(&self, file: &str) -> bool {
        let written = &file[self.range.clone()];
        let is_closed = written.ends_with('"') && written.matches('"').count().is_multiple_of(2);
        let runs_on = written.contains(['\n', '\r']) || written.matches('"').count() == 1;
        self.is_quoted && !is_closed && runs_on
    }

    /// `kept` are the places of the bytes that are text.
    fn new(file: &str, range: Range<usize>, kept: &[usize]) -> Self {
        let written = &file[range.clone()];
        let whole: Option<Vec<usize>> =
            begins_with_speech(written).then(|| range.clone().collect());
        let is_quoted = written.starts_with('"') && whole.is_none();
        let kept = whole.as_deref().unwrap_or(kept);
        let bytes: Vec<u8> = kept.iter().map(|&at| file.as_bytes()[at]).collect();
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        // Each byte begins where the one before it ends, so that a doubled quote stays whole.
        let first = range.start + usize::from(is_quoted);
        let starts = std::iter::once(first).chain(kept.iter().map(|at| at + 1));
        let mut offsets: Vec<u32> = starts.map(|at| at as u32).collect();
        let unguarded = text.trim_start_matches('\'');
        let is_guarded = unguarded.len() < text.len() && unguarded.starts_with(FORMULA_STARTS);
        if is_guarded {
            text.remove(0);
            offsets.remove(0);
        }
        Self {
            text,
            offsets,
            range,
            is_quoted,
            is_guarded,
        }
    }
}

/// As in `"Onward," she said`, where the quotes close before the cell does, and so are its text.
fn begins_with_speech(written: &str) -> bool {
    let Some(rest) = written.strip_prefix('"') else {
        return false;
    };
    let rest = rest.replace("\"\"", "");
    let after = rest.split_once('"').map_or("", |(_, after)| after);
    !after.trim().is_empty() && !written.contains(['\n', '\r'])
}

/// The reader is fed one byte at a time, which shows which bytes are text. In a table that
/// `is_padded`, as its header shows, the spaces after a delimiter belong to no cell.
fn rows(file: &str, delimiter: u8, is_padded: bool) -> impl Iterator<Item = Vec<Cell>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut at = 0;
    std::iter::from_fn(move || {
        let (mut row, mut kept, mut start) = (Vec::new(), Vec::new(), at);
        loop {
            let end = at;
            let input = &file.as_bytes()[at..file.len().min(at + 1)];
            let (result, read, written) = reader.read_field(input, &mut [0; 2]);
            at += read;
            match result {
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    row.push(Cell::new(file, start..end, &kept));
                    if record_end {
                        return Some(row);
                    }
                    kept.clear();
                    let padding = file[at..]
                        .bytes()
                        .take_while(|&byte| is_padded && byte == b' ');
                    at += padding.count();
                    start = at;
                }
                _ if written > 0 => kept.push(end),
                _ if start == end && matches!(input, b"\n" | b"\r") => start = at,
                _ => {}
            }
        }
    })
}

/// An empty cell is a no.
pub fn yes_or_no(cell: &str) -> Option<bool> {
    match names::key(cell).as_str() {
        "yes" | "y" | "true" | "1" | "x" | "✓" | "✔" => Some(true),
        "no" | "n" | "false" | "0" | "-" | "" => Some(false),
        _ => None,
    }
}

fn column_names(row: &[Cell]) -> Vec<String> {
    row.iter().map(|cell| names::key(&cell.text)).collect()
}

fn missing_header(required: &[&str]) -> String {
    let quoted: Vec<String> = required.iter().map(|name| format!("`{name}`")).collect();
    let noun = if quoted.len() == 1 {
        "column"
    } else {
        "columns"
    };
    let columns = names::listed(&quoted, "and");
    format!("the table needs a header row with the {noun} {columns}")
}
