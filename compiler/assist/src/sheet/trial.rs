//! Compiles the game as an import would leave it, and lays each error at the door of its cell.

use std::path::Path;

use evc_driver::{Compilation, compile_with_lints};
use evc_lint::LintOptions;
use evc_load::Tests;
use evc_model::{Diagnostic, Site};

use super::export::{cells_of, words};
use super::import::{BadCell, Change, ImportError, still_broken};
use crate::{Edited, Vocabulary, outline};

/// Gives that game, and a note on each thing that has become wrong without breaking it, such as a deck.
pub(super) fn try_out(
    edited: &Edited<'_>,
    root: &Path,
    before: &Compilation,
    changes: &[Change],
) -> Result<(Compilation, Vec<String>), ImportError> {
    let lints = LintOptions {
        skips_text: true,
        ..LintOptions::default()
    };
    let after = compile_with_lints(edited, root, Tests::None, &lints)
        .map_err(|cause| ImportError::Unusable(cause.to_string()))?;
    let is_old = |error: &Diagnostic| {
        before
            .diagnostics()
            .iter()
            .any(|old| old.message == error.message)
    };
    let errors = (after.diagnostics().iter()).filter(|error| error.is_error() && !is_old(error));
    let (mut bad_cells, mut notes) = (Vec::new(), Vec::new());
    for error in errors {
        match blame(error, &after, changes) {
            Some(bad_cell) => bad_cells.push(bad_cell),
            None => {
                let at = after.sources().start(error.site);
                notes.push(format!(
                    "{}:{}: {}",
                    at.path.display(),
                    at.line,
                    error.message
                ));
            }
        }
    }
    if let Some(rules) = after.rules() {
        for change in changes {
            let cells = rules
                .find_card(&change.card)
                .map(|card| cells_of(&after.model, rules, card));
            bad_cells.extend(unmet(change, |column| {
                cells.as_ref()?.get(column).map(words)
            }));
        }
    }
    bad_cells.sort_by_key(|bad| bad.row);
    match after.rules() {
        _ if !bad_cells.is_empty() => Err(ImportError::BadCells(bad_cells)),
        None if notes.is_empty() => Err(still_broken()),
        None => Err(ImportError::Unusable(format!(
            "it would break the game: {}",
            notes.join("; ")
        ))),
        Some(_) => Ok((after, notes)),
    }
}

/// A value that the card does not have after all, because another cell or a default overrules it.
fn unmet(change: &Change, now: impl Fn(&str) -> Option<String>) -> Option<BadCell> {
    let mut values = change.values.iter();
    let (column, _, wanted) = values.find(|(column, _, new)| {
        let is_had = |now: String| new.split(", ").all(|level| level == now) || *new == now;
        !matches!(column.as_str(), "text" | "art")
            && !new.is_empty()
            && !now(column).is_some_and(is_had)
    })?;
    Some(BadCell {
        row: change.row,
        column: column.clone(),
        message: format!("`{wanted}` is overruled by another cell of this row, or by the rules"),
    })
}

fn blame(error: &Diagnostic, after: &Compilation, changes: &[Change]) -> Option<BadCell> {
    let sites = [error.site]
        .into_iter()
        .chain(error.related.iter().map(|(site, _)| *site));
    let suspects = sites.filter_map(|site| {
        let (card, field) = place_of(site, after)?;
        let change = changes.iter().find(|change| change.card == card)?;
        let mut columns = change.values.iter().map(|(column, ..)| column);
        let at_fault = columns.find(|column| match &field {
            Some(field) => *column == field,
            None => error.attribute.as_ref() == Some(*column),
        });
        Some((change, at_fault))
    });
    let (change, column) = suspects.min_by_key(|(_, column)| column.is_none())?;
    let first = change.values.first().map(|(column, ..)| column);
    let parts = [&error.message, &error.label].map(String::as_str);
    Some(BadCell {
        row: change.row,
        column: column.or(first).map_or("name".into(), String::clone),
        message: parts.join("; ").trim_end_matches("; ").to_owned(),
    })
}

/// The card around a site, and the field that it lies in, if any.
fn place_of(site: Site, game: &Compilation) -> Option<(String, Option<String>)> {
    let text = game.sources().whole_text(site);
    let offset = site.range().start;
    let card = outline(text)
        .into_iter()
        .find(|card| card.range.contains(&offset))?;
    let form =
        Vocabulary::new(game.model.clone(), &Default::default()).form(&text[card.range.clone()]);
    let mut fields = form.into_iter().flat_map(|form| form.fields);
    let field = fields.find(|field| {
        (field.places.iter()).any(|place| place.contains(&(offset - card.range.start)))
    });
    Some((card.name, field.map(|field| field.name)))
}
