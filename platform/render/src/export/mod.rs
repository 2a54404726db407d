//! Makes the files for print and for virtual tables. The caller writes them.

mod file_names;
mod page_grid;
mod pdf;
mod png;
mod print_run;
mod tts;

use std::io;
use std::ops::ControlFlow;

pub use self::png::icon_sheet;
pub use self::print_run::PrintRun;

/// What is added to a card's width and height, in dots: an eighth of an inch on each side.
const BLEED: u32 = 75;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A file for each copy of a card, at 300 dpi.
    Png,
    /// One file, with as many cards on a page as fit.
    Pdf,
    /// Sheets and a saved object for Tabletop Simulator.
    Tts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// What to make, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    pub format: Format,
    /// For PNG and PDF: the background goes on for an eighth of an inch around each card.
    pub bleed: bool,
    /// For PNG, one more file. For PDF, a page of backs after each page, to turn on its long edge.
    pub backs: bool,
    pub paper: Paper,
    pub cut_marks: bool,
    /// For Tabletop Simulator: the URL of the folder in which the sheets will be.
    pub address: String,
}

/// How many different cards are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    #[error("there is no card to export")]
    NoCards,
    #[error("the export was cancelled")]
    Cancelled,
    #[error("cannot write {file}: {cause}")]
    Unwritable { file: String, cause: io::Error },
    #[error("cannot make the file: {0}")]
    Encoding(String),
}

type Write<'a> = dyn FnMut(&str, &[u8]) -> io::Result<()> + 'a;

impl Export {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            bleed: false,
            backs: false,
            paper: Paper::default(),
            cut_marks: true,
            address: String::new(),
        }
    }

    /// Draws on all cores, and calls back on this thread only. `write` is given each whole file,
    /// with a name that is safe in any folder. `progress` cancels by breaking.
    pub fn run(
        &self,
        cards: &PrintRun,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
        mut write: impl FnMut(&str, &[u8]) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        let total = cards.entries.len();
        if total == 0 {
            return Err(ExportError::NoCards);
        }
        let mut output = Output {
            so_far: Progress { done: 0, total },
            progress: &mut progress,
            write: &mut write,
        };
        match self.format {
            Format::Png => png::export(self, cards, &mut output),
            Format::Pdf => pdf::export(self, cards, &mut output),
            Format::Tts => tts::export(self, cards, &mut output),
        }
    }

    fn bleed_in_dots(&self) -> u32 {
        if self.bleed { BLEED } else { 0 }
    }
}

struct Output<'a> {
    so_far: Progress,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    write: &'a mut Write<'a>,
}

impl Output<'_> {
    fn card_done(&mut self) -> Result<(), ExportError> {
        self.so_far.done += 1;
        match (self.progress)(self.so_far) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(ExportError::Cancelled),
        }
    }

    fn file(&mut self, name: &str, contents: &[u8]) -> Result<(), ExportError> {
        (self.write)(name, contents).map_err(|cause| ExportError::Unwritable {
            file: name.to_owned(),
            cause,
        })
    }
}
