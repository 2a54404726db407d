//! What the compiler says of the buffers, made ready on a worker's thread.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use evc_assist::{Analysis, Splice, analyse, analyse_whole};
use evc_driver::{Diagnostic, LintOptions, Severity, Site, Sources, Tests};
use evc_host::threads::{Wake, Worker};
use evc_render::Renderer;
use evc_runtime::Rules;

use super::buffers::{Buffers, Found};
use super::catalogue::Catalogue;
use super::document::Anchor;

/// The tests wait for a pause, so that they never slow the typing.
const TEST_PAUSE: Duration = Duration::from_millis(250);

/// A fix with a longer title is told by the words that it changes.
const LONGEST_TITLE: usize = 70;

pub struct Report {
    pub analysis: Analysis,
    pub problems: Vec<Problem>,
    /// Sources and decks, in the order in which they were read. Tests and the campaign are not among them.
    pub files: Vec<PathBuf>,
    /// The cards that do not play as they are written.
    pub broken: HashSet<String>,
    /// None if a rule is broken.
    pub game: Option<Game>,
    revisions: HashMap<PathBuf, usize>,
}

pub struct Game {
    pub rules: Rules,
    pub renderer: Renderer,
    pub catalogue: Catalogue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    /// The label and the help.
    pub notes: Vec<String>,
    pub place: Anchor,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    /// A place, what stood there, and what should.
    pub edits: Vec<(Anchor, String, String)>,
}

pub struct TestReport {
    pub results: Vec<TestResult>,
    /// Those of the tests themselves, of variants and the campaign, and of card text.
    pub problems: Vec<Problem>,
}

pub struct TestResult {
    pub name: String,
    pub cards: Vec<String>,
    /// Its heading, or the step that failed.
    pub place: Anchor,
    /// The step that failed, what it expected, and what was found.
    pub failure: Option<String>,
}

pub type Compiler = Worker<Buffers, (Result<Arc<Report>, String>, Found)>;
pub type Tester = Worker<(Buffers, Arc<Report>), (TestReport, Found)>;

/// Without the checks of card text, which wait for a pause with the tests.
pub fn quick_lints() -> LintOptions {
    let mut lints = LintOptions::default();
    lints.skips_text = true;
    lints
}

/// With the renderer as the judge of what fits a face.
fn lints() -> LintOptions {
    let mut lints = LintOptions::default();
    lints.proofreader = Some(evc_render::proofreader);
    lints
}

pub fn compiler(root: &Path, wake: &Wake) -> Compiler {
    let root = root.to_owned();
    let mut last_good: Option<Arc<Report>> = None;
    // Freeing a large game takes long, so this thread is the last to let go of each.
    let mut retired: Vec<Arc<Report>> = Vec::new();
    Worker::start(wake, move |buffers: Buffers, outbox| {
        let earlier = last_good.as_ref().map(|report| &report.analysis);
        let report = match analyse(&buffers, &root, Tests::None, &quick_lints(), earlier) {
            Ok(analysis) => Ok(Arc::new(Report::new(analysis, &buffers))),
            Err(cause) => Err(format!("Cannot read {}: {cause}", root.display())),
        };
        if let Ok(report) = &report {
            retired.push(report.clone());
            if report.game.is_some() {
                last_good = Some(report.clone());
            }
        }
        outbox.send((report, buffers.into_found()));
        retired.retain(|report| Arc::strong_count(report) > 1);
    })
}

pub fn tester(root: &Path, wake: &Wake) -> Tester {
    let root = root.to_owned();
    Worker::start(
        wake,
        move |(buffers, report): (Buffers, Arc<Report>), outbox| {
            if !outbox.outlasts(TEST_PAUSE) {
                return;
            }
            let earlier = Some(&report.analysis);
            let Ok(analysis) = analyse_whole(&buffers, &root, &lints(), earlier) else {
                return;
            };
            let placer = Placer::new(&analysis, &buffers);
            let outcomes = analysis.run_tests().take_while(|_| !outbox.is_outdated());
            let results = outcomes.map(|outcome| {
                let failure = outcome.result.failure.map(|failure| failure.diagnostic);
                TestResult {
                    name: outcome.result.name,
                    cards: outcome.cards,
                    place: placer.anchor(failure.as_ref().map_or(outcome.result.site, |f| f.site)),
                    failure: failure.map(|failure| {
                        let step = analysis.sources().text(failure.site);
                        let parts = failure.help.iter().map(|part| part.trim());
                        [step]
                            .into_iter()
                            .chain(parts)
                            .collect::<Vec<_>>()
                            .join("\n")
                    }),
                }
            });
            let known = report.problems.iter().map(Problem::identity);
            let known: HashSet<_> = known.collect();
            let mut problems = placer.problems();
            problems.retain(|problem| !known.contains(&problem.identity()));
            let tests = TestReport {
                results: results.collect(),
                problems,
            };
            outbox.send((tests, buffers.into_found()));
        },
    )
}

impl Report {
    fn new(analysis: Analysis, buffers: &Buffers) -> Self {
        let paths = (0..).map_while(|index| analysis.sources().path(index));
        Self {
            problems: Placer::new(&analysis, buffers).problems(),
            files: paths.map(Path::to_owned).collect(),
            broken: analysis.broken_cards().map(str::to_owned).collect(),
            game: analysis.rules().map(|rules| Game {
                rules: rules.clone(),
                renderer: Renderer::new(rules),
                catalogue: Catalogue::of(rules),
            }),
            revisions: buffers.revisions(),
            analysis,
        }
    }

    /// The line that an event of this game came from.
    pub fn origin(&self, event: &evc_runtime::Event) -> Option<Anchor> {
        let (file, cause) = (event.file.as_ref()?, event.cause.as_deref());
        let site = self.analysis.line(file, event.line?, cause)?;
        let path = self.analysis.sources().start(site).path;
        Some(Anchor {
            path: path.to_owned(),
            range: site.range(),
            revision: self.revisions.get(path).copied().unwrap_or(0),
        })
    }
}

impl Problem {
    fn identity(&self) -> (PathBuf, usize, String) {
        (
            self.place.path.clone(),
            self.place.range.start,
            self.code.clone(),
        )
    }
}

/// Turns the compiler's places into anchors.
struct Placer<'a> {
    diagnostics: &'a [Diagnostic],
    sources: &'a Sources,
    buffers: &'a Buffers,
}

impl<'a> Placer<'a> {
    fn new(analysis: &'a Analysis, buffers: &'a Buffers) -> Self {
        Self {
            diagnostics: analysis.diagnostics(),
            sources: analysis.sources(),
            buffers,
        }
    }

    fn anchor(&self, site: Site) -> Anchor {
        self.buffers
            .anchor(self.sources.start(site).path, site.range())
    }

    fn problems(&self) -> Vec<Problem> {
        self.diagnostics
            .iter()
            .map(|found| self.problem(found))
            .collect()
    }

    fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let fix = diagnostic.fix.as_ref().map(|fix| {
            let edits = fix.edits.iter().map(|edit| {
                let old = self.sources.text(edit.site).to_owned();
                (self.anchor(edit.site), old, edit.replacement.clone())
            });
            let edits: Vec<_> = edits.collect();
            Fix {
                title: short_title(fix.title(self.sources), &edits),
                edits,
            }
        });
        // The fix's button already says what was meant.
        let repeats_fix = fix.is_some() && diagnostic.meant.is_some();
        let label = Some(&diagnostic.label).filter(|label| !label.is_empty() && !repeats_fix);
        Problem {
            severity: diagnostic.severity,
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            notes: label.into_iter().chain(&diagnostic.help).cloned().collect(),
            place: self.anchor(diagnostic.site),
            fix,
        }
    }
}

fn short_title(title: String, edits: &[(Anchor, String, String)]) -> String {
    let [(_, old, new)] = edits else {
        return title;
    };
    let Some(change) = Splice::between(old, new).filter(|_| title.len() > LONGEST_TITLE) else {
        return title;
    };
    let start = old[..change.range.start].rfind(' ').map_or(0, |at| at + 1);
    let unchanged = old[change.range.end..].split_once(' ');
    let tail = unchanged.map_or(0, |(_, later_words)| later_words.len() + 1);
    let (old, new) = (&old[start..old.len() - tail], &new[start..new.len() - tail]);
    match format!("Replace `{old}` with `{new}`") {
        short if short.len() <= LONGEST_TITLE => short,
        _ => "Take the suggested words".to_owned(),
    }
}
