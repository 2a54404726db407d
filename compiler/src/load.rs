//! Finds and parses the files of a game, following `use`.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use evc_dsl::{Atom, AtomKind, Line};
use evc_runtime::bytecode::Asset;
use evc_runtime::{Rules, names};

use crate::assets::Assets;
use crate::extras::variant_name;
use crate::format::syntax_error;
use crate::limits::{MAX_VARIANTS, SourceSize, too_many};
use crate::links::{leads_out, read_inside, require_source, stays_inside};
use crate::sources::Origin;
use crate::{Diagnostic, Site, Sources, parallel};

/// The folder that the built-in games seem to lie in, as `games/NAME`.
pub const BUILT_IN: &str = "<built-in>";

/// The version of the language, which a file is in unless it says otherwise.
const LANGUAGE: i64 = 1;

/// How deep `use` may go.
const MAX_USE_DEPTH: usize = 100;

/// The files that the compiler may read. It does no I/O of its own.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<String>;

    /// A picture or a font, from a built-in game too. Whoever compiles often should keep it and hand
    /// out clones, so that it is hashed only once.
    fn read_asset(&self, path: &Path) -> io::Result<Asset>;

    /// What lies directly in a folder, in any order. None if it is no folder.
    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>>;

    /// The same for any two paths of one file.
    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// Which `test` blocks are compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tests {
    None,
    /// All but those that are built in.
    Own,
    All,
}

#[derive(Clone)]
pub(crate) struct Item {
    pub file: u32,
    pub line: Line,
}

#[derive(Clone)]
pub(crate) struct DeckFile {
    pub file: u32,
    pub name: String,
    /// The `use` that asked for a built-in deck.
    pub borrowed_at: Option<Site>,
}

#[derive(Clone, Default)]
pub(crate) struct Loaded {
    /// Where the sources come from a bundle, its rules.
    pub rules: Option<Rules>,
    pub sources: Sources,
    pub items: Vec<Item>,
    /// They are no part of the plain game.
    pub variants: Vec<Item>,
    pub decks: Vec<DeckFile>,
    /// The game whose campaign a `use` asks for. It is read only when it is wanted.
    pub borrowed_campaign: Option<(PathBuf, Site)>,
    pub assets: Assets,
    /// The file of a typed position, and its lines.
    pub position: Option<(u32, Vec<Line>)>,
    pub diagnostics: Vec<Diagnostic>,
    pub size: SourceSize,
}

impl Loaded {
    pub fn with_prelude() -> Self {
        let mut loaded = Self::default();
        let (name, text) = ("prelude.evc", include_str!("prelude.evc"));
        let path = Path::new(BUILT_IN).join(name);
        (loaded.add_whole(&path, text.to_owned(), Origin::Prelude)).expect("the prelude is small");
        loaded
    }

    /// Adds a text that has no `use` in it.
    pub fn add_whole(&mut self, path: &Path, text: String, origin: Origin) -> io::Result<()> {
        let (file, lines) = self.add_file(path, text, origin)?;
        (self.items).extend(lines.into_iter().map(|line| Item { file, line }));
        Ok(())
    }

    pub fn add_position(&mut self, files: &dyn Files, path: &Path) -> io::Result<()> {
        self.position = Some(self.add_file(path, files.read(path)?, Origin::Own)?);
        Ok(())
    }

    fn add_file(
        &mut self,
        path: &Path,
        text: String,
        origin: Origin,
    ) -> io::Result<(u32, Vec<Line>)> {
        let parsed = self.parse(&text)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = self.sources.add(path.to_owned(), name.into(), text, origin);
        Ok((file, self.items_of(parsed, file)))
    }

    /// Fails if the game would be too large with it.
    fn parse(&mut self, text: &str) -> io::Result<evc_dsl::File> {
        self.size.add_bytes(text.len())?;
        let pieces = evc_dsl::split(text);
        self.size.add_items(pieces.len())?;
        let parsed = parallel::map(&pieces, |piece| piece.parse(text));
        Ok(evc_dsl::File::join(text, parsed))
    }

    /// Reports what could not be parsed. A file in a later language gets that one error.
    fn items_of(&mut self, mut parsed: evc_dsl::File, file: u32) -> Vec<Line> {
        let is_other = |line: &&Line| language_of(line).is_some_and(|stated| stated != LANGUAGE);
        if let Some(line) = parsed.items.iter().find(is_other) {
            let message = format!("this evc reads `language {LANGUAGE}`, and no other");
            let error = Diagnostic::error("other-language", Site::new(file, line.span), message);
            self.diagnostics.push(error.help("Update evc."));
            return Vec::new();
        }
        let errors = parsed.errors.into_iter();
        (self.diagnostics).extend(errors.map(|error| syntax_error(error, file)));
        parsed.items.retain(|line| language_of(line).is_none());
        parsed.items
    }
}

/// The number in a line such as `language 1`.
fn language_of(line: &Line) -> Option<i64> {
    match (line.first_word(), &line.atoms[1..]) {
        (
            Some("language"),
            [
                Atom {
                    kind: AtomKind::Number(number),
                    ..
                },
            ],
        ) => Some(*number),
        _ => None,
    }
}

pub(crate) fn is_test(item: &Line) -> bool {
    matches!(item.first_word(), Some("test" | "given"))
}

/// Fails only if the file or folder itself cannot be read.
pub(crate) fn load(files: &dyn Files, path: &Path, tests: Tests) -> io::Result<Loaded> {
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
        loaded: Loaded::with_prelude(),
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
        loader.used_source(&path, Origin::Own, site.unwrap_or_default());
    }
    loader.refuse_strays();
    let mut loaded = loader.loaded;
    loaded.assets = Assets::read(files, &path, &loaded.items, &loaded.sources);
    Ok(loaded)
}

struct Loader<'a> {
    files: &'a dyn Files,
    tests: Tests,
    root: PathBuf,
    seen: HashMap<PathBuf, u32>,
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
        let text = self.files.read(path)?;
        self.add(path.to_owned(), text, origin)
    }

    fn register(&mut self, path: PathBuf, text: String, origin: Origin) -> u32 {
        let identity = self.files.identity(&path);
        let stored_name = stored_name(&path, &self.root);
        let file = self.loaded.sources.add(path, stored_name, text, origin);
        self.seen.insert(identity, file);
        file
    }

    fn add(&mut self, path: PathBuf, text: String, origin: Origin) -> io::Result<()> {
        let folder = path.parent().unwrap_or(&path).to_owned();
        let parsed = self.loaded.parse(&text)?;
        let file = self.register(path, text, origin);
        for line in self.loaded.items_of(parsed, file) {
            match line.first_word() {
                Some("use") => self.follow(&line, file, &folder, origin),
                _ if is_test(&line) && self.tests == Tests::None => {}
                _ if variant_name(&line).is_some() => {
                    if self.loaded.variants.len() == MAX_VARIANTS {
                        let site = Site::new(file, line.heading_span());
                        self.report(too_many(&format!("{MAX_VARIANTS} variants"), site));
                    }
                    self.loaded.variants.push(Item { file, line });
                }
                _ => self.loaded.items.push(Item { file, line }),
            }
        }
        Ok(())
    }

    fn follow(&mut self, line: &Line, file: u32, folder: &Path, origin: Origin) {
        let site = Site::new(file, line.span);
        let kinds: Vec<&AtomKind> = line.atoms[1..].iter().map(|atom| &atom.kind).collect();
        match (kinds.as_slice(), &line.body) {
            ([AtomKind::Text(name)], None) => {
                let mut name = name.replace('\\', "/");
                if !name.to_lowercase().ends_with(".evc") {
                    name.push_str(".evc");
                }
                self.used_source(&normalise(&folder.join(name)), origin, site);
            }
            ([AtomKind::Word(part), AtomKind::Text(game)], None)
                if ["rules", "game", "decks", "tests", "campaign"].contains(&part.as_str()) =>
            {
                if let Some(game) = self.find_game(game, folder, site) {
                    self.use_part(part, &game, site);
                }
            }
            _ => self.report(
                Diagnostic::error("bad-use", site, "this `use` is not understood").help(
                    "Write `use \"other.evc\"` for a file, or `use rules \"NAME\"` for a game's \
                     rules; `game`, `decks`, `tests` and `campaign` may stand in place of `rules`.",
                ),
            ),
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
        let mut known: Vec<&str> = (games.iter().filter_map(|g| g.file_name()?.to_str())).collect();
        if let Some(index) = known.iter().position(|known| *known == name) {
            return Some(games[index].clone());
        }
        known.sort_unstable();
        known.dedup();
        let message = names::unknown("game", name, known.iter().copied());
        let help = format!("The games are {}.", names::listed(&known, "and"));
        self.report(Diagnostic::error("unknown-game", site, message).help(help));
        None
    }

    fn used_source(&mut self, path: &Path, origin: Origin, site: Site) {
        self.depth += 1;
        let loaded = match self.depth > MAX_USE_DEPTH {
            true => Err(io::Error::other(format!(
                "`use` goes over {MAX_USE_DEPTH} deep"
            ))),
            false => require_source(self.files, path).and_then(|()| self.source(path, origin)),
        };
        self.depth -= 1;
        if let Err(error) = loaded {
            self.cannot_read(path, &error, site);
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
            let name = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
            let text = read_inside(self.files, game, &path);
            let file = self.register(
                path.clone(),
                text.as_deref().unwrap_or("").into(),
                Origin::Own,
            );
            match text {
                Ok(_) => self.loaded.decks.push(DeckFile {
                    file,
                    name,
                    borrowed_at,
                }),
                Err(error) => self.cannot_read(&path, &error, Site::new(file, Default::default())),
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
                let file = self.register(path.clone(), String::new(), Origin::Own);
                self.cannot_read(&path, &leads_out(), Site::new(file, Default::default()));
            }
        }
    }

    fn cannot_read(&mut self, path: &Path, error: &io::Error, site: Site) {
        let message = format!("cannot read `{}`: {error}", path.display());
        self.report(Diagnostic::error("unreadable-file", site, message));
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.loaded.diagnostics.push(diagnostic);
    }
}

/// Hidden files are left out, since editors and file systems leave them about.
pub(crate) fn listed(files: &dyn Files, folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = files.list(folder).unwrap_or_default();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.')
            && (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
    });
    paths.sort();
    paths.iter().map(|path| normalise(path)).collect()
}

/// The path without `.`, and without `..` where it follows a name.
pub(crate) fn normalise(path: &Path) -> PathBuf {
    let mut parts: Vec<Component<'_>> = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}

/// The path from the game's folder, or from that of the built-in games.
fn stored_name(path: &Path, root: &Path) -> String {
    let root = if path.starts_with(BUILT_IN) {
        Path::new(BUILT_IN)
    } else {
        root
    };
    let common = (path.components().zip(root.components()))
        .take_while(|(a, b)| a == b)
        .count();
    let up = root.components().skip(common).map(|_| "..".into());
    let down = (path.components().skip(common)).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
