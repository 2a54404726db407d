//! Finds the game that each open file belongs to, checks it at each change, and links it in the
//! background.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use evc_assist::{Index, Vocabulary};
use evc_driver::{
    BUILT_IN, Checked, Compilation, Diagnostic, Files, LinkedFiles, LintOptions, Options, Session,
    Sources, Tests, compile_with,
};
use evc_host::threads::{Worker, no_wake};

use crate::workspace::Workspace;

/// How far above a file the folder of its game may lie.
const MAX_DEPTH: usize = 4;

/// A game as its files now stand.
pub struct Draft {
    pub root: PathBuf,
    pub vocabulary: Vocabulary,
    checked: Checked,
    /// It may be that of an earlier check.
    last_link: Option<Game>,
    is_linked: bool,
}

/// A game that has been linked.
pub struct Game {
    pub root: PathBuf,
    pub compilation: Compilation,
    index: OnceCell<Index>,
}

pub struct Games {
    options: Options,
    /// By root, also for the folders that were only tried.
    sessions: BTreeMap<PathBuf, Session>,
    /// By root.
    drafts: BTreeMap<PathBuf, Draft>,
    /// The root for each open file that belongs to a game.
    roots: BTreeMap<PathBuf, PathBuf>,
    linker: Worker<Vec<Unlinked>, (PathBuf, Compilation)>,
}

/// A game that waits for its link, with its root.
type Unlinked = (PathBuf, Checked, LinkedFiles);

impl Game {
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.compilation))
    }
}

impl Draft {
    /// With the sources that they point into.
    pub fn diagnostics(&self) -> (Vec<Diagnostic>, &Sources) {
        match self.last_link.as_ref().map(|game| &game.compilation) {
            Some(game) if self.is_linked => (game.diagnostics().to_vec(), game.sources()),
            Some(earlier) => (
                earlier.diagnostics_of(&self.checked),
                self.checked.sources(),
            ),
            None => (self.checked.diagnostics(), self.checked.sources()),
        }
    }

    pub fn linked(&self) -> Option<&Game> {
        self.last_link.as_ref().filter(|_| self.is_linked)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.checked.sources().files.iter().map(|file| &*file.path)
    }

    fn has(&self, path: &Path) -> bool {
        self.paths().any(|own| own == path)
    }

    fn has_rules(&self) -> bool {
        self.vocabulary.kinds().next().is_some()
    }
}

impl Games {
    pub fn new(lints: LintOptions) -> Self {
        let linker = Worker::start(
            &no_wake(),
            |games: Vec<(PathBuf, Checked, LinkedFiles)>, outbox| {
                for (root, checked, assets) in games {
                    if let Some(linked) = checked.link_unless(assets, &|| outbox.is_outdated()) {
                        outbox.send((root, linked));
                    }
                }
            },
        );
        Self {
            options: Options::for_editing(Tests::Own, lints),
            sessions: BTreeMap::new(),
            drafts: BTreeMap::new(),
            roots: BTreeMap::new(),
            linker,
        }
    }

    pub fn of(&self, path: &Path) -> Option<&Draft> {
        self.drafts.get(self.roots.get(path)?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.values()
    }

    /// Checks what has changed in the games of all open files, and cancels their link.
    /// It gives back the earlier drafts, which take a while to free.
    pub fn check(&mut self, workspace: &Workspace<'_>) -> Vec<Draft> {
        self.linker.cancel();
        let mut earlier = std::mem::take(&mut self.drafts);
        let mut sessions = std::mem::take(&mut self.sessions);
        self.roots.clear();
        let (built_in, own): (Vec<_>, Vec<_>) =
            (workspace.documents.keys()).partition(|path| path.starts_with(BUILT_IN));
        for path in own.into_iter().chain(built_in) {
            let mut in_use = self.roots.values().map(|root| &self.drafts[root]);
            let user = in_use.find(|game| path.starts_with(BUILT_IN) && game.has(path));
            let root = user.map(|game| game.root.clone()).or_else(|| {
                root_of(path, |root| {
                    if !self.sessions.contains_key(root) {
                        let last_link = earlier.get_mut(root).and_then(|it| it.last_link.take());
                        self.check_root(workspace, root, sessions.remove(root), last_link);
                    }
                    let game = self.drafts.get(root).filter(|game| game.has(path))?;
                    Some(game.has_rules())
                })
            });
            self.roots.extend(root.map(|root| (path.clone(), root)));
        }
        (self.drafts).retain(|root, _| self.roots.values().any(|used| used == root));
        earlier.into_values().collect()
    }

    fn check_root(
        &mut self,
        files: &dyn Files,
        root: &Path,
        session: Option<Session>,
        last_link: Option<Game>,
    ) {
        let mut session = session.unwrap_or_else(|| Session::new(self.options.clone()));
        if let Ok(checked) = session.check(files, root) {
            let draft = Draft {
                root: root.to_owned(),
                vocabulary: Vocabulary::new(checked.vocabulary().clone(), checked.sources()),
                checked,
                last_link,
                is_linked: false,
            };
            self.drafts.insert(root.to_owned(), draft);
        }
        self.sessions.insert(root.to_owned(), session);
    }

    /// None if there is no link to begin.
    pub fn pause_before_link(&self) -> Option<Duration> {
        let unlinked = self.all().filter(|it| !it.is_linked && !self.is_linking());
        unlinked.map(|it| it.checked.pause_before_link()).max()
    }

    pub fn is_linking(&self) -> bool {
        self.linker.is_busy()
    }

    pub fn begin_link(&mut self, files: &dyn Files) {
        if self.pause_before_link().is_none() {
            return;
        }
        let games = self.all().filter(|draft| !draft.is_linked).map(|draft| {
            let assets = draft.checked.read_assets(files);
            (draft.root.clone(), draft.checked.clone(), assets)
        });
        let games = games.collect();
        self.linker.request(games);
    }

    /// Takes in what has been linked, and says whether there was anything.
    pub fn take_links(&mut self, waits: bool) -> bool {
        let links = match waits {
            true => self.linker.finish(),
            false => self.linker.fresh_replies(),
        };
        let has_any = !links.is_empty();
        for (root, compilation) in links {
            if let Some(draft) = self.drafts.get_mut(&root) {
                let index = OnceCell::new();
                draft.last_link = Some(Game {
                    root,
                    compilation,
                    index,
                });
                draft.is_linked = true;
            }
        }
        has_any
    }

    /// A game as other files would make it.
    pub fn try_out(&self, files: &dyn Files, root: &Path) -> Option<Compilation> {
        compile_with(files, root, self.options.clone()).ok()
    }
}

/// The nearest folder that has rules and reads the file; or else the nearest that reads it.
/// `has_rules` is None for a folder that does not read it.
fn root_of(path: &Path, mut has_rules: impl FnMut(&Path) -> Option<bool>) -> Option<PathBuf> {
    let mut folders: Vec<&Path> = path.ancestors().skip(1).take(MAX_DEPTH).collect();
    if folders.len() > 1 && (folders[0].ends_with("tests") || folders[0].ends_with("decks")) {
        folders.swap(0, 1);
    }
    let mut without_rules = None;
    for folder in folders {
        match has_rules(folder) {
            Some(true) => return Some(folder.to_owned()),
            Some(false) => without_rules = without_rules.or(Some(folder)),
            None => {}
        }
    }
    without_rules.map(Path::to_owned)
}
