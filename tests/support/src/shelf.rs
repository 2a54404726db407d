//! A game's files in memory, with this repository's games as the built-in ones.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{Asset, BUILT_IN, Compilation, Diagnostic, Files, LintOptions, Tests};
use evc_vm::Rules;

use crate::repository;

/// A relative path is in memory, and an absolute one on the disk.
#[derive(Clone, Default)]
pub struct Shelf {
    /// The file or folder that is compiled. At first it is the one of the files in memory.
    game: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Shelf {
    /// For a game that lies elsewhere, such as a folder of the [`repository`].
    pub fn at(game: impl Into<PathBuf>) -> Self {
        Self {
            game: game.into(),
            ..Self::default()
        }
    }

    pub fn with_source(source: &str) -> Self {
        Self::default().file("cards.evc", source)
    }

    /// A set with all of Evil Cards, and more.
    pub fn extending_evil_cards(more: &str) -> Self {
        Self::with_source(&format!("use game \"evil-cards\"\n\n{more}"))
    }

    /// A set with the rules of Evil Cards, and none of its cards.
    pub fn on_evil_cards_rules(source: &str) -> Self {
        Self::with_source(&format!("use rules \"evil-cards\"\n{source}"))
    }

    /// The game that `evc new` writes.
    pub fn starter() -> Self {
        Self::copy_of(&repository().join("games/templates/starter"))
    }

    /// All that a folder holds, to be changed in memory.
    pub fn copy_of(folder: &Path) -> Self {
        let mut shelf = Self::default();
        let mut paths = vec![folder.to_owned()];
        while let Some(path) = paths.pop() {
            match evc_host::list(&path) {
                Some(entries) => paths.extend(entries),
                None => {
                    let bytes = evc_host::read_bytes(&path).unwrap();
                    shelf.write(path.strip_prefix(folder).unwrap(), bytes);
                }
            }
        }
        shelf
    }

    pub fn file(mut self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn write(&mut self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        (self.files).insert(name.as_ref().into(), contents.as_ref().into());
    }

    pub fn text(&self, name: impl AsRef<Path>) -> String {
        self.read(name.as_ref()).unwrap()
    }

    pub fn game(&self) -> &Path {
        &self.game
    }

    pub fn compile(&self, tests: Tests) -> Compilation {
        self.compile_with(tests, &LintOptions::default())
    }

    pub fn compile_with(&self, tests: Tests, lints: &LintOptions) -> Compilation {
        evc_driver::compile_with_lints(self, &self.game, tests, lints).unwrap()
    }

    /// What `evc build` writes: the game with its source, its variants and its campaign.
    #[track_caller]
    pub fn bundle(&self) -> String {
        let lints = LintOptions {
            skips_text: true,
            ..LintOptions::default()
        };
        let compilation = evc_driver::compile_whole(self, &self.game, &lints).unwrap();
        assert_eq!(rendered_errors(&compilation), "");
        compilation.to_bundle().unwrap()
    }

    /// The game as a program gets it, by way of a bundle.
    #[track_caller]
    pub fn build(&self) -> Rules {
        Rules::from_bundle(&self.bundle()).unwrap()
    }

    /// Gives the compilation, which must have an error whose report holds these words.
    #[track_caller]
    pub fn is_refused_with(&self, words: &str) -> Compilation {
        let compilation = self.compile(Tests::All);
        let errors = rendered_errors(&compilation);
        assert!(errors.contains(words), "expected `{words}` in:\n{errors}");
        compilation
    }

    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        match (self.files.get(path), on_disk(path)) {
            (Some(bytes), _) => Ok(bytes.clone()),
            (None, Some(path)) => evc_host::read_asset(&path),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

fn on_disk(path: &Path) -> Option<PathBuf> {
    match path.strip_prefix(BUILT_IN) {
        Ok(inner) if inner.starts_with("games/templates") => None,
        Ok(inner) => Some(repository().join(inner)),
        Err(_) => path.is_absolute().then(|| path.to_owned()),
    }
}

impl Files for Shelf {
    fn read(&self, path: &Path) -> io::Result<String> {
        evc_host::decode(&self.bytes(path)?).map(|(text, _)| text)
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        self.bytes(path).map(Asset::new)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        if let Some(real) = on_disk(folder) {
            let entries = evc_host::list(&real)?;
            let paths = entries
                .iter()
                .map(|it| folder.join(it.file_name().unwrap()));
            return Some(paths.filter(|path| on_disk(path).is_some()).collect());
        }
        let entry =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        let mut entries: Vec<PathBuf> = self.files.keys().filter_map(entry).collect();
        entries.dedup();
        (!entries.is_empty()).then_some(entries)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        match path.is_absolute() {
            true => evc_host::identity(path),
            false => path.to_owned(),
        }
    }
}

/// As the command prints them.
pub fn rendered<'a>(
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    of: &Compilation,
) -> String {
    let render = |diagnostic: &Diagnostic| diagnostic.render(of.sources(), false) + "\n";
    diagnostics.into_iter().map(render).collect()
}

pub fn rendered_errors(compilation: &Compilation) -> String {
    let errors = compilation.diagnostics().iter().filter(|it| it.is_error());
    rendered(errors, compilation)
}

/// The game has no error and some tests, all of which pass.
#[track_caller]
pub fn assert_tests_pass(shelf: &Shelf) {
    let compilation = shelf.compile(Tests::All);
    assert_eq!(rendered_errors(&compilation), "");
    let results: Vec<_> = compilation.run_tests(|_| true).collect();
    assert!(!results.is_empty(), "there are no tests");
    let failures = results.iter().filter_map(|result| result.failure.as_ref());
    let failures = rendered(failures.map(|failure| &failure.diagnostic), &compilation);
    assert!(failures.is_empty(), "{failures}");
}
