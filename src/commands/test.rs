//! `evc test`: runs `test` blocks, and explains those that fail.

use std::path::PathBuf;

use evc_driver::{Sources, TestFailure, Tests};
use evc_player::printable;

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::output::{self, BAD, GOOD, QUIET, paint};
use crate::report;

/// How many of the events before a failure are shown.
const SHOWN_EVENTS: usize = 60;

/// Run a game's `test` blocks
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc test\n  evc test cards.evc --filter \"Night Owl\"")]
pub struct Test {
    /// A source file or a folder
    path: Option<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    /// Run only the tests whose name holds these words
    #[arg(long, value_name = "WORDS")]
    filter: Option<String>,

    /// Name the tests that pass too
    #[arg(long, short)]
    verbose: bool,
}

impl Test {
    pub fn run(&self) -> Outcome {
        let place = self.game.or(self.path.as_ref())?.intended_place()?;
        let Some(compilation) = place.load(Tests::All)?.compilation else {
            return Err(Failure::in_file(place.path(), "a bundle holds no tests"));
        };
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let (mut passed, mut failed) = (0, 0);
        for result in compilation.run_tests(|name| name.to_lowercase().contains(&filter)) {
            match &result.failure {
                Some(failure) => {
                    failed += 1;
                    explain(failure, compilation.sources());
                }
                None => {
                    passed += 1;
                    if self.verbose {
                        output::line(format!("{} {}", paint(GOOD, "ok"), printable(&result.name)));
                    }
                }
            }
        }
        if passed + failed == 0 && self.filter.is_some() {
            return Err(Failure::wrong_call(format!(
                "no test has `{filter}` in its name"
            )));
        }
        if passed + failed == 0 {
            output::note(&format!("{} has no tests", place.path().display()));
        }
        output::line(tally(passed, failed));
        Ok(Status::findings_if(failed > 0 || compilation.has_errors()))
    }
}

pub fn tally(passed: usize, failed: usize) -> String {
    let style = if failed == 0 { GOOD } else { BAD };
    paint(style, &format!("{passed} passed, {failed} failed"))
}

fn explain(failure: &TestFailure, sources: &Sources) {
    output::line(report::rendered(&failure.diagnostic, sources));
    let skipped = failure.events.len().saturating_sub(SHOWN_EVENTS);
    output::line(match (failure.events.len(), skipped) {
        (0, _) => "  Nothing had happened.".into(),
        (_, 0) => "  What led there:".into(),
        _ => format!("  What led there, after {skipped} earlier events:"),
    });
    for event in &failure.events[skipped..] {
        let place = event
            .file
            .as_ref()
            .zip(event.line)
            .map(|(file, line)| format!("{file}:{line}"));
        let origin: Vec<String> = event.cause.iter().cloned().chain(place).collect();
        let origin = paint(QUIET, &origin.join(", "));
        output::line(format!("    {:<60}  {origin}", printable(&event.text)));
    }
    output::line("");
}
