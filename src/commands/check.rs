//! `evc check`: checks each target, and reports its findings.

mod baseline;
mod fix;
mod levels;
mod target;

use std::collections::HashSet;
use std::path::PathBuf;

use evc_driver::{LintOptions, Page};
use evc_terms::names::{counted, listed};

use self::baseline::Baseline;
use self::fix::Mended;
use self::levels::Levels;
use self::target::{Checked, Counts, Target};
use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::output::{self, BAD, GOOD, STRONG, paint};
use crate::report::{self, Finding, Format};

const EXAMPLES: &str = "Examples:
  evc check
  evc check cards.evc my.deck --deny warnings
  evc check texts.csv --game evil-cards --format github
  evc check --diff
  evc check --fix --warn prefer-play
  evc check --write-baseline evc-baseline.json
  evc check --baseline evc-baseline.json --deny warnings";

/// Compile a game and check its card text, a deck or a table of texts, and report every mistake
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Source files, folders, bundles, .deck files, or .csv files with the columns `name` and `text`
    paths: Vec<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    /// Check the whole game that each of the paths lies in, as a commit hook needs
    #[arg(long, requires = "paths", conflicts_with = "game")]
    whole_games: bool,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    #[command(flatten)]
    levels: Levels,

    /// Mend what can safely be mended, and report the rest
    #[arg(long)]
    fix: bool,

    /// Show what --fix would change, write nothing, and fail if there is any
    #[arg(long, conflicts_with_all = ["format", "baseline", "write_baseline"])]
    diff: bool,

    /// Accept the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// List the present findings in this file, for --baseline to accept
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
}

#[derive(Default)]
struct Results {
    findings: Vec<Finding>,
    pages: Vec<Page>,
    counts: Counts,
    /// By the baseline.
    accepted: usize,
}

impl Check {
    pub fn run(&self) -> Outcome {
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let mut mended = Mended::default();
        let (mut results, mut status) = self.check_all(&mut mended);
        if status == Status::Well {
            self.levels.refuse_unknown(&results.pages)?;
        }
        if self.diff {
            return Ok(status.max(results.show_changes(&mended)));
        }
        status = status.max(mended.write());
        if let Some(baseline) = baseline {
            results.accepted = baseline.accept(&mut results.findings);
        }
        if let Some(path) = self.write_baseline.as_deref() {
            if status != Status::Well {
                return Err(Failure::in_file(path, "it is not written"));
            }
            results.accepted = Baseline::write(path, &mut results.findings)?;
        }
        report::print(&results.findings, self.format, &results.pages);
        if self.format == Format::Human && status == Status::Well {
            output::line(results.summary());
        }
        let fails = |f: &Finding| f.diagnostic.is_error() || self.levels.denies_warnings();
        Ok(status.max(Status::findings_if(results.findings.iter().any(fails))))
    }

    /// Goes on after a path that cannot be read.
    fn check_all(&self, mended: &mut Mended) -> (Results, Status) {
        let options = LintOptions {
            levels: self.levels.chosen(),
            proofreader: Some(evc_render::proofreader),
            ..LintOptions::default()
        };
        let (mut results, mut status) = (Results::default(), Status::Well);
        let targets = match self.whole_games {
            true => Target::games_of(&self.paths),
            false => Target::all(&self.paths, &self.game),
        };
        for target in targets {
            let checked = target.and_then(|target| match self.fix || self.diff {
                true => mended.settle(&target, &options),
                false => target.check(mended, &options),
            });
            match checked {
                Ok(checked) => results.add(checked, self.format),
                Err(failure) => status = status.max(failure.report()),
            }
        }
        let mut seen = HashSet::new();
        (results.findings).retain(|finding| seen.insert(finding.identity()));
        (results, status)
    }
}

impl Results {
    fn add(&mut self, checked: Checked, format: Format) {
        let findings = checked.diagnostics.iter();
        (self.findings).extend(findings.map(|d| Finding::new(d, &checked.sources, format)));
        self.pages.extend(checked.pages);
        self.counts += checked.counts;
    }

    /// Nothing is mended in a game that does not compile, so its errors are shown too.
    fn show_changes(&self, mended: &Mended) -> Status {
        let errors: Vec<_> = (self.findings.iter().filter(|f| !f.has_level())).collect();
        for error in &errors {
            output::aside(&error.rendered);
        }
        Status::findings_if(mended.show_diff() || !errors.is_empty())
    }

    fn summary(&self) -> String {
        let count = |test: fn(&&Finding) -> bool| self.findings.iter().filter(test).count();
        let errors = count(|finding| finding.diagnostic.is_error());
        let warnings = self.findings.len() - errors;
        let verdict = match (counted(errors, "error"), counted(warnings, "warning")) {
            _ if errors + warnings == 0 => paint(GOOD, "no problems"),
            (_, warnings) if errors == 0 => paint(STRONG, &warnings),
            (errors, _) if warnings == 0 => paint(BAD, &errors),
            (errors, warnings) => paint(BAD, &format!("{errors} and {warnings}")),
        };
        let what = listed(&self.counts.described(), "and");
        let mut summary = format!("Checked {what}: {verdict}.");
        if self.accepted > 0 {
            let accepted = counted(self.accepted, "old finding");
            summary += &format!(" The baseline accepts {accepted}.");
        }
        let fixable = count(|f| f.diagnostic.fix.as_ref().is_some_and(|fix| fix.is_safe));
        if fixable > 0 {
            summary += &format!(" `--fix` can mend {fixable}.");
        }
        summary
    }
}
