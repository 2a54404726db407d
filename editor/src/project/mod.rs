//! An open game: its documents, their history, and what the compiler last said of them.
//!
//! Nothing here knows egui, and nothing waits for the compiler. Each change is sent off to it, and
//! [`Project::poll`] takes in what has come back. A report may be a few keystrokes old, so its
//! places are [`Anchor`]s, which follow the edits made since.

mod buffers;
mod cards;
pub mod catalogue;
mod compiling;
mod copy;
pub mod deck;
mod disk;
mod document;
mod editing;
mod families;
mod history;
pub mod listing;
mod problems;
mod recovery;
mod report;
mod selection;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use evc_assist::Vocabulary;
use evc_driver::{BUILT_IN, library_at};
use evc_host::threads::Wake;
use evc_host::{Stamp, Stopwatch, Watcher};
use evc_render::Renderer;
use evc_vm::Card;

use self::buffers::{Assets, Buffers, Found};
pub use self::compiling::without_lints;
use self::compiling::{Checker, Linked, Linker};
pub use self::document::{Anchor, Document};
use self::families::Family;
pub use self::families::Reach;
use self::history::History;
pub use self::problems::{Fix, Problem};
use self::recovery::Recovery;
pub use self::report::{Game, Report, TestReport, TestResult};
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
    checker: Checker,
    linker: Linker,
    recovery: Option<Recovery>,
    report: Option<Arc<Report>>,
    /// That of the last report whose rules were sound.
    vocabulary: Option<Vocabulary>,
    /// Likewise.
    families: Vec<Family>,
    /// As it last linked.
    game: Option<Arc<Game>>,
    /// The last link gave no game.
    has_link_failed: bool,
    /// What only the link has found.
    problems_of_set: Vec<Problem>,
    tests: Option<TestReport>,
    progress: Progress,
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

/// How far the compiler has come since the last change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Changed,
    Checked,
    Linked,
}

impl Project {
    /// Unsaved work is kept in `state_folder`, and taken up from there after a crash.
    pub fn open(root: &Path, shelf: &Shelf, state_folder: Option<&Path>, wake: &Wake) -> Self {
        let is_here = root == Path::new("");
        let root = evc_host::identity(if is_here { Path::new(".") } else { root });
        let mut project = Self {
            checker: compiling::checker(&root, wake),
            linker: compiling::linker(&root, wake),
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
            vocabulary: None,
            families: Vec::new(),
            game: None,
            has_link_failed: false,
            problems_of_set: Vec::new(),
            tests: None,
            progress: Progress::Changed,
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
        for (report, found) in self.checker.replies() {
            self.adopt(found);
            self.failure = report.as_ref().err().cloned();
            if let Ok(report) = report {
                if !report.has_broken_rule() {
                    self.vocabulary = Some(report.vocabulary.clone());
                }
                if !report.has_broken_rule() || self.vocabulary.is_none() {
                    self.families.clone_from(&report.families);
                }
                self.report = Some(report);
            }
            self.select_something();
        }
        if self.progress == Progress::Changed && !self.checker.is_busy() {
            self.progress = Progress::Checked;
            self.follow_family();
            if let Some(report) = self.report.clone() {
                self.linker.request((self.buffers(), report));
            }
        }
        for (linked, found) in self.linker.fresh_replies() {
            self.adopt(found);
            match linked {
                Linked::Game(game, problems) => {
                    self.has_link_failed = game.is_none();
                    self.game = game.or(self.game.take());
                    (self.problems_of_set, self.progress) = (problems, Progress::Linked);
                }
                Linked::Tests(tests) => self.tests = Some(tests),
            }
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
        if !self.is_checking() {
            self.idle_at = Stopwatch::start();
        }
        let shown = self.selected_name().map(str::to_owned);
        self.linker.cancel();
        self.checker.request((self.buffers(), shown));
        self.progress = Progress::Changed;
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
    /// A library never can.
    pub fn is_writable(&self, path: &Path) -> bool {
        !path.starts_with(BUILT_IN) || (self.is_built_in() && library_at(path).is_none())
    }

    /// It changes with every edit and every report.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether the problems and the selected card's face are those of an older text.
    pub fn is_checking(&self) -> bool {
        self.checker.is_busy()
    }

    /// Whether the [game](Self::game) is that of an older text.
    pub fn is_compiling(&self) -> bool {
        self.progress < Progress::Linked && self.is_testing()
    }

    /// A small game is done too soon for a word about it to be anything but a flicker.
    pub fn is_slow_to_compile(&self) -> bool {
        self.is_checking() && self.idle_at.elapsed() > Duration::from_millis(400)
    }

    pub fn is_testing(&self) -> bool {
        self.progress == Progress::Changed || self.linker.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        let is_keeping = self.recovery.as_ref().is_some_and(Recovery::is_busy);
        self.is_testing() || is_keeping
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

    pub fn last_good(&self) -> Option<&Arc<Game>> {
        self.game.as_ref()
    }

    /// The game as it last linked.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_deref()
    }

    /// A card as it last compiled, which may be later than the game did, and what draws it.
    pub fn newest_card(&self, name: &str) -> Option<(&Renderer, Card<'_>)> {
        let proof = self
            .report
            .as_ref()
            .and_then(|report| report.proof.as_ref());
        let mut renderers = proof
            .into_iter()
            .chain(self.game().map(|game| &game.renderer));
        renderers.find_map(|renderer| Some((renderer, renderer.rules().find_card(name)?)))
    }

    pub fn vocabulary(&self) -> Option<&Vocabulary> {
        let newest = self.report.as_ref().map(|report| &report.vocabulary);
        self.vocabulary.as_ref().or(newest)
    }

    /// Whether the [game](Self::game) has this card otherwise than it is written, for a mistake.
    pub fn is_held_back(&self, card: &str) -> bool {
        self.has_broken_rule() || (self.report.as_ref()).is_some_and(|it| it.broken.contains(card))
    }

    /// Whether the source has a mistake that no game can be made around.
    pub fn has_broken_rule(&self) -> bool {
        self.has_link_failed || (self.report.as_ref()).is_some_and(|it| it.has_broken_rule())
    }

    pub fn tests(&self) -> Option<&TestReport> {
        self.tests.as_ref()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let of_parts = self.report.iter().flat_map(|report| &report.problems);
        let of_tests = self.tests.iter().flat_map(|tests| &tests.problems);
        of_parts.chain(&self.problems_of_set).chain(of_tests)
    }

    /// Those that begin in a part of a file, each with its present range.
    pub fn problems_in(&self, path: &Path, part: &Range<usize>) -> Vec<(Range<usize>, &Problem)> {
        let own = self.problems().filter(|problem| problem.place.path == path);
        let document = self.document(path);
        let placed = own.filter_map(|problem| Some((document?.follow(&problem.place)?, problem)));
        placed
            .filter(|(at, _)| (part.start..=part.end).contains(&at.start))
            .collect()
    }
}
