//! `evc import`: applies a spreadsheet to the source, and lists the changes.

use std::path::{Path, PathBuf};

use evc_compiler::assist::{self, Change, Import as Plan, ImportError};
use evc_compiler::{BUILT_IN, Compilation, Tests};
use evc_player::printable;
use evc_runtime::names::{capitalised, counted, listed};

use crate::failure::{Failure, Status};
use crate::game::{Place, report_errors};
use crate::output::{self, STRONG, paint};
use crate::{Outcome, files, workbook};

/// Apply a spreadsheet's attributes and texts to the cards' source
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Rows are matched by their `name`. An empty cell changes nothing, and a `-` takes a value away.

Examples:
  evc import cards.csv --into cards.evc --dry-run
  evc import balance.xlsx --sheet Minions"
)]
pub struct Import {
    /// A CSV or TSV file, or a workbook (xlsx, xls or ods)
    file: PathBuf,

    /// A source file, which also gets the new cards, or a game's folder [default: this folder]
    #[arg(long, value_name = "SOURCE")]
    into: Option<PathBuf>,

    /// The sheet of a workbook [default: the one that has a column `name`]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// Only list what would change
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub fn run(&self) -> Outcome {
        let table = self.table()?;
        let into = self.into.clone().unwrap_or_default();
        let (root, game) = game_around(&into)?;
        let plan = match assist::import(&files::Disk, (&root, &game), &into, &table) {
            Ok(plan) => plan,
            Err(ImportError::Unusable(cause)) => return Err(Failure::in_file(&self.file, cause)),
            Err(ImportError::BadCells(cells)) => {
                for bad in &cells {
                    let (file, row, column) = (self.file.display(), bad.row, &bad.column);
                    output::error(&format!(
                        "{file}: row {row}, column `{column}`: {}",
                        bad.message
                    ));
                }
                let count = counted(cells.len(), "bad cell");
                return Err(Failure::findings(format!(
                    "nothing is changed, because of {count}"
                )));
            }
        };
        if !self.dry_run {
            files::rewrite_all(&plan.texts)?;
        }
        plan.changes.iter().for_each(show);
        plan.notes.iter().for_each(|note| output::note(note));
        output::line(printable(&self.summary(&plan)));
        Ok(Status::Well)
    }

    fn table(&self) -> Result<String, Failure> {
        match (workbook::is_workbook(&self.file), self.sheet.as_deref()) {
            (true, sheet) => workbook::read(&self.file, sheet, assist::is_card_table),
            (false, None) => files::read(&self.file),
            (false, Some(_)) => Err(Failure::wrong_call("`--sheet` is for workbooks")),
        }
    }

    fn summary(&self, plan: &Plan) -> String {
        if plan.changes.is_empty() {
            return "The cards are as the table has them, so nothing changes.".into();
        }
        let is_new = |change: &&Change| change.new_kind.is_some();
        let added = plan.changes.iter().filter(is_new).count();
        let drafts = plan
            .changes
            .iter()
            .filter(is_new)
            .filter(|change| change.is_draft)
            .count();
        let (change, add) = match self.dry_run {
            true => ("change", "add"),
            false => ("changed", "added"),
        };
        let deeds = [
            (change, plan.changes.len() - added, "card"),
            (add, added - drafts, "card"),
            (add, drafts, "draft"),
        ];
        let deeds = deeds.into_iter().filter(|(_, count, _)| *count > 0);
        let deeds: Vec<_> = deeds
            .map(|(verb, count, noun)| format!("{verb} {}", counted(count, noun)))
            .collect();
        let paths: Vec<_> = plan
            .texts
            .keys()
            .map(|path| path.to_string_lossy())
            .collect();
        let (deeds, paths) = (listed(&deeds, "and"), listed(&paths, "and"));
        let would = if self.dry_run { "would " } else { "" };
        capitalised(&format!("{would}{deeds} in {paths}."))
    }
}

/// A file is taken with the rest of its folder, where they make one game, so that no card that
/// stands in another file is added again.
fn game_around(into: &Path) -> Result<(PathBuf, Compilation), Failure> {
    let place = match into == Path::new("") {
        true => Place::here().ok_or(Failure::wrong_call(
            "there is no .evc file here; name the source with `--into`",
        ))?,
        false => Place::of(into)?,
    };
    if place.path().starts_with(BUILT_IN) || matches!(place, Place::Bundle(_)) {
        return Err(Failure::in_file(
            into,
            "this is neither a source file nor a folder",
        ));
    }
    if let Some(folder) = into.parent().filter(|_| into.is_file())
        && let Ok(whole) = Place::Source(folder.to_owned()).compile(Tests::None)
        && whole.rules().is_some()
    {
        return Ok((folder.to_owned(), whole));
    }
    let game = place.compile(Tests::None)?;
    if game.rules().is_none() {
        report_errors(&game);
        return Err(Failure::findings(
            "nothing is imported into a game that has errors",
        ));
    }
    Ok((into.to_owned(), game))
}

fn show(change: &Change) {
    let name = paint(STRONG, &change.card);
    match &change.new_kind {
        Some(kind) => {
            let draft = if change.is_draft { "draft " } else { "" };
            output::line(format!("{name}: a new {draft}{}", printable(kind)));
        }
        None => output::line(name),
    }
    let shown = |value: &str| {
        printable(&if value.is_empty() {
            "(none)".into()
        } else {
            value.replace('\n', "\\n")
        })
    };
    for (column, old, new) in &change.values {
        output::line(match change.new_kind {
            Some(_) => format!("  {column}: {}", shown(new)),
            None => format!("  {column}: {} → {}", shown(old), shown(new)),
        });
    }
}
