//! The things that can be checked.

use std::ops::AddAssign;
use std::path::{Path, PathBuf};

use evc_driver::{Diagnostic, LintLevel, LintOptions, Page, Sources, Tests, TextTable};
use evc_host::identity;
use evc_terms::names::counted;
use evc_vm::Rules;

use super::fix::Mended;
use crate::failure::Failure;
use crate::files::{self, DEFAULT_GAME, has_extension};
use crate::game::{GameOption, Place};
use crate::workbook::is_workbook;

/// A spreadsheet saves "Unicode text" as .txt.
const TABLE_EXTENSIONS: [&str; 3] = ["csv", "tsv", "txt"];

pub enum Target {
    Game(Place),
    Deck(PathBuf, Place),
    Table(PathBuf, Place),
}

#[derive(Default)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    pub pages: Vec<Page>,
    pub counts: Counts,
    /// None unless the game compiles.
    rules: Option<Rules>,
}

impl Checked {
    /// It takes as long as a quarter of the check, so it is worked out only for `--fix`.
    pub fn behaviour_hash(&self) -> Option<&str> {
        self.rules.as_ref().map(Rules::behaviour_hash)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    cards: usize,
    decks: usize,
    texts: Option<usize>,
}

impl Target {
    /// With no path, it is the game.
    pub fn all(paths: &[PathBuf], game: &GameOption) -> Vec<Result<Self, Failure>> {
        if paths.is_empty() {
            return vec![game.intended_place().map(Self::Game)];
        }
        let mut named: Vec<&PathBuf> = paths.iter().filter(|path| is_game(path)).collect();
        // A `--game` that no deck or table needs is checked too.
        let unused =
            (game.game.as_ref()).filter(|it| named.len() == paths.len() && !named.contains(it));
        named.dedup();
        let chosen = match named[..] {
            [only] => game.game.as_ref().or(Some(only)),
            _ => game.game.as_ref(),
        };
        // Finding the default may print a note, so it is done once at most.
        let mut default: Option<Place> = None;
        let mut place = |file: &Path| -> Result<Place, Failure> {
            if let Some(game) = chosen {
                return Place::of(game);
            }
            if let Some(place) = own_game(file).or(default.clone()) {
                return Ok(place);
            }
            let place =
                Place::here_or_below()?.map_or_else(|| Place::fallback(DEFAULT_GAME), Ok)?;
            Ok(default.insert(place).clone())
        };
        let target = |path: &PathBuf| {
            if is_game(path) {
                Place::of(path).map(Self::Game)
            } else if has_extension(path, "po") {
                let game = Place::around(path).filter(|_| is_translation(path));
                let problem = "a translation is a file in the `translations` folder of a game";
                game.map(Self::Game).ok_or(Failure::in_file(path, problem))
            } else if has_extension(path, "deck") {
                Ok(Self::Deck(path.clone(), place(path)?))
            } else if is_table(path) {
                Ok(Self::Table(path.clone(), place(path)?))
            } else {
                Err(Failure::in_file(path, "save the sheet as CSV to check it"))
            }
        };
        paths.iter().chain(unused).map(target).collect()
    }

    /// The whole game that each file belongs to, and the one here, which may use any of them.
    pub fn games_of(files: &[PathBuf]) -> Vec<Result<Self, Failure>> {
        let mut places = Vec::from_iter(Place::here().filter(Place::has_rules));
        let mut targets = Vec::from_iter(places.iter().cloned().map(Self::Game).map(Ok));
        for file in files {
            match Place::around(file) {
                Some(place) if places.contains(&place) => {}
                Some(place) => {
                    places.push(place.clone());
                    targets.push(Ok(Self::Game(place)));
                }
                None => targets.push(Err(Failure::in_file(file, "this file lies in no game"))),
            }
        }
        targets
    }

    pub fn check(&self, files: &Mended, options: &LintOptions) -> Result<Checked, Failure> {
        match self {
            Self::Game(place @ Place::Bundle(_)) => {
                let mut checked = Checked::default();
                checked.counts.cards = place.load(Tests::None)?.rules.cards().count();
                Ok(checked)
            }
            Self::Game(place) => compile(place, files, Tests::Own, options),
            Self::Deck(path, place) => deck(path, place, options),
            Self::Table(path, place) => table(path, place, files, options),
        }
    }
}

fn is_table(path: &Path) -> bool {
    TABLE_EXTENSIONS.iter().any(|it| has_extension(path, it))
}

fn is_game(path: &Path) -> bool {
    let is_sheet = is_table(path) || is_workbook(path) || has_extension(path, "numbers");
    !is_sheet && !has_extension(path, "deck") && !has_extension(path, "po")
}

fn is_translation(path: &Path) -> bool {
    let whole = identity(path);
    path.is_file() && evc_host::folder_of(&whole).ends_with(evc_driver::TRANSLATIONS)
}

/// The game that a deck or a table lies in. One that comes from elsewhere is for the game here.
fn own_game(file: &Path) -> Option<Place> {
    let is_inside = identity(file).starts_with(identity(Path::new(".")));
    match Place::here() {
        Some(here) if !is_inside => Some(here),
        Some(here) => (Place::around(file).filter(|it| it.path().is_relative())).or(Some(here)),
        None => Place::around(file),
    }
}

fn compile(
    place: &Place,
    files: &Mended,
    tests: Tests,
    options: &LintOptions,
) -> Result<Checked, Failure> {
    let compilation = place.compile_with(files, tests, options)?;
    Ok(Checked {
        diagnostics: compilation.diagnostics().to_vec(),
        sources: compilation.sources().clone(),
        pages: compilation.pages().to_vec(),
        counts: Counts {
            cards: compilation.card_count(),
            ..Counts::default()
        },
        rules: compilation.rules().cloned(),
    })
}

fn deck(path: &Path, place: &Place, options: &LintOptions) -> Result<Checked, Failure> {
    let text = files::read(path)?;
    let game = place.load(Tests::None)?;
    let (_, diagnostics, sources) = evc_driver::read_deck(&game.rules, path, text);
    let leveled = diagnostics.into_iter().filter_map(|diagnostic| {
        let chosen = (options.levels.iter()).rfind(|(code, _)| code == diagnostic.code.as_str());
        diagnostic.at_level(chosen.map_or(LintLevel::Warn, |&(_, level)| level))
    });
    Ok(Checked {
        diagnostics: leveled.collect(),
        sources,
        pages: (game.compilation.map(|c| c.pages().to_vec())).unwrap_or_default(),
        counts: Counts {
            decks: 1,
            ..Counts::default()
        },
        rules: None,
    })
}

fn table(
    path: &Path,
    place: &Place,
    files: &Mended,
    options: &LintOptions,
) -> Result<Checked, Failure> {
    let text = (files.exact_text(path)).map_err(|cause| Failure::unreadable(path, cause))?;
    let table = TextTable::read(path, text).map_err(|cause| Failure::in_file(path, cause))?;
    let counts = Counts {
        texts: Some(table.row_count()),
        ..Counts::default()
    };
    let mut options = options.clone();
    options.table = Some(table);
    let checked = compile(place, files, Tests::None, &options)?;
    // The rows are not looked at in a game that does not compile.
    Ok(match checked.rules {
        Some(_) => Checked { counts, ..checked },
        None => checked,
    })
}

impl Counts {
    /// "3 cards", "1 deck"
    pub fn described(self) -> Vec<String> {
        let decks = (self.decks > 0).then(|| counted(self.decks, "deck"));
        let texts = self.texts.map(|texts| counted(texts, "text"));
        let has_cards = self.cards > 0 || (decks.is_none() && texts.is_none());
        let cards = has_cards.then(|| counted(self.cards, "card"));
        [cards, decks, texts].into_iter().flatten().collect()
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.cards += other.cards;
        self.decks += other.decks;
        self.texts = self
            .texts
            .into_iter()
            .chain(other.texts)
            .reduce(|a, b| a + b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_workbook_is_taken_for_a_bundle() {
        let folder = tempfile::tempdir().unwrap();
        let paths =
            ["a.xlsx", "a.xlsm", "a.xlsb", "a.numbers"].map(|name| folder.path().join(name));
        for path in &paths {
            std::fs::write(path, "PK").unwrap();
        }
        let targets = Target::all(&paths, &GameOption::default());
        assert!(targets.iter().all(Result::is_err));
    }
}
