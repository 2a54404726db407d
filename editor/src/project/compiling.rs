//! The compiler's two threads. One checks what each key has changed. The other waits for a pause,
//! links the whole set, and runs its tests.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use evc_assist::named_cards;
use evc_driver::{Checked, LintOptions, Options, Session, Tests};
use evc_host::threads::{Outbox, Wake, Worker};

use super::buffers::{Buffers, Found};
use super::problems::{Placer, Problem};
use super::report::{Game, Report, TestReport, TestResult};

const TEST_PAUSE: Duration = Duration::from_millis(200);

/// It is also told the name of the card whose face is in view.
pub type Checker = Worker<(Buffers, Option<String>), (Result<Arc<Report>, String>, Found)>;
pub type Linker = Worker<(Buffers, Arc<Report>), (Linked, Found)>;

/// The problems in each are those that the stages before it have not found.
pub enum Linked {
    Game(Option<Arc<Game>>, Vec<Problem>),
    Tests(TestReport),
}

/// For a caller that only wants the game.
pub fn without_lints() -> LintOptions {
    LintOptions {
        skips_text: true,
        ..LintOptions::default()
    }
}

/// With the renderer as the judge of what fits a face.
fn lints() -> LintOptions {
    LintOptions {
        proofreader: Some(evc_render::proofreader),
        ..LintOptions::default()
    }
}

pub fn checker(root: &Path, wake: &Wake) -> Checker {
    let root = root.to_owned();
    let mut session = Session::new(Options::for_editing(Tests::None, lints()));
    let mut keeper = Keeper::default();
    Worker::start(
        wake,
        move |(buffers, shown): (Buffers, Option<String>), outbox| {
            let report = match session.check_unless(&buffers, &root, &|| outbox.is_outdated()) {
                Ok(None) => return,
                Ok(Some(checked)) => Ok(keeper.keep(Report::new(checked, &buffers, shown))),
                Err(cause) => Err(format!("Cannot read {}: {cause}", root.display())),
            };
            outbox.send((report, buffers.take_found()));
            keeper.tidy();
        },
    )
}

pub fn linker(root: &Path, wake: &Wake) -> Linker {
    let mut linking = Linking {
        root: root.into(),
        with_tests: Session::new(Options::for_editing(Tests::Own, lints())),
        keeper: Keeper::default(),
    };
    Worker::start(
        wake,
        move |(buffers, report): (Buffers, Arc<Report>), outbox| {
            linking.serve(&buffers, &report, outbox);
            linking.keeper.tidy();
        },
    )
}

struct Linking {
    root: Box<Path>,
    /// Tests add code to a game, and may bring cards of their own, so they are compiled apart.
    with_tests: Session,
    keeper: Keeper<Game>,
}

impl Linking {
    /// None if it is cancelled.
    fn serve(
        &mut self,
        buffers: &Buffers,
        report: &Report,
        outbox: &Outbox<(Linked, Found)>,
    ) -> Option<()> {
        let is_cancelled = &|| outbox.is_outdated();
        let link = |checked: Checked| {
            let assets = checked.read_assets(buffers);
            checked.link_unless(assets, is_cancelled)
        };
        let pause = report.checked.pause_before_link();
        outbox.outlasts(pause).then_some(())?;
        let plain = link(report.checked.clone())?;
        let of_set =
            Placer::new(plain.sources(), buffers).problems(plain.diagnostics(), &report.problems);
        let game = Game::new(plain, buffers).map(|game| self.keeper.keep(game));
        let known = [&report.problems[..], &of_set].concat();
        outbox.send((Linked::Game(game, of_set), buffers.take_found()));

        outbox.outlasts(TEST_PAUSE).then_some(())?;
        let checked = self
            .with_tests
            .check_unless(buffers, &self.root, is_cancelled);
        let whole = link(checked.ok()??)?;
        let placer = Placer::new(whole.sources(), buffers);
        let outcomes = whole.run_tests(|_| true).take_while(|_| !is_cancelled());
        let results = outcomes.map(|outcome| {
            let failure = outcome.failure.map(|failure| failure.diagnostic);
            TestResult {
                name: outcome.name,
                cards: named_cards(whole.sources().text(outcome.body)),
                place: placer.anchor(failure.as_ref().map_or(outcome.site, |it| it.site)),
                failure: failure.map(|failure| {
                    let step = whole.sources().text(failure.site);
                    let parts = failure.help.iter().map(|part| part.trim());
                    Vec::from_iter([step].into_iter().chain(parts)).join("\n")
                }),
            }
        });
        let tests = TestReport {
            results: results.collect(),
            problems: placer.problems(whole.diagnostics(), &known),
        };
        outbox.send((Linked::Tests(tests), buffers.take_found()));
        Some(())
    }
}

/// Freeing a large game takes long, so the thread that made one is the last to let go of it.
struct Keeper<T>(Vec<Arc<T>>);

impl<T> Default for Keeper<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Keeper<T> {
    fn keep(&mut self, value: T) -> Arc<T> {
        let shared = Arc::new(value);
        self.0.push(shared.clone());
        shared
    }

    fn tidy(&mut self) {
        self.0.retain(|kept| Arc::strong_count(kept) > 1);
    }
}
