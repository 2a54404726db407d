//! `evc import`: applies a spreadsheet to the source, and lists the changes.

use std::path::{Path, PathBuf};

use evc_assist::{Change, Import as Plan, ImportError};
use evc_driver::{BUILT_IN, Code, Compilation, Tests};
use evc_host::Encoding;
use evc_player::printable;
use evc_terms::names::{capitalised, counted, listed};

use crate::failure::{Failure, Status};
use crate::game::{Place, report_errors, without_text_lints};
use crate::output::{self, STRONG, paint};
use crate::sources::Sources;
use crate::{Outcome, workbook};

/// The errors of a folder whose files are several games.
const CLASHES: [Code; 2] = [Code::DuplicateName, Code::DuplicateId];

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

    /// The sheet of a workbook [default: the one that has a column `name`, and is not hidden]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The encoding of a CSV or TSV file, such as windows-1250 or shift_jis [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_called)]
    encoding: Option<&'static Encoding>,

    /// Only list what would change
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub fn run(&self) -> Outcome {
        let table = self.table()?;
        let into = self.into.clone().unwrap_or_default();
        let sources = Sources::default();
        let (root, game) = game_around(&into, &sources)?;
        let plan = evc_assist::import(&sources, (&root, &game), &into, &table)
            .map_err(|error| self.refusal(error, &game))?;
        if !self.dry_run {
            sources.rewrite(&plan.texts)?;
        }
        plan.changes.iter().for_each(show);
        plan.notes.iter().for_each(|note| output::note(note));
        output::line(printable(&self.summary(&plan)));
        let has_a_text =
            |change: &Change| change.values.iter().any(|(column, ..)| column == "text");
        if plan
            .changes
            .iter()
            .any(|change| change.is_draft && has_a_text(change))
        {
            output::line(
                "`evc suggest --apply` writes the behaviour of each draft whose text it can read.",
            );
        }
        Ok(Status::Well)
    }

    fn table(&self) -> Result<String, Failure> {
        match (workbook::is_workbook(&self.file), self.sheet.as_deref()) {
            (true, _) if self.encoding.is_some() => {
                Err(Failure::wrong_call("`--encoding` is for CSV and TSV files"))
            }
            (true, sheet) => workbook::read(&self.file, sheet),
            (false, None) => self.text(),
            (false, Some(_)) => Err(Failure::wrong_call("`--sheet` is for workbooks")),
        }
    }

    fn text(&self) -> Result<String, Failure> {
        let (text, form) = evc_host::read_bytes(&self.file)
            .and_then(|bytes| evc_host::decode_as(&bytes, self.encoding))
            .map_err(|cause| Failure::unreadable(&self.file, cause))?;
        if let Some(encoding) = form.legacy_encoding() {
            let hint = match self.encoding {
                Some(_) => "",
                None => "; if its letters come out wrong, name another with `--encoding`",
            };
            output::note(&format!(
                "{} is read as {encoding}{hint}",
                self.file.display()
            ));
        }
        Ok(text)
    }

    fn refusal(&self, error: ImportError, game: &Compilation) -> Failure {
        let (file, is_broken) = (self.file.display(), game.rules().is_none());
        match error {
            ImportError::Unusable(cause) if is_broken => {
                report_errors(game);
                Failure::findings(format!("nothing is imported from {file}: {cause}"))
            }
            ImportError::Unusable(cause) => Failure::in_file(&self.file, cause),
            ImportError::BadCells(cells) => {
                if is_broken && !lacks_only_cards(game) {
                    report_errors(game);
                }
                for bad in &cells {
                    let (row, column, message) = (bad.row, &bad.column, &bad.message);
                    output::error(&format!("{file}: row {row}, column `{column}`: {message}"));
                }
                let count = counted(cells.len(), "bad cell");
                Failure::findings(format!("nothing is changed, because of {count}"))
            }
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

fn encoding_called(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "no encoding is called so; some are utf-8, utf-16le, windows-1250, macintosh and shift_jis",
    )
}

/// A file is taken with the rest of its folder, where they make one game, so that no card that
/// stands in another file is added again.
fn game_around(into: &Path, sources: &Sources) -> Result<(PathBuf, Compilation), Failure> {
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
    let compile = |place: &Place| place.compile_with(sources, Tests::None, &without_text_lints());
    if let Some(folder) = into.parent().filter(|_| into.is_file())
        && let Ok(whole) = compile(&Place::Source(folder.to_owned()))
        && (whole.rules().is_some() || !errors(&whole).any(|code| CLASHES.contains(code)))
    {
        return Ok((folder.to_owned(), whole));
    }
    Ok((into.to_owned(), compile(&place)?))
}

fn lacks_only_cards(game: &Compilation) -> bool {
    errors(game).all(|code| *code == Code::UnknownCard)
}

/// Their codes.
fn errors(game: &Compilation) -> impl Iterator<Item = &Code> {
    let errors = game.diagnostics().iter().filter(|found| found.is_error());
    errors.map(|error| &error.code)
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
