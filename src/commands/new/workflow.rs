//! A new game's checks for GitHub, which runs only the workflows at the top of a repository.

use std::path::{Path, PathBuf};

use evc_host::identity;

use crate::files::{repository_of, whole_path};
use crate::report::slashed;

const TEMPLATE: &str = include_str!("../../../examples/ci/check-cards.yml");
const USUAL_PATH: &str = ".github/workflows/check-cards.yml";

pub struct Workflow {
    pub path: PathBuf,
    /// The game's folder from the top of its repository. It is empty unless it lies below.
    game: PathBuf,
}

impl Workflow {
    /// The folder need not exist yet.
    pub fn for_game(folder: &Path) -> Self {
        let whole = whole_path(folder);
        let Some(top) = repository_of(&whole).filter(|top| *top != whole) else {
            return Self {
                path: folder.join(USUAL_PATH),
                game: PathBuf::new(),
            };
        };
        let game = whole.strip_prefix(&top).unwrap_or(&whole).to_owned();
        let here = identity(Path::new("."));
        let usual = top.strip_prefix(here).unwrap_or(&top).join(USUAL_PATH);
        // Each game of a repository has a workflow of its own.
        let others = (2..).map(|number| usual.with_file_name(format!("check-cards-{number}.yml")));
        let mut paths = [usual.clone()].into_iter().chain(others);
        let path = paths.find(|path| path.symlink_metadata().is_err());
        Self {
            path: path.unwrap_or_default(),
            game,
        }
    }

    /// Whether it lies outside the game's folder.
    pub fn is_outside(&self) -> bool {
        self.game != Path::new("")
    }

    pub fn text(&self) -> String {
        if !self.is_outside() {
            return TEMPLATE.to_owned();
        }
        // With `./`, a folder that has gone is never taken for a built-in game of its name.
        let game = shell_word(&format!("./{}", slashed(&self.game)));
        let for_game = |line: &str| match line.split_once("run: evc ") {
            Some((indent, call)) => format!(
                "{indent}run: {}\n",
                yaml_text(&format!("evc {call} {game}"))
            ),
            None => format!("{line}\n"),
        };
        TEMPLATE.lines().map(for_game).collect()
    }

    /// A template's text, with the workflow's path as it is from the game's folder.
    pub fn named_in(&self, text: &str) -> String {
        let name = self.path.file_name().unwrap_or_default().display();
        let up = "../".repeat(self.game.components().count());
        text.replace(USUAL_PATH, &format!("{up}.github/workflows/{name}"))
    }
}

fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "./-_".contains(letter);
    match text.chars().all(is_plain) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// YAML reads JSON's strings too.
fn yaml_text(text: &str) -> String {
    match text.contains('\'') {
        true => serde_json::Value::from(text).to_string(),
        false => text.to_owned(),
    }
}
