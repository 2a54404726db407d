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
    let written = files::write_with(path, |file| {
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(columns.iter().map(|name| as_text(name).into_owned()))?;
        let filled = fill(&mut |cells| {
            for cell in cells {
                match cell {
                    Cell::Number(number) => writer.write_field(number.to_string())?,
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

/// A spreadsheet would take these for the start of a formula.
fn as_text(text: &str) -> std::borrow::Cow<'_, str> {
    match text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

/// The database's other tables stay as they are.
pub fn write_sqlite<T>(
    path: &Path,
    table: &str,
    columns: &[String],
    fill: impl FnOnce(Sink<'_>) -> io::Result<T>,
) -> Result<T, Failure> {
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let table = quoted(table);
    let names: Vec<String> = columns.iter().map(|name| quoted(name)).collect();
    let write = || -> Result<T, Box<dyn std::error::Error + Send + Sync>> {
        let mut database = rusqlite::Connection::open(path)?;
        let transaction = database.transaction()?;
        transaction.execute_batch(&format!(
            "DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({});",
            names.join(", ")
        ))?;
        let marks = vec!["?"; names.len()].join(", ");
        let mut insert = transaction.prepare(&format!("INSERT INTO {table} VALUES ({marks})"))?;
        let filled = fill(&mut |cells| {
            let values = cells.iter().map(|cell| -> &dyn ToSql {
                match cell {
                    Cell::Number(number) => number,
                    Cell::Text(text) => text,
                    _ => &Null,
                }
            });
            insert
                .execute(rusqlite::params_from_iter(values))
                .map(drop)
                .map_err(io::Error::other)
        })?;
        drop(insert);
        transaction.commit()?;
        Ok(filled)
    };
    write().map_err(|cause| files::cannot_write(path, &io::Error::other(cause)))
}
