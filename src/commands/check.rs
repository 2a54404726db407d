use std::collections::HashSet;
use std::path::{Path, PathBuf};

use evc_compiler::Tests;
use evc_runtime::names::counted;

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::files::{self, has_extension};
use crate::game::{GameOption, Place};
use crate::output::{self, BAD, GOOD, STRONG, paint};
use crate::report::{self, Finding, Format};

/// Compile a game or check a deck, and report every mistake
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc check\n  evc check cards.evc my.deck --deny warnings")]
pub struct Check {
    /// Source files, folders, bundles or .deck files
    paths: Vec<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    /// Fail on warnings too
    #[arg(long, value_name = "WHAT", value_parser = ["warnings"])]
    deny: Option<String>,
}

#[derive(Default)]
struct Checked {
    findings: Vec<Finding>,
    cards: usize,
    decks: usize,
}

impl Check {
    pub fn run(&self) -> Outcome {
        let mut checked = Checked::default();
        let mut status = Status::Well;
        if self.paths.is_empty() {
            checked.game(&self.game.place()?)?;
        }
        for path in &self.paths {
            let done = match has_extension(path, "deck") {
                true => checked.deck(path, &self.game),
                false => Place::of(path).and_then(|place| checked.game(&place)),
            };
            status = status.max(done.map_or_else(Failure::report, |()| Status::Well));
        }
        let mut seen = HashSet::new();
        checked
            .findings
            .retain(|finding| seen.insert(finding.identity()));
        report::print(&checked.findings, self.format);
        let errors = checked
            .findings
            .iter()
            .filter(|f| f.diagnostic.is_error())
            .count();
        let warnings = checked.findings.len() - errors;
        if self.format == Format::Human && status == Status::Well {
            output::line(checked.summary(errors, warnings));
        }
        Ok(status.max(Status::findings_if(
            errors > 0 || (warnings > 0 && self.deny.is_some()),
        )))
    }
}

impl Checked {
    fn game(&mut self, place: &Place) -> Result<(), Failure> {
        if let Place::Bundle(_) = place {
            self.cards += place.load(Tests::None)?.rules.cards().count();
            return Ok(());
        }
        let compilation = place.compile(Tests::Own)?;
        let diagnostics = compilation.diagnostics().iter();
        self.findings
            .extend(diagnostics.map(|d| Finding::new(d, compilation.sources())));
        self.cards += compilation.card_count();
        Ok(())
    }

    fn deck(&mut self, path: &Path, game: &GameOption) -> Result<(), Failure> {
        let text = files::read(path)?;
        let (_, diagnostics, sources) = evc_compiler::read_deck(&game.load()?.rules, path, text);
        self.findings
            .extend(diagnostics.iter().map(|d| Finding::new(d, &sources)));
        self.decks += 1;
        Ok(())
    }

    fn summary(&self, errors: usize, warnings: usize) -> String {
        let what = match (self.cards, self.decks) {
            (cards, 0) => counted(cards, "card"),
            (0, decks) => counted(decks, "deck"),
            (cards, decks) => format!("{} and {}", counted(cards, "card"), counted(decks, "deck")),
        };
        let verdict = match (counted(errors, "error"), counted(warnings, "warning")) {
            _ if errors + warnings == 0 => paint(GOOD, "no problems"),
            (_, warnings) if errors == 0 => paint(STRONG, &warnings),
            (errors, _) if warnings == 0 => paint(BAD, &errors),
            (errors, warnings) => paint(BAD, &format!("{errors} and {warnings}")),
        };
        format!("Checked {what}: {verdict}.")
    }
}
