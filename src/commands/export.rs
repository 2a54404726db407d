//! `evc export`: writes cards as pictures, pages or a spreadsheet.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use evc_assist::card_sheet;
use evc_driver::Tests;
use evc_lab::Cell;
use evc_player::printable;
use evc_render::{ExportError, Format, Paper, PrintRun, Renderer};
use evc_terms::names::counted;
use serde_json::Value;

use crate::failure::{Failure, Status};
use crate::game::{GameOption, Loaded, Place};
use crate::language::LanguageOption;
use crate::{Outcome, files, output, seating, tabular, workbook};

/// Make pictures of cards, pages to print, a deck for Tabletop Simulator, or a spreadsheet
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  evc export png --out faces --bleed
  evc export pdf --out bees.pdf --deck bees --tokens --backs --paper letter
  evc export pdf --out reprints.pdf --since last-week.bundle
  evc export pdf --out cartes.pdf --language fr
  evc export tts --out table --url https://example.com/cards
  evc export csv --out cards.csv")]
pub struct Export {
    /// What to make
    #[arg(value_enum)]
    format: FormatName,

    /// A folder, or for pdf and csv a file
    #[arg(long, short, value_name = "PATH")]
    out: PathBuf,

    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    language: LanguageOption,

    /// A .deck file or the name of a bundled deck, with all its copies [default: the pack]
    #[arg(long, value_name = "D", conflicts_with = "cards")]
    deck: Option<PathBuf>,

    /// Only this card; it may be given several times
    #[arg(long = "card", value_name = "NAME")]
    cards: Vec<String>,

    /// One of each card, whatever the pack has
    #[arg(long, conflicts_with_all = ["deck", "cards"])]
    one_each: bool,
    /// Add one copy, or N, of each card that the deck or the cards can make
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = clap::value_parser!(u8).range(1..100))]
    tokens: Option<u8>,

    /// Only the cards that look different from this older source, folder or bundle
    #[arg(long, value_name = "OLD")]
    since: Option<PathBuf>,

    /// Go on with the background for 1/8 inch around each card (png, pdf)
    #[arg(long)]
    bleed: bool,

    /// Add the back (png), or a page of backs after each page (pdf)
    #[arg(long)]
    backs: bool,

    /// The size of the pages (pdf) [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<PaperName>,

    /// Leave out the cut marks (pdf)
    #[arg(long)]
    no_marks: bool,

    /// The address of the folder where the sheets will be hosted (tts) [default: the local folder]
    #[arg(long, value_name = "URL")]
    url: Option<String>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum FormatName {
    /// A picture of each card, at 300 dpi
    Png,
    /// Print-and-play pages
    Pdf,
    /// Sheets and a saved object for Tabletop Simulator
    Tts,
    /// A row for each card, which `evc import` reads back
    Csv,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum PaperName {
    A4,
    Letter,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let format = match self.format {
            FormatName::Png => Format::Png,
            FormatName::Pdf => Format::Pdf,
            FormatName::Tts => Format::Tts,
            FormatName::Csv => return self.spreadsheet(),
        };
        let export = self.settings(format)?;
        let loaded = self.game.load()?;
        let renderer = Renderer::new(&self.language.apply(&loaded.rules)?);
        let cards = self.print_run(&renderer)?;
        if let Some(old) = self.since.as_ref().filter(|_| cards.card_count() == 0) {
            let old = printable(&old.to_string_lossy());
            output::line(format!(
                "No card looks different from {old}, so nothing was written."
            ));
            return Ok(Status::Well);
        }
        let file_count = self.write(&export, &cards)?;
        let flaws = cards.flaws();
        flaws.iter().for_each(|flaw| output::error(flaw));
        if !flaws.is_empty() {
            output::line("`evc check` shows where to mend this.");
        }
        output::line(format!(
            "Wrote {}: {} in {}.",
            printable(&self.out.to_string_lossy()),
            counted(cards.card_count(), "card"),
            counted(file_count, "file"),
        ));
        Ok(Status::findings_if(!flaws.is_empty()))
    }

    fn spreadsheet(&self) -> Outcome {
        self.refuse_misplaced()?;
        if workbook::is_workbook(&self.out) {
            return Err(Failure::in_file(
                &self.out,
                "this writes a .csv or .tsv file, and no workbook",
            ));
        }
        files::refuse_own_work(&self.out)?;
        let game = self.game.place()?.compile(Tests::None)?;
        let Loaded { rules, compilation } = Loaded::of(game)?;
        let run = self.print_run(&Renderer::new(&rules))?;
        let wanted: HashSet<&str> = run.iter().map(|(card, _)| card.family_name()).collect();
        let sheet = compilation.and_then(|game| card_sheet(&game, |name| wanted.contains(name)));
        let mut sheet = sheet.ok_or(Failure::findings("the game has errors"))?;
        sheet.add_translation(&self.language.apply(&rules)?);
        let is_ascii = (sheet.rows.iter().flatten().filter_map(Value::as_str))
            .chain(sheet.columns.iter().map(String::as_str))
            .all(str::is_ascii);
        tabular::write_table(&self.out, !is_ascii, &sheet.columns, |sink| {
            (sheet.rows.iter()).try_for_each(|row| sink(&row.iter().map(cell).collect::<Vec<_>>()))
        })?;
        let (path, count) = (
            printable(&self.out.to_string_lossy()),
            counted(sheet.rows.len(), "card"),
        );
        output::line(format!("Wrote {path}: {count}."));
        Ok(Status::Well)
    }

    fn refuse_misplaced(&self) -> Result<(), Failure> {
        use FormatName::*;
        let format = self.format;
        let misplaced = [
            (
                self.bleed && matches!(format, Tts | Csv),
                "`--bleed` is for png and pdf",
            ),
            (self.backs && format == Csv, "`--backs` is for png and pdf"),
            (
                self.paper.is_some() && format != Pdf,
                "`--paper` is for pdf",
            ),
            (self.no_marks && format != Pdf, "`--no-marks` is for pdf"),
            (self.url.is_some() && format != Tts, "`--url` is for tts"),
            (
                self.tokens.is_some() && self.deck.is_none() && self.cards.is_empty(),
                "`--tokens` needs `--deck` or `--card`; the whole set has its tokens in it",
            ),
        ];
        let found = misplaced.iter().find(|(is_so, _)| *is_so);
        found.map_or(Ok(()), |(_, problem)| Err(Failure::wrong_call(problem)))
    }

    fn settings(&self, format: Format) -> Result<evc_render::Export, Failure> {
        self.refuse_misplaced()?;
        let mut export = evc_render::Export::new(format);
        export.bleed = self.bleed;
        export.backs = self.backs;
        export.cut_marks = !self.no_marks;
        if self.paper == Some(PaperName::Letter) {
            export.paper = Paper::Letter;
        }
        export.address = match &self.url {
            Some(url) if url.contains("://") => url.clone(),
            Some(url) => {
                let problem = format!("`{url}` is no address; write it with `https://`");
                return Err(Failure::wrong_call(problem));
            }
            None => local_address(&self.out),
        };
        Ok(export)
    }

    fn print_run(&self, renderer: &Renderer) -> Result<PrintRun, Failure> {
        let rules = renderer.rules();
        let mut cards = match &self.deck {
            Some(deck) => PrintRun::deck(renderer, &seating::find_deck(rules, deck)?),
            None if self.cards.is_empty() => {
                match self.one_each || self.format == FormatName::Csv {
                    true => PrintRun::one_of_each(renderer),
                    false => PrintRun::set(renderer),
                }
            }
            None => {
                let named = self.cards.iter().map(|name| rules.card(name));
                let named: Result<Vec<_>, _> = named.collect();
                PrintRun::cards(renderer, named.map_err(Failure::wrong_call)?)
            }
        };
        if let Some(copies) = self.tokens {
            cards.add_tokens(copies.into());
        }
        if let Some(old) = &self.since {
            cards.keep_changed_since(&Place::of(old)?.load(Tests::None)?.rules);
        }
        Ok(cards)
    }

    /// Gives the number of files.
    fn write(&self, export: &evc_render::Export, cards: &PrintRun) -> Result<usize, Failure> {
        let path_of = |name: &str| match export.format {
            Format::Pdf => self.out.clone(),
            _ => self.out.join(name),
        };
        files::refuse_own_work(&self.out)?;
        let bar = output::progress(cards.iter().count() as u64);
        let mut file_count = 0;
        let done = export.run(
            cards,
            |progress| {
                bar.set_position(progress.done as u64);
                ControlFlow::Continue(())
            },
            |name, contents| {
                file_count += 1;
                let path = path_of(name);
                evc_host::read_asset(&path).map_or(Ok(()), |old| cards.refuse_own_picture(&old))?;
                write_in_folder(&path, contents)
            },
        );
        bar.finish_and_clear();
        match done {
            Ok(()) => Ok(file_count),
            Err(ExportError::Unwritable { file, cause }) => {
                Err(files::cannot_write(&path_of(&file), &cause))
            }
            Err(error) => Err(Failure::findings(error)),
        }
    }
}

fn cell(value: &Value) -> Cell<'_> {
    match value {
        Value::String(text) => Cell::Text(text),
        other => other.as_i64().map_or(Cell::Empty, Cell::Number),
    }
}

fn write_in_folder(path: &Path, contents: &[u8]) -> io::Result<()> {
    match path.parent() {
        Some(folder) if folder.is_file() => {
            let cause = format!("{} is a file, and not a folder", folder.display());
            return Err(io::Error::other(cause));
        }
        Some(folder) => fs::create_dir_all(folder)?,
        None => {}
    }
    evc_host::write(path, contents)
}

/// Enough to play alone. Other players see only sheets that are hosted.
fn local_address(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let path = crate::report::slashed(&folder);
    format!("file:///{}", path.trim_start_matches('/'))
}
