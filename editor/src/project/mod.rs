//! An open game: its documents, their history, and what the compiler last said of them.
//!
//! Nothing here knows egui, and nothing waits for the compiler. Each change is sent off to it, and
//! [`Project::poll`] takes in what has come back. A report may be a few keystrokes old, so its
//! places are [`Anchor`]s, which follow the edits made since.

mod buffers;
mod cards;
pub mod catalogue;
mod copy;
pub mod deck;
mod disk;
mod document;
mod editing;
mod history;
pub mod listing;
mod recovery;
mod report;
mod selection;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use evc_assist::Vocabulary;
use evc_driver::BUILT_IN;
use evc_host::threads::Wake;
use evc_host::{Stamp, Stopwatch, Watcher};

use self::buffers::{Assets, Buffers, Found};
pub use self::document::{Anchor, Document};
use self::history::History;
use self::recovery::Recovery;
use self::report::{Compiler, Tester};
pub use self::report::{Fix, Game, Problem, Report, TestReport, TestResult, quick_lints};
use self::selection::Selection;
use crate::Shelf;

pub struct Project {
    root: PathBuf,
    shelf: Shelf,
    documents: BTreeMap<PathBuf, Document>,
    assets: Assets,
    watched: HashMap<PathBuf, Option<Stamp>>,
    watcher: Watcher,
    history: History,
    selection: Option<Selection>,
    compiler: Compiler,
    tester: Tester,
    recovery: Option<Recovery>,
    report: Option<Arc<Report>>,
    /// The last report that has a game.
    last_good: Option<Arc<Report>>,
    tests: Option<TestReport>,
    are_tests_due: bool,
    /// When the compiler last had nothing to do.
    idle_at: Stopwatch,
    /// Why the game cannot be read at all.
    pub failure: Option<String>,
    /// What happened that the designer did not ask for, until it has been told.
    pub news: Vec<String>,
    version: u64,
    /// How many reports have come, of the game and of its tests.
    reports: u64,
}

impl Project {
    /// Unsaved work is kept in `state_folder`, and taken up from there after a crash.
    pub fn open(root: &Path, shelf: &Shelf, state_folder: Option<&Path>, wake: &Wake) -> Self {
        let is_here = root == Path::new("");
        let root = evc_host::identity(if is_here { Path::new(".") } else { root });
        let mut project = Self {
            compiler: report::compiler(&root, wake),
            tester: report::tester(&root, wake),
            root,
            shelf: shelf.clone(),
            documents: BTreeMap::new(),
            assets: Assets::default(),
            watched: HashMap::new(),
            watcher: Watcher::start(wake),
            history: History::default(),
            selection: None,
            recovery: None,
            report: None,
            last_good: None,
            tests: None,
            are_tests_due: false,
            idle_at: Stopwatch::start(),
            failure: None,
            news: Vec::new(),
            version: 0,
            reports: 0,
        };
        if let Some(folder) = state_folder {
            project.recover(folder, wake);
        }
        project.compile();
        project
    }

    pub fn poll(&mut self) {
        if self.watcher.has_news() {
            self.check_disk();
        }
        for (report, found) in self.compiler.replies() {
            self.adopt(found);
            self.failure = report.as_ref().err().cloned();
            if let Ok(report) = report {
                if report.game.is_some() {
                    self.last_good = Some(report.clone());
                }
                self.report = Some(report);
            }
            self.select_something();
        }
        if self.are_tests_due && !self.compiler.is_busy() {
            self.are_tests_due = false;
            if let Some(report) = self.report.clone() {
                self.tester.request((self.buffers(), report));
            }
        }
        for (tests, found) in self.tester.fresh_replies() {
            self.adopt(found);
            self.tests = Some(tests);
        }
        self.news
            .extend(self.recovery.iter_mut().flat_map(Recovery::failures));
    }

    fn adopt(&mut self, found: Found) {
        let is_new = |path| !self.watched.contains_key(path);
        let has_more = !found.documents.is_empty() || found.watched.keys().any(is_new);
        for (path, document) in found.documents {
            if !self.documents.get(&path).is_some_and(Document::exists) {
                self.history.forget(&path);
                self.documents.insert(path, document);
            }
        }
        self.watched.extend(found.watched);
        if has_more {
            self.watch_disk();
        }
        self.reports += 1;
        self.version += 1;
    }

    fn buffers(&self) -> Buffers {
        Buffers::new(&self.shelf, &self.assets, self.documents.values())
    }

    fn compile(&mut self) {
        self.version += 1;
        if !self.compiler.is_busy() {
            self.idle_at = Stopwatch::start();
        }
        self.compiler.request(self.buffers());
        self.tester.cancel();
        self.are_tests_due = true;
        self.keep_unsaved_work();
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where its `decks` and `tests` lie.
    pub fn folder(&self) -> &Path {
        match self.documents.contains_key(&self.root) {
            true => self.root.parent().unwrap_or(&self.root),
            false => &self.root,
        }
    }

    /// A path as the designer knows it.
    pub fn short_name(&self, path: &Path) -> String {
        let from_above = |(steps, above): (usize, &Path)| {
            let rest = path.strip_prefix(above).ok()?;
            Some(
                std::iter::repeat_n(Path::new(".."), steps)
                    .chain([rest])
                    .collect(),
            )
        };
        let short = match path.strip_prefix(BUILT_IN) {
            Ok(rest) if !self.is_built_in() => Some(rest.to_owned()),
            _ => self
                .folder()
                .ancestors()
                .enumerate()
                .take(3)
                .find_map(from_above),
        };
        short.as_deref().unwrap_or(path).display().to_string()
    }

    pub fn is_built_in(&self) -> bool {
        self.root.starts_with(BUILT_IN)
    }

    /// A built-in game can be changed and saved as a copy, but not from a game that only uses it.
    pub fn is_writable(&self, path: &Path) -> bool {
        self.is_built_in() || !path.starts_with(BUILT_IN)
    }

    /// It changes with every edit and every report.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_compiling(&self) -> bool {
        self.compiler.is_busy()
    }

    /// A small game is done too soon for a word about it to be anything but a flicker.
    pub fn is_slow_to_compile(&self) -> bool {
        self.is_compiling() && self.idle_at.elapsed() > Duration::from_millis(400)
    }

    pub fn is_testing(&self) -> bool {
        self.are_tests_due || self.tester.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        let is_keeping = self.recovery.as_ref().is_some_and(Recovery::is_busy);
        self.is_compiling() || self.is_testing() || is_keeping
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values().filter(|document| document.exists())
    }

    /// Those that make the game, without the files of tests.
    pub fn game_documents(&self) -> impl Iterator<Item = &Document> {
        let paths = self.report.iter().flat_map(|report| &report.files);
        paths.filter_map(|path| self.document(path))
    }

    pub fn locate(&self, anchor: &Anchor) -> Option<(&Document, Range<usize>)> {
        let document = self.document(&anchor.path)?;
        Some((document, document.follow(anchor)?))
    }

    pub fn report(&self) -> Option<&Arc<Report>> {
        self.report.as_ref()
    }

    pub fn last_good(&self) -> Option<&Arc<Report>> {
        self.last_good.as_ref()
    }

    /// The game as it last compiled.
    pub fn game(&self) -> Option<&Game> {
        self.last_good.as_ref()?.game.as_ref()
    }

    pub fn vocabulary(&self) -> Option<&Vocabulary> {
        let report = self.last_good.as_ref().or(self.report.as_ref())?;
        Some(report.analysis.vocabulary())
    }

    /// Whether the [game](Self::game) has this card otherwise than it is written, for a mistake.
    pub fn is_held_back(&self, card: &str) -> bool {
        let holds_back =
            |report: &Arc<Report>| report.game.is_none() || report.broken.contains(card);
        self.report.as_ref().is_some_and(holds_back)
    }

    pub fn tests(&self) -> Option<&TestReport> {
        self.tests.as_ref()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let of_game = self.report.iter().flat_map(|report| &report.problems);
        of_game.chain(self.tests.iter().flat_map(|tests| &tests.problems))
    }

    /// Those that begin in a part of a file, each with its present range.
    pub fn problems_in(&self, path: &Path, part: &Range<usize>) -> Vec<(Range<usize>, &Problem)> {
        let own = self.problems().filter(|problem| problem.place.path == path);
        let placed = own.filter_map(|problem| Some((self.locate(&problem.place)?.1, problem)));
        placed
            .filter(|(at, _)| (part.start..=part.end).contains(&at.start))
            .collect()
    }
}
