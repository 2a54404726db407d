use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use evc_compiler::Tests;
use evc_player::printable;
use evc_render::{ExportError, Format, Paper, PrintRun, Renderer};
use evc_runtime::names::counted;

use crate::failure::{Failure, Status};
use crate::game::{GameOption, Place};
use crate::{Outcome, files, output, seating};

/// Make pictures of cards, pages to print, or a deck for Tabletop Simulator
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  evc export png --out faces --bleed
  evc export pdf --out bees.pdf --deck bees --tokens --backs --paper letter
  evc export pdf --out reprints.pdf --since last-week.bundle
  evc export tts --out table --url https://example.com/cards")]
pub struct Export {
    #[arg(value_enum)]
    format: FormatName,

    /// A folder, or for pdf a file
    #[arg(long, short, value_name = "PATH")]
    out: PathBuf,

    #[command(flatten)]
    game: GameOption,

    /// A .deck file or the name of a bundled deck, with all its copies [default: one of each card]
    #[arg(long, value_name = "D", conflicts_with = "cards")]
    deck: Option<PathBuf>,

    /// Only this card; it may be given several times
    #[arg(long = "card", value_name = "NAME")]
    cards: Vec<String>,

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
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum PaperName {
    A4,
    Letter,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let export = self.settings()?;
        let loaded = self.game.load()?;
        let renderer = Renderer::new(&loaded.rules);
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
        output::line(format!(
            "Wrote {}: {} in {}.",
            printable(&self.out.to_string_lossy()),
            counted(cards.card_count(), "card"),
            counted(file_count, "file"),
        ));
        Ok(Status::findings_if(!flaws.is_empty()))
    }

    fn settings(&self) -> Result<evc_render::Export, Failure> {
        let format = match self.format {
            FormatName::Png => Format::Png,
            FormatName::Pdf => Format::Pdf,
            FormatName::Tts => Format::Tts,
        };
        let misplaced = [
            (
                self.bleed && format == Format::Tts,
                "`--bleed` is for png and pdf",
            ),
            (
                self.paper.is_some() && format != Format::Pdf,
                "`--paper` is for pdf",
            ),
            (
                self.no_marks && format != Format::Pdf,
                "`--no-marks` is for pdf",
            ),
            (
                self.url.is_some() && format != Format::Tts,
                "`--url` is for tts",
            ),
            (
                self.tokens.is_some() && self.deck.is_none() && self.cards.is_empty(),
                "`--tokens` needs `--deck` or `--card`; the whole set has its tokens in it",
            ),
        ];
        if let Some((_, problem)) = misplaced.iter().find(|(is_so, _)| *is_so) {
            return Err(Failure::wrong_call(problem));
        }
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
            None if self.cards.is_empty() => PrintRun::set(renderer),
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
        files::refuse_source(&self.out)?;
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
                write_in_folder(&path_of(name), contents)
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

fn write_in_folder(path: &Path, contents: &[u8]) -> io::Result<()> {
    match path.parent() {
        Some(folder) if folder.is_file() => {
            let cause = format!("{} is a file, and not a folder", folder.display());
            return Err(io::Error::other(cause));
        }
        Some(folder) => fs::create_dir_all(folder)?,
        None => {}
    }
    evc_files::write(path, contents)
}

/// Enough to play alone. Other players see only sheets that are hosted.
fn local_address(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let path = crate::report::slashed(&folder);
    format!("file:///{}", path.trim_start_matches('/'))
}
