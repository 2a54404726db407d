//! Reads a sheet of a workbook as CSV, so that all tables are understood in one way.

mod cells;
mod sheet;

use std::io::Cursor;
use std::path::Path;

use calamine::{Error, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets};
use evc_assist::{is_card_table, may_be_card_table};
use evc_terms::names;

use self::sheet::Sheet;
use evc_host::has_extension;

use crate::failure::Failure;
use crate::output;

pub fn is_workbook(path: &Path) -> bool {
    let extensions = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
    extensions
        .iter()
        .any(|extension| has_extension(path, extension))
}

/// The sheet of that name, or else the only one with cards that is not hidden.
pub fn read(path: &Path, name: Option<&str>) -> Result<String, Failure> {
    let damaged = |cause| match cause {
        Error::Ods(OdsError::CellLimitExceeded { .. }) => Failure::in_file(
            path,
            "a cell lies too far from the others; delete it, or save the workbook as xlsx",
        ),
        cause => Failure::unreadable(
            path,
            format!("it is no workbook, or it is damaged or locked ({cause})"),
        ),
    };
    let bytes = evc_host::read_bytes(path).map_err(|cause| Failure::unreadable(path, cause))?;
    let opened = match has_extension(path, "ods") {
        // This reader's own complaint would be lost among those of the others.
        true => (Ods::new(Cursor::new(&bytes[..])).map(Sheets::Ods)).map_err(Error::Ods),
        false => calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])),
    };
    let mut workbook = opened.map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut table_in = |title: &str| {
        let sheet = Sheet::read(&mut workbook, title).map_err(damaged)?;
        sheet
            .to_csv()
            .map_err(|cause| Failure::in_file(path, cause))
    };
    if let Some(name) = name {
        let titles = || sheets.iter().map(|sheet| sheet.name.as_str());
        return match titles().find(|title| names::key(title) == names::key(name)) {
            Some(title) => table_in(title),
            None => Err(Failure::in_file(
                path,
                names::unknown("sheet", name, titles()),
            )),
        };
    }
    let (mut shown, mut hidden) = (Vec::new(), Vec::new());
    for sheet in &sheets {
        let title = format!("`{}`", sheet.name);
        match sheet.visible {
            SheetVisible::Visible => shown.push((title, table_in(&sheet.name)?)),
            _ => hidden.push(title),
        }
    }
    let (title, table) = choose(shown, &hidden).map_err(|cause| Failure::in_file(path, cause))?;
    if sheets.len() > 1 {
        output::note(&format!("this is the sheet {title}"));
    }
    Ok(table)
}

/// Each sheet is a title and a table.
fn choose(mut shown: Vec<(String, String)>, hidden: &[String]) -> Result<(String, String), String> {
    let tests: [fn(&str) -> bool; 2] = [is_card_table, may_be_card_table];
    let passed = |test: &fn(&str) -> bool| shown.iter().any(|(_, table)| test(table));
    let Some(has_cards) = tests.into_iter().find(passed) else {
        return match hidden {
            [] => (shown.into_iter().next()).ok_or("it has no sheet".into()),
            _ => Err(format!(
                "no sheet that is shown has a column `name`; \
                 `--sheet` can choose the hidden {}",
                names::listed(hidden, "or")
            )),
        };
    };
    shown.retain(|(_, table)| has_cards(table));
    if shown.len() > 1 {
        let titles: Vec<&String> = shown.iter().map(|(title, _)| title).collect();
        let titles = names::listed(&titles, "and");
        return Err(format!(
            "the sheets {titles} all have cards; choose one with `--sheet`"
        ));
    }
    Ok(shown.remove(0))
}
