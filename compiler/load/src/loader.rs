//! Finds and parses the files of a game, following `use`.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use evc_dsl::AtomKind;
use evc_model::limits::{MAX_VARIANTS, too_many};
use evc_model::{Code, Diagnostic, Origin, Site, with_room};
use evc_terms::names;

use crate::files::{BUILT_IN, Files, listed, normalise, stored_name};
use crate::libraries::LIBRARIES;
use crate::links::{leads_out, read_inside, require_source, stays_inside};
use crate::loaded::{DeckFile, Item, Loaded};
use crate::parses::Parses;
use crate::role::Role;

/// How deep `use` may go.
const MAX_USE_DEPTH: usize = 100;

/// Which `test` blocks are compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tests {
    None,
    /// All but those that are built in.
    Own,
    All,
}

/// Fails only if the file or folder itself cannot be read.
pub fn load(files: &dyn Files, path: &Path, tests: Tests, parses: Parses) -> io::Result<Loaded> {
    let path = normalise(path);
    let listing = files.list(&path);
    let folder = match listing {
        Some(_) => path.clone(),
        None => path.parent().unwrap_or(&path).to_owned(),
    };
    let mut loader = Loader {
        files,
        tests,
        root: folder.clone(),
        seen: HashMap::new(),
        test_files: Vec::new(),
        strays: Vec::new(),
        depth: 0,
        loaded: Loaded::with_prelude(parses),
    };
    if listing.is_some() {
        let mut sources = listed(files, &folder, "evc");
        if sources.is_empty() {
            return Err(io::Error::other("there is no .evc file in this folder"));
        }
        // The rules come first, so that other files can override them.
        sources.sort_by_key(|source| !source.ends_with("rules.evc"));
        for source in loader.inside(&folder, sources) {
            loader.source(&source, Origin::Own)?;
        }
        loader.note_tests(&folder, None);
    } else {
        loader.source(&path, Origin::Own)?;
    }
    loader.decks(&folder, None);
    // They come last, so that the other files have the same numbers with and without them.
    let test_files = std::mem::take(&mut loader.test_files);
    for (path, site) in test_files {
        loader.test_file(&path, site);
    }
    loader.refuse_strays();
    Ok(loader.loaded)
}

struct Loader<'a> {
    files: &'a dyn Files,
    tests: Tests,
    root: PathBuf,
    seen: HashMap<PathBuf, u32>,
    /// Each with the `use` that asks for it, unless it is the game's own.
    test_files: Vec<(PathBuf, Option<Site>)>,
    /// Sources that lie in the game only as links, and are read only if a `use` names them.
    strays: Vec<PathBuf>,
    depth: usize,
    loaded: Loaded,
}

impl Loader<'_> {
    fn source(&mut self, path: &Path, origin: Origin) -> io::Result<()> {
        if let Some(&file) = self.seen.get(&self.files.identity(path)) {
            let known = &mut self.loaded.sources.files[file as usize].origin;
            *known = origin.min(*known);
            return Ok(());
        }
        let text = self.files.read_shared(path)?;
        self.add(path.to_owned(), text, origin)
    }

    fn register(&mut self, path: PathBuf, text: String, origin: Origin) -> u32 {
        let identity = self.files.identity(&path);
        let stored_name = stored_name(&path, &self.root);
        let file = self.loaded.sources.add(path, stored_name, text, origin);
        self.seen.insert(identity, file);
        file
    }

    fn add(&mut self, path: PathBuf, text: Arc<String>, origin: Origin) -> io::Result<()> {
        let folder = path.parent().unwrap_or(&path).to_owned();
        let name = stored_name(&path, &self.root);
        let (file, items) = self.loaded.add_file(&path, name, text, origin)?;
        self.seen.insert(self.files.identity(&path), file);
        self.loaded.items.reserve(items.len());
        for (role, item) in items {
            match role {
                Role::Use => self.follow(&item, &folder, origin),
                Role::Test if self.tests == Tests::None => {}
                Role::Variant => {
                    if self.loaded.variants.len() == MAX_VARIANTS {
                        self.report(too_many(
                            &format!("{MAX_VARIANTS} variants"),
                            item.heading(),
                        ));
                    }
                    self.loaded.variants.push(item);
                }
                _ => self.loaded.items.push(item),
            }
        }
        Ok(())
    }

    /// One that fails stays among the items, as a sign that any word may be missing.
    fn follow(&mut self, item: &Item, folder: &Path, origin: Origin) {
        let earlier = self.loaded.diagnostics.len();
        if !item.line.damaged {
            self.load_used(item, folder, origin);
        }
        let mut found = self.loaded.diagnostics[earlier..].iter();
        if item.line.damaged || found.any(|it| it.site == item.site()) {
            self.loaded.items.push(item.clone());
        }
    }

    fn load_used(&mut self, item: &Item, folder: &Path, origin: Origin) {
        let (line, site) = (&item.line, item.site());
        let kinds: Vec<&AtomKind> = line.atoms[1..].iter().map(|atom| &atom.kind).collect();
        match (kinds.as_slice(), &line.body) {
            ([AtomKind::Text(name)], None) => {
                let mut name = name.replace('\\', "/");
                if !name.to_lowercase().ends_with(".evc") {
                    name.push_str(".evc");
                }
                self.used_source(&normalise(&folder.join(name)), origin, site);
            }
            ([AtomKind::Word(part), AtomKind::Text(name)], None) if part == "library" => {
                self.use_library(name, site);
            }
            ([AtomKind::Word(part), AtomKind::Text(game)], None)
                if ["rules", "game", "decks", "tests", "campaign"].contains(&part.as_str()) =>
            {
                if let Some(game) = self.find_game(game, folder, site) {
                    self.use_part(part, &game, site);
                }
            }
            _ => self.report(
                Diagnostic::error(Code::BadUse, site, "this `use` is not understood").help(
                    "Write `use \"other.evc\"` for a file, or `use rules \"NAME\"` for a game's \
                     rules; `game`, `decks`, `tests`, `campaign` and `library` may stand in place of `rules`.",
                ),
            ),
        }
    }

    fn use_library(&mut self, name: &str, site: Site) {
        let known = Vec::from_iter(LIBRARIES.iter().map(|(name, _)| *name));
        let Some((_, text)) = LIBRARIES.iter().find(|(known, _)| *known == name) else {
            let message = names::unknown("library", name, known.clone());
            let help = format!("The libraries are {}.", names::listed(&known, "and"));
            return self.report(Diagnostic::error(Code::BadUse, site, message).help(help));
        };
        let path = Path::new(BUILT_IN).join(format!("libraries/{name}.evc"));
        if !self.seen.contains_key(&self.files.identity(&path))
            && let Err(error) =
                self.add(path.clone(), Arc::new((*text).to_owned()), Origin::Library)
        {
            self.cannot_read(&path, &error, site);
        }
    }

    fn use_part(&mut self, part: &str, game: &Path, site: Site) {
        if matches!(part, "rules" | "game") {
            self.used_source(&game.join("rules.evc"), Origin::Library, site);
        }
        let cards = game.join("cards.evc");
        if part == "game" && listed(self.files, game, "evc").contains(&cards) {
            self.used_source(&cards, Origin::Library, site);
        }
        if matches!(part, "decks" | "game") {
            self.decks(game, game.starts_with(BUILT_IN).then_some(site));
        }
        let is_own = self.loaded.sources.file(site).origin == Origin::Own;
        if part == "tests" && is_own {
            self.note_tests(game, Some(site));
        }
        if part == "campaign" && is_own {
            self.loaded.borrowed_campaign = Some((game.to_owned(), site));
        }
    }

    /// A game in a `games` folder beside the file, or else a built-in one.
    fn find_game(&mut self, name: &str, folder: &Path, site: Site) -> Option<PathBuf> {
        let shelves = [folder.join("games"), Path::new(BUILT_IN).join("games")];
        let games: Vec<PathBuf> = (shelves.iter())
            .flat_map(|shelf| self.files.list(shelf).unwrap_or_default())
            .filter(|game| {
                self.files.list(game).is_some() && stays_inside(self.files, folder, game)
            })
            .collect();
        let is_wanted = |game: &&PathBuf| game.file_name().is_some_and(|found| found == name);
        if let Some(game) = games.iter().find(is_wanted) {
            return Some(game.clone());
        }
        let has_source = |game: &&PathBuf| !listed(self.files, game, "evc").is_empty();
        let mut known: Vec<&str> = (games
            .iter()
            .filter(has_source)
            .filter_map(|g| g.file_name()?.to_str()))
        .collect();
        known.sort_unstable();
        known.dedup();
        let message = names::unknown("game", name, known.iter().copied());
        let help = format!("The games are {}.", names::listed(&known, "and"));
        self.report(Diagnostic::error(Code::UnknownGame, site, message).help(help));
        None
    }

    fn used_source(&mut self, path: &Path, origin: Origin, site: Site) {
        self.depth += 1;
        let loaded = match self.depth > MAX_USE_DEPTH {
            true => Err(io::Error::other(format!(
                "`use` goes over {MAX_USE_DEPTH} deep"
            ))),
            false => require_source(self.files, path)
                .and_then(|()| with_room(|| self.source(path, origin))),
        };
        self.depth -= 1;
        if let Err(error) = loaded {
            self.cannot_read(path, &error, site);
        }
    }

    fn test_file(&mut self, path: &Path, used_at: Option<Site>) {
        if let Some(site) = used_at {
            return self.used_source(path, Origin::Own, site);
        }
        let read = require_source(self.files, path).and_then(|()| self.source(path, Origin::Own));
        if let Err(error) = read {
            self.refuse_file(path, &error);
        }
    }

    fn note_tests(&mut self, game: &Path, site: Option<Site>) {
        let is_wanted = match self.tests {
            Tests::None => false,
            Tests::Own => !game.starts_with(BUILT_IN) || self.root.starts_with(BUILT_IN),
            Tests::All => true,
        };
        if is_wanted {
            let paths = self.inside(game, listed(self.files, &game.join("tests"), "evc"));
            self.test_files
                .extend(paths.into_iter().map(|path| (path, site)));
        }
    }

    fn decks(&mut self, game: &Path, borrowed_at: Option<Site>) {
        for path in listed(self.files, &game.join("decks"), "deck") {
            if self.seen.contains_key(&self.files.identity(&path)) {
                continue;
            }
            match read_inside(self.files, game, &path) {
                Ok(text) => {
                    let name = path.file_stem().unwrap_or_default().to_string_lossy();
                    let deck = DeckFile {
                        name: name.into(),
                        file: self.register(path, text, Origin::Own),
                        borrowed_at,
                    };
                    self.loaded.decks.push(deck);
                }
                Err(error) => self.refuse_file(&path, &error),
            }
        }
    }

    fn inside(&mut self, game: &Path, sources: Vec<PathBuf>) -> Vec<PathBuf> {
        let is_inside = |path: &PathBuf| stays_inside(self.files, game, path);
        let (inside, strays): (Vec<_>, Vec<_>) = sources.into_iter().partition(is_inside);
        self.strays.extend(strays);
        inside
    }

    fn refuse_strays(&mut self) {
        for path in std::mem::take(&mut self.strays) {
            if !self.seen.contains_key(&self.files.identity(&path)) {
                self.refuse_file(&path, &leads_out());
            }
        }
    }

    /// No line names the file, so the error points at the file itself.
    fn refuse_file(&mut self, path: &Path, error: &io::Error) {
        let file = self.register(path.to_owned(), String::new(), Origin::Own);
        self.cannot_read(path, error, Site::in_file(file, 0..0));
    }

    fn cannot_read(&mut self, path: &Path, error: &io::Error, site: Site) {
        let message = format!("cannot read `{}`: {error}", path.display());
        self.report(Diagnostic::error(Code::UnreadableFile, site, message));
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.loaded.diagnostics.push(diagnostic);
    }
}
