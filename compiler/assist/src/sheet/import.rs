//! Works out what a table changes in a game. It writes nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use evc_driver::Compilation;
use evc_lint::spreadsheet::Table;
use evc_load::Files;
use evc_model::Site;

use super::columns;
use super::importer::Importer;
use super::row::Row;
use super::trial::try_out;
use crate::references::is_source;
use crate::{Edited, Vocabulary, outline};

#[derive(Default)]
pub struct Import {
    /// The new text of each file that changes.
    pub texts: BTreeMap<PathBuf, String>,
    /// In the order of the rows.
    pub changes: Vec<Change>,
    pub notes: Vec<String>,
}

/// What a row does to its card.
pub struct Change {
    pub row: usize,
    pub card: String,
    /// The kind of a card that is added.
    pub new_kind: Option<String>,
    /// Whether the card is a draft afterwards.
    pub is_draft: bool,
    /// A column, what it was, and what it becomes. What is not there is empty.
    pub values: Vec<(String, String, String)>,
}

pub struct BadCell {
    /// As a spreadsheet counts it.
    pub row: usize,
    pub column: String,
    pub message: String,
}

pub enum ImportError {
    /// Why the table, or the game, is of no use as a whole.
    Unusable(String),
    BadCells(Vec<BadCell>),
}

/// Whether it has a column `name`.
pub fn is_card_table(table: &str) -> bool {
    Table::read(table, &["name"]).is_ok_and(|table| table.columns.iter().any(|it| it == "name"))
}

/// As [`is_card_table`], where the column may have a usual title such as `Card`.
pub fn may_be_card_table(table: &str) -> bool {
    Table::read(table, &["name"]).is_ok()
}

/// `game` is what the path `root` compiles to. New cards go into the file `into`, or where that is
/// a folder, into its file with the most cards. The game may have errors that the new cards mend.
pub fn import(
    files: &dyn Files,
    (root, game): (&Path, &Compilation),
    into: &Path,
    text: &str,
) -> Result<Import, ImportError> {
    let (mut result, after) = apply(files, (root, game), into, text)?;
    if game.rules().is_some() {
        return Ok(result);
    }
    // Only a game that compiles tells what its cards are like, so their rows have had to wait.
    let (edited, mended) = after.ok_or_else(still_broken)?;
    let (rest, _) = apply(&edited, (root, &mended), into, text)?;
    result.texts.extend(rest.texts);
    result.changes.extend(rest.changes);
    result.changes.sort_by_key(|change| change.row);
    result.notes.retain(|note| !rest.notes.contains(note));
    result.notes.extend(rest.notes);
    Ok(result)
}

pub(super) fn still_broken() -> ImportError {
    ImportError::Unusable("the game has errors that the table's new cards do not mend".into())
}

/// Also gives the files and the game as they become, if any changes. A game with errors only gets
/// its new cards.
fn apply<'f>(
    files: &'f dyn Files,
    (root, game): (&Path, &Compilation),
    into: &Path,
    text: &str,
) -> Result<(Import, Option<(Edited<'f>, Compilation)>), ImportError> {
    let unusable = |cause: &str| ImportError::Unusable(cause.to_owned());
    let table = Table::read(text, &["name"]).map_err(ImportError::Unusable)?;
    let (columns, notes) = columns::of(&table, &game.model).map_err(ImportError::Unusable)?;
    let vocabulary = Vocabulary::new(game.model.clone(), game.sources());
    let mut importer = Importer::new(game, &vocabulary, notes);
    for (cells, number) in table.rows.iter().zip(table.row_numbers(text)) {
        let row = Row {
            number,
            cells,
            columns: &columns,
        };
        if table.surplus(cells).is_some() {
            let message = "this row has more cells than the header; \
                           put quotes around a text that has the delimiter in it";
            importer.refuse(&row, &(table.columns.len() + 1).to_string(), message.into());
            continue;
        }
        importer.row(&row);
    }
    if !importer.bad_cells.is_empty() {
        return Err(ImportError::BadCells(importer.bad_cells));
    }
    if !importer.new_cards.is_empty() {
        let end = end_for_new_cards(files, game, into)
            .ok_or(unusable("the game has no file of its own for new cards"))?;
        let has_line_end = game.sources().whole_text(end).ends_with('\n');
        let gap = if has_line_end { "" } else { "\n" };
        importer
            .edits
            .push((end, format!("{gap}{}", importer.new_cards)));
    }
    let edited = Edited::new(files, game.sources(), &importer.edits);
    let mut result = importer.finish();
    if edited.texts.is_empty() {
        return Ok((result, None));
    }
    let (after, notes) = try_out(&edited, root, game, &result.changes)?;
    result.notes.extend(notes);
    result.texts = edited.texts.clone();
    Ok((result, Some((edited, after))))
}

fn end_for_new_cards(files: &dyn Files, game: &Compilation, into: &Path) -> Option<Site> {
    let (into, folder) = (files.identity(into), files.identity(&into.join(".")));
    let sources = (0..).zip(&game.sources().files).filter(|(_, source)| {
        let path = files.identity(&source.path);
        path == into || (path.starts_with(&folder) && is_source(&path))
    });
    let (file, source) = sources.max_by_key(|(_, source)| {
        (
            outline(&source.text).len(),
            source.path.ends_with("cards.evc"),
        )
    })?;
    Some(Site::in_file(file, source.text.len()..source.text.len()))
}
