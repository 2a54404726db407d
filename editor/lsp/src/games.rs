//! Finds the game that each open file belongs to, and keeps its analysis.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use evc_assist::{Analysis, Index, analyse_whole};
use evc_driver::{BUILT_IN, Files, LintOptions};

use crate::workspace::Workspace;

/// How far above a file the folder of its game may lie.
const MAX_DEPTH: usize = 4;

pub struct Game {
    pub root: PathBuf,
    pub analysis: Analysis,
    index: OnceCell<Index>,
}

pub struct Games {
    lints: LintOptions,
    /// By the path of each open file that belongs to one.
    by_file: BTreeMap<PathBuf, Rc<Game>>,
    /// By root. A broken card plays as it did here.
    last_good: HashMap<PathBuf, Rc<Game>>,
}

impl Game {
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.analysis))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        (0..).map_while(|index| self.analysis.sources().path(index))
    }

    fn has(&self, path: &Path) -> bool {
        self.paths().any(|own| own == path)
    }

    fn has_rules(&self) -> bool {
        self.analysis.vocabulary().kinds().next().is_some()
    }
}

impl Games {
    pub fn new(lints: LintOptions) -> Self {
        Self {
            lints,
            by_file: BTreeMap::new(),
            last_good: HashMap::new(),
        }
    }

    pub fn of(&self, path: &Path) -> Option<&Game> {
        self.by_file.get(path).map(|game| &**game)
    }

    pub fn all(&self) -> Vec<&Game> {
        let mut games: Vec<&Game> = self.by_file.values().map(|game| &**game).collect();
        games.sort_by_key(|game| &game.root);
        games.dedup_by_key(|game| &game.root);
        games
    }

    /// Compiles the games of all open files anew, each once.
    pub fn refresh(&mut self, workspace: &Workspace<'_>) {
        let mut tried: HashMap<PathBuf, Option<Rc<Game>>> = HashMap::new();
        let mut by_file: BTreeMap<PathBuf, Rc<Game>> = BTreeMap::new();
        let (built_in, own): (Vec<_>, Vec<_>) =
            (workspace.documents.keys()).partition(|path| path.starts_with(BUILT_IN));
        for path in own.into_iter().chain(built_in) {
            let user = (by_file.values()).find(|game| path.starts_with(BUILT_IN) && game.has(path));
            let game = user.cloned().or_else(|| {
                game_of(path, |root| {
                    let known = tried.entry(root.to_owned());
                    known
                        .or_insert_with(|| self.analyse(workspace, root).map(Rc::new))
                        .clone()
                })
            });
            by_file.extend(game.map(|game| (path.clone(), game)));
        }
        self.last_good.retain(|root, _| tried.contains_key(root));
        let good = by_file
            .values()
            .filter(|game| game.analysis.rules().is_some());
        (self.last_good).extend(good.map(|game| (game.root.clone(), game.clone())));
        self.by_file = by_file;
    }

    pub fn analyse(&self, files: &dyn Files, root: &Path) -> Option<Game> {
        let earlier = self.last_good.get(root).map(|game| &game.analysis);
        Some(Game {
            analysis: analyse_whole(files, root, &self.lints, earlier).ok()?,
            root: root.to_owned(),
            index: OnceCell::new(),
        })
    }
}

/// The nearest folder that has rules and reads the file; or else the nearest that reads it.
fn game_of(path: &Path, mut game_in: impl FnMut(&Path) -> Option<Rc<Game>>) -> Option<Rc<Game>> {
    let mut folders: Vec<&Path> = path.ancestors().skip(1).take(MAX_DEPTH).collect();
    if folders.len() > 1 && (folders[0].ends_with("tests") || folders[0].ends_with("decks")) {
        folders.swap(0, 1);
    }
    let mut without_rules = None;
    for game in folders.into_iter().filter_map(&mut game_in) {
        match (game.has(path), game.has_rules()) {
            (true, true) => return Some(game),
            (true, false) => without_rules = without_rules.or(Some(game)),
            (false, _) => {}
        }
    }
    without_rules
}
