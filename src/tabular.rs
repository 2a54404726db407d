//! Streams rows to a CSV file or an SQLite table. Either is written whole or not at all.

use std::io;
use std::path::Path;

use evc_lab::{Cell, Sink};
use rusqlite::ToSql;
use rusqlite::types::Null;

use crate::failure::Failure;
use crate::files;

pub fn write_csv<T>(
    path: &Path,
    columns: &[String],
    fill: impl FnOnce(Sink<'_>) -> io::Result<T>,
) -> Result<T, Failure> {
    write_table(path, false, columns, fill)
}

/// Excel takes a file for UTF-8 only if it `has_mark`. A `.tsv` file gets tabs.
pub fn write_table<T>(
    path: &Path,
    has_mark: bool,
    columns: &[String],
    fill: impl FnOnce(Sink<'_>) -> io::Result<T>,
) -> Result<T, Failure> {
    let delimiter = if files::has_extension(path, "tsv") {
        b'\t'
    } else {
        b','
    };
    let written = files::write_with(path, |file| {
        file.write_all(if has_mark { "\u{FEFF}" } else { "" }.as_bytes())?;
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .from_writer(file);
        writer.write_record(columns.iter().map(|name| as_text(name).into_owned()))?;
        let filled = fill(&mut |cells| {
            for cell in cells {
                match cell {
                    Cell::Number(number) => writer.write_field(number.to_string())?,
                    Cell::Real(number) => writer.write_field(number.to_string())?,
                    Cell::Text(text) => writer.write_field(as_text(text).as_bytes())?,
                    _ => writer.write_field("")?,
                }
            }
            Ok(writer.write_record(None::<&[u8]>)?)
        })?;
        writer.flush().map(|()| filled)
    });
    written.map_err(|cause| files::cannot_write(path, &cause))
}

/// A spreadsheet would take these for the start of a formula. A `'` before them gets another, so
/// that taking one away gives the text back.
fn as_text(text: &str) -> std::borrow::Cow<'_, str> {
    match text
        .trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
    {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

/// The tables that are not replaced stay as they are.
pub fn write_sqlite<T>(
    path: &Path,
    fill: impl FnOnce(&Database<'_>) -> io::Result<T>,
) -> Result<T, Failure> {
    let write = || {
        let mut connection = rusqlite::Connection::open(path).map_err(io::Error::other)?;
        let database = Database(connection.transaction().map_err(io::Error::other)?);
        let filled = fill(&database)?;
        database.0.commit().map_err(io::Error::other)?;
        Ok(filled)
    };
    write().map_err(|cause| files::cannot_write(path, &cause))
}

pub struct Database<'a>(rusqlite::Transaction<'a>);

impl Database<'_> {
    pub fn replace_table<T>(
        &self,
        table: &str,
        columns: &[String],
        fill: impl FnOnce(Sink<'_>) -> io::Result<T>,
    ) -> io::Result<T> {
        let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
        // Our own columns have no types.
        let typed = "SELECT count(*) FROM pragma_table_info(?) WHERE type != ''";
        let typed: rusqlite::Result<i64> = self.0.query_row(typed, [table], |row| row.get(0));
        if typed.map_err(io::Error::other)? > 0 {
            let problem = format!("its table `{table}` is not from evc, and would be replaced");
            return Err(io::Error::other(problem));
        }
        let table = quoted(table);
        let names: Vec<String> = columns.iter().map(|name| quoted(name)).collect();
        let create = format!(
            "DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({});",
            names.join(", ")
        );
        self.0.execute_batch(&create).map_err(io::Error::other)?;
        let marks = vec!["?"; names.len()].join(", ");
        let insert = self
            .0
            .prepare(&format!("INSERT INTO {table} VALUES ({marks})"));
        let mut insert = insert.map_err(io::Error::other)?;
        fill(&mut |cells| {
            let values = cells.iter().map(|cell| -> &dyn ToSql {
                match cell {
                    Cell::Number(number) => number,
                    Cell::Real(number) => number,
                    Cell::Text(text) => text,
                    _ => &Null,
                }
            });
            insert
                .execute(rusqlite::params_from_iter(values))
                .map(drop)
                .map_err(io::Error::other)
        })
    }
}
