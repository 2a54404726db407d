//! `evc suggest`: proposes the source for card texts, and fills in drafts with it.

use std::path::{Path, PathBuf};

use evc_assist::Edited;
use evc_driver::{BUILT_IN, Compilation, Suggestion, Tests, TextTable};
use evc_player::{plain_text, printable};
use evc_terms::names::counted;
use serde_json::json;

use crate::failure::{Failure, Status};
use crate::game::{GameOption, Place, report_errors, without_text_lints};
use crate::output::{self, QUIET, STRONG, paint};
use crate::sources::Sources;
use crate::{Outcome, files, workbook};

/// Propose the source for card texts, or say which words cannot be read
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  evc suggest
  evc suggest --apply
  evc suggest texts.csv --json")]
pub struct Suggest {
    /// A table with the columns `name` and `text` [default: the texts of the game's drafts]
    table: Option<PathBuf>,
    #[command(flatten)]
    game: GameOption,
    /// Write the behaviour into each draft that has none; other cards are left alone
    #[arg(long)]
    apply: bool,
    /// Print an array, with an object for each text
    #[arg(long)]
    json: bool,
}

impl Suggest {
    pub fn run(&self) -> Outcome {
        let (place, sources) = (self.game.place()?, Sources::default());
        if self.apply && (place.path().starts_with(BUILT_IN) || matches!(place, Place::Bundle(_))) {
            return Err(Failure::wrong_call(
                "`--apply` needs a game whose source can be changed",
            ));
        }
        let game = place.compile_with(&sources, Tests::None, &without_text_lints())?;
        // A mistake in one card is nothing to another's text.
        let errors = || game.diagnostics().iter().filter(|found| found.is_error());
        if game.rules().is_none() && (self.apply || errors().any(|found| found.card.is_none())) {
            let count = counted(report_errors(&game), "error");
            return Err(Failure::findings(format!(
                "nothing is suggested, because of {count}"
            )));
        }
        let rows = self
            .table
            .as_deref()
            .map_or_else(|| Ok(game.open_drafts()), rows_of)?;
        let suggestions = game.suggest(&rows);
        let filled = match self.apply {
            true => Some(apply(&place, sources, &game, &suggestions)?),
            false => None,
        };
        if self.json {
            output::json(&rows.iter().zip(&suggestions).map(to_json).collect());
        } else {
            rows.iter().zip(&suggestions).for_each(show);
            output::line(self.summary(&suggestions, filled));
        }
        Ok(Status::Well)
    }

    fn summary(&self, suggestions: &[Suggestion], filled: Option<usize>) -> String {
        if suggestions.is_empty() && self.table.is_none() {
            return "No draft has a text and lacks its behaviour.".to_owned();
        }
        let read = suggestions.iter().filter(|it| it.lines.is_ok()).count();
        let open = suggestions.iter().filter(|it| it.filled.is_some()).count();
        let next = match filled {
            Some(filled) => format!(" Filled in {}.", counted(filled, "draft")),
            None if open > 0 => format!(" `--apply` would fill in {}.", counted(open, "draft")),
            None => String::new(),
        };
        format!(
            "Read {read} of {}.{next}",
            counted(suggestions.len(), "text")
        )
    }
}

fn rows_of(path: &Path) -> Result<Vec<(String, String)>, Failure> {
    let text = match workbook::is_workbook(path) {
        true => workbook::read(path, None)?,
        false => files::read(path)?,
    };
    let table = TextTable::read(path, text).map_err(|cause| Failure::in_file(path, cause))?;
    if let Some(row) = table.first_ragged_row() {
        let cause = format!(
            "row {row} has more cells than the header; put quotes around a text that has the delimiter in it"
        );
        return Err(Failure::in_file(path, cause));
    }
    Ok(table.names_and_texts())
}

/// Writes all the drafts or none, and says how many.
fn apply(
    place: &Place,
    sources: Sources,
    game: &Compilation,
    suggestions: &[Suggestion],
) -> Result<usize, Failure> {
    let mut edits = Vec::from_iter(suggestions.iter().filter_map(|it| it.filled.clone()));
    edits.retain(|(site, _)| !game.sources().file(*site).path.starts_with(BUILT_IN));
    edits.sort_by_key(|(site, _)| *site);
    edits.dedup_by_key(|(site, _)| *site);
    let edited = Edited::new(&sources, game.sources(), &edits);
    let after = place.compile_with(&edited, Tests::None, &without_text_lints())?;
    if after.rules().is_none() {
        report_errors(&after);
        return Err(Failure::findings(
            "nothing is changed, because the game would have these errors",
        ));
    }
    let texts = edited.texts;
    sources.rewrite(&texts)?;
    Ok(edits.len())
}

fn to_json(((name, _), suggestion): (&(String, String), &Suggestion)) -> serde_json::Value {
    json!({
        "name": name,
        "abilities": suggestion.lines.as_ref().ok(),
        "reason": suggestion.lines.as_ref().err(),
        "unchanged": suggestion.is_unchanged,
    })
}

fn show(((name, text), suggestion): (&(String, String), &Suggestion)) {
    let text = printable(&plain_text(text).replace('\n', " "));
    output::line(format!("{}: {}", paint(STRONG, name), paint(QUIET, &text)));
    match &suggestion.lines {
        Ok(lines) => (lines.iter().flat_map(|line| line.lines()))
            .for_each(|row| output::line(format!("  {}", printable(row)))),
        Err(reason) => output::line(format!("  No suggestion: {}.", printable(reason))),
    }
}
