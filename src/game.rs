//! Finds the game that a command is about, and loads it.

mod search;
mod whole;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use evc_bytecode::is_bundle;
use evc_driver::{Compilation, Files, LintOptions, Tests};
use evc_terms::names;
use evc_vm::{Card, Record, Recording, Rules};

pub use self::search::sources_below;
use crate::failure::Failure;
use crate::files::{self, DEFAULT_GAME, Disk, has_extension};
use crate::{output, report};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct GameOption {
    /// A built-in game, a source file, a folder or a bundle [default: the game in this folder]
    #[arg(long, value_name = "G")]
    pub game: Option<PathBuf>,
}

/// Where a game is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A file or a folder.
    Source(PathBuf),
    Bundle(PathBuf),
}

pub struct Loaded {
    pub rules: Rules,
    /// None for a bundle.
    pub compilation: Option<Compilation>,
}

impl GameOption {
    pub fn place(&self) -> Result<Place, Failure> {
        if let Some(game) = &self.game {
            return Place::of(game);
        }
        Place::here().map_or_else(|| Place::fallback(DEFAULT_GAME), Ok)
    }

    /// For the commands that also take the game as a plain argument.
    pub fn or(&self, path: Option<&PathBuf>) -> Result<Self, Failure> {
        match (&self.game, path) {
            (Some(_), Some(_)) => Err(Failure::wrong_call("give a path or `--game`, but not both")),
            (game, path) => Ok(Self {
                game: game.as_ref().or(path).cloned(),
            }),
        }
    }

    pub fn load(&self) -> Result<Loaded, Failure> {
        self.place()?.load(Tests::None)
    }

    /// Goes on with a saved game, or with the one record in a file.
    pub fn resume(&self, path: &Path) -> Result<Recording, Failure> {
        let record = Record::from_json(&files::read(path)?)
            .map_err(|problem| Failure::in_file(path, problem))?;
        let rules = match record.variant() {
            _ if record.has_bundle() => None,
            Some(_) => Some(self.load_whole()?.rules),
            None => Some(self.load()?.rules),
        };
        record
            .resume(rules.as_ref())
            .map_err(|problem| Failure::in_file(path, problem))
    }
}

impl Place {
    /// A file or folder of that name comes before a built-in game.
    pub fn of(game: &Path) -> Result<Self, Failure> {
        let built_in = game.to_str().and_then(files::built_in_game);
        if let Some(built_in) = built_in.filter(|_| !has_sources(game)) {
            return match &search::games_below(game)[..] {
                [] => Ok(Self::Source(built_in)),
                own => Err(Failure::in_file(
                    game,
                    format!(
                        "this is a built-in game's name, and a folder with sources in {}; \
                         give the whole path of your game",
                        search::named(own)
                    ),
                )),
            };
        }
        if game.is_dir() {
            return Ok(Self::Source(game.to_owned()));
        }
        let mut start = Vec::new();
        match File::open(game).and_then(|file| file.take(200).read_to_end(&mut start)) {
            Ok(_) if files::decode(&start).is_ok_and(|(text, _)| is_bundle(&text)) => {
                Ok(Self::Bundle(game.to_owned()))
            }
            Ok(_) if has_extension(game, "evc") => Ok(Self::Source(game.to_owned())),
            Ok(_) => Ok(Self::Bundle(game.to_owned())),
            Err(cause) if game.extension().is_some() || game.components().count() > 1 => {
                Err(Failure::unreadable(game, cause))
            }
            Err(_) => Err(unknown_game("game or file", &game.to_string_lossy())),
        }
    }

    pub fn here() -> Option<Self> {
        has_sources(Path::new("")).then(|| Self::Source(PathBuf::new()))
    }

    pub fn fallback(name: &str) -> Result<Self, Failure> {
        output::note(&format!(
            "there is no .evc file here, so this is the built-in `{name}`"
        ));
        Self::of(Path::new(name))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Source(path) if path == Path::new("") => Path::new("."),
            Self::Source(path) | Self::Bundle(path) => path,
        }
    }

    pub fn compile(&self, tests: Tests) -> Result<Compilation, Failure> {
        self.compile_with(&Disk, tests, &without_text_lints())
    }

    /// Of a bundle it is the source inside, which has no tests.
    pub fn compile_with(
        &self,
        files: &dyn Files,
        tests: Tests,
        lints: &LintOptions,
    ) -> Result<Compilation, Failure> {
        match self {
            Self::Source(path) => evc_driver::compile_with_lints(files, path, tests, lints)
                .map_err(|cause| Failure::unreadable(self.path(), cause)),
            Self::Bundle(path) => {
                evc_driver::compile_bundled(files, (&self.load(tests)?.rules, path), None, lints)
                    .map_err(|cause| Failure::in_file(path, cause))
            }
        }
    }

    pub fn compile_with_position(&self, position: &Path) -> Result<Compilation, Failure> {
        match self {
            Self::Source(path) => evc_driver::compile_with_position(&Disk, path, position)
                .map_err(|cause| Failure::unreadable(self.path(), cause)),
            Self::Bundle(path) => evc_driver::compile_bundled(
                &Disk,
                (&self.load(Tests::None)?.rules, path),
                Some(position),
                &LintOptions::default(),
            )
            .map_err(|cause| Failure::in_file(path, cause)),
        }
    }

    pub fn load(&self, tests: Tests) -> Result<Loaded, Failure> {
        if let Self::Bundle(path) = self {
            let rules = Rules::from_bundle(&files::read(path)?);
            return Ok(Loaded {
                rules: rules.map_err(|cause| Failure::in_file(path, cause))?,
                compilation: None,
            });
        }
        Loaded::of(self.compile(tests)?)
    }
}

impl Loaded {
    /// Shows the errors of a game that has any. Warnings are left to `evc check`.
    pub fn of(compilation: Compilation) -> Result<Self, Failure> {
        let errors = report_errors(&compilation);
        let Some(rules) = compilation.rules().cloned() else {
            let count = names::counted(errors, "error");
            return Err(Failure::findings(format!(
                "there is no game to play, because of {count}"
            )));
        };
        Ok(Loaded {
            rules,
            compilation: Some(compilation),
        })
    }

    /// The file that a card is written in. None for a bundle.
    pub fn source_of(&self, card: Card<'_>) -> Option<&Path> {
        let sources = self.compilation.as_ref()?.sources();
        sources.path(card.design().face.place.0 as usize)
    }
}

/// Card text is left to `evc check`.
pub fn without_text_lints() -> LintOptions {
    LintOptions {
        skips_text: true,
        ..LintOptions::default()
    }
}

/// The `noun` says what the name could have been.
pub fn unknown_game(noun: &str, name: &str) -> Failure {
    let games = files::built_in_games();
    let known = names::listed(&games, "and");
    let problem = names::unknown(noun, name, games);
    Failure::wrong_call(format!("{problem}\nThe built-in games are {known}."))
}

/// Says how many there are.
pub fn report_errors(compilation: &Compilation) -> usize {
    let errors = || compilation.diagnostics().iter().filter(|d| d.is_error());
    errors().for_each(|error| output::aside(report::rendered(error, compilation.sources())));
    errors().count()
}

pub fn has_sources(folder: &Path) -> bool {
    let is_hidden = |file: &Path| {
        (file.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let files = Disk.list(folder).unwrap_or_default();
    files
        .iter()
        .any(|file| has_extension(file, "evc") && file.is_file() && !is_hidden(file))
}
