//! Runs the cases in `games/GAME/expected.json` of the folder that `EVC_SHARED` names.
//!
//! Each case is written out as a `test` block, and so goes through the game's rules in the
//! language. Without the folder, the cases are reported as ignored.

mod arena;
mod cardio;
mod relics;

use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

pub struct Case {
    pub name: String,
    /// One `test` block, and any cards or rules that it needs besides the game's.
    pub source: String,
}

type Reader = fn(&str) -> Vec<Case>;

const GAMES: [(&str, Reader); 3] = [
    ("arena", arena::cases),
    ("cardio", cardio::cases),
    ("relics", relics::cases),
];

fn main() {
    let shared = std::env::var_os("EVC_SHARED").map(PathBuf::from);
    let trials = GAMES.into_iter().flat_map(|(game, read)| match &shared {
        Some(shared) => trials(game, read, shared),
        None => {
            vec![Trial::test(game, || Err("EVC_SHARED is not set".into())).with_ignored_flag(true)]
        }
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn trials(game: &'static str, read: Reader, shared: &Path) -> Vec<Trial> {
    let path = shared.join("games").join(game).join("expected.json");
    let expected = std::fs::read_to_string(&path).unwrap_or_default();
    let cases = read(&expected);
    if cases.is_empty() {
        let problem = format!("no case could be read from {}", path.display());
        return vec![Trial::test(game, move || Err(problem.into()))];
    }
    let trial =
        |case: Case| Trial::test(format!("{game}::{}", case.name), move || run(game, &case));
    let sweeps = if game == "arena" {
        arena::sweeps(&expected)
    } else {
        Vec::new()
    };
    cases.into_iter().map(trial).chain(sweeps).collect()
}

/// As the language writes a name or a text.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn run(game: &str, case: &Case) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let source = format!("use game \"{game}\"\n\n{}", case.source);
    std::fs::write(folder.path().join("case.evc"), source)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_evc"));
    let output = command.arg("test").current_dir(folder.path()).output()?;
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    match output.status.success() && said.trim() == "1 passed, 0 failed" {
        true => Ok(()),
        false => Err(said.into()),
    }
}
