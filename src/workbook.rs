//! Reads a sheet of a workbook as CSV, so that all tables are understood in one way.

use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader};
use evc_runtime::names;

use crate::failure::Failure;
use crate::files::has_extension;

pub fn is_workbook(path: &Path) -> bool {
    let extensions = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
    extensions
        .iter()
        .any(|extension| has_extension(path, extension))
}

/// The sheet of that name, or else the only one that `is_wanted`.
pub fn read(
    path: &Path,
    name: Option<&str>,
    is_wanted: fn(&str) -> bool,
) -> Result<String, Failure> {
    let damaged = |cause| {
        Failure::unreadable(
            path,
            format!("it is no workbook, or it is damaged or locked ({cause})"),
        )
    };
    let bytes = evc_files::read_bytes(path).map_err(|cause| Failure::unreadable(path, cause))?;
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(damaged)?;
    let mut titles = workbook.sheet_names();
    if let Some(name) = name {
        let unknown = names::unknown("sheet", name, titles.iter().map(String::as_str));
        titles.retain(|title| names::key(title) == names::key(name));
        if titles.is_empty() {
            return Err(Failure::in_file(path, unknown));
        }
    }
    let mut sheets = Vec::new();
    for title in titles {
        let cells = workbook.worksheet_range(&title).map_err(damaged)?;
        sheets.push((format!("`{title}`"), as_csv(&cells)));
    }
    if sheets.iter().any(|(_, table)| is_wanted(table)) {
        sheets.retain(|(_, table)| is_wanted(table));
        if sheets.len() > 1 {
            let titles: Vec<&String> = sheets.iter().map(|(title, _)| title).collect();
            let titles = names::listed(&titles, "and");
            let problem = format!("the sheets {titles} all have cards; choose one with `--sheet`");
            return Err(Failure::in_file(path, problem));
        }
    }
    Ok(sheets
        .into_iter()
        .next()
        .map(|(_, table)| table)
        .unwrap_or_default())
}

/// Each row keeps its number.
fn as_csv(cells: &calamine::Range<Data>) -> String {
    let mut table = "\n".repeat(cells.start().map_or(0, |(row, _)| row as usize));
    for row in cells.rows() {
        let quoted = row.iter().map(|cell| match cell {
            Data::Empty => String::new(),
            cell => format!("\"{}\"", text_of(cell).replace('"', "\"\"")),
        });
        table += &quoted.collect::<Vec<_>>().join(",");
        table.push('\n');
    }
    table
}

fn text_of(cell: &Data) -> String {
    match cell {
        // Its bare number of days would pass for a value.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
