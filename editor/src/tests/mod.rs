//! The editor as a designer meets it: through its widgets, and the files that it leaves.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod documents;
mod families;
mod playtests;
mod window;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use evc_host::threads::no_wake;
use evc_testing::Shelf;
use evc_ui_testing::wait_until;
use tempfile::TempDir;

use crate::Options;
use crate::project::Project;

const CARDS: &str = r#"# A small set.
use rules "evil-cards"

minion "Pig" {
  id 1  cost 1  level 1  morale 1  FARM  common  # plain on purpose
  flavor "Oink."
}

# The next one is a bit strong.
instant "Truffle" {
  id 2  cost 2  rare
  when played: create "Pig"
}

minion "Goose" {
	id 3   cost 4, level 2, morale 3 FARM common
	flavor "Honk."
}
"#;

const TEST: &str = r#"test "Truffle finds a pig" {
  you play "Truffle"
  expect your minions are "Pig"
}
"#;

/// A game's folder, and one for the editor's state.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        site.write("cards.evc", CARDS);
        site.write("tests/truffle.evc", TEST);
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        evc_host::identity(self.0.path()).join("game").join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn options(&self) -> Options {
        Options {
            game: self.path(""),
            shelf: Arc::new(Shelf::default()),
            state_folder: Some(self.0.path().join("state")),
            language: None,
        }
    }

    fn open(&self) -> Project {
        open(&self.options())
    }
}

fn open(options: &Options) -> Project {
    let state_folder = options.state_folder.as_deref();
    let mut project = Project::open(&options.game, &options.shelf, state_folder, &no_wake());
    settle(&mut project);
    project
}

fn settle(project: &mut Project) {
    wait_until(|| {
        project.poll();
        !project.is_busy()
    });
}
