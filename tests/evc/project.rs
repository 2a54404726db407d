//! A temporary folder to run `evc` in, and what a run gives.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub use evc_testing::{GAMES, repository};
use serde_json::Value;

const EVC: &str = env!("CARGO_BIN_EXE_evc");

pub struct Project(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_source(source: &str) -> Self {
        Self::empty().file("cards.evc", source)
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
        let project = Self::empty();
        project.evc("new .").succeeds();
        project
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of all that is in a folder, in order.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.collect();
        names.sort();
        names
    }

    /// The arguments are set apart by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_of(Path::new(EVC), &arguments.split(' ').collect::<Vec<_>>())
    }

    /// It has no display, and a data folder of its own.
    pub fn command_of(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("EVC_DATA", self.path(".data"))
            .env("NO_COLOR", "1");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// The arguments are set apart by spaces.
    pub fn evc(&self, arguments: &str) -> Run {
        self.evc_with_input(arguments, "")
    }

    pub fn evc_with_input(&self, arguments: &str, input: &str) -> Run {
        Run::of(&mut self.command(arguments), input)
    }

    pub fn evc_in(&self, folder: &str, arguments: &str) -> Run {
        Run::of(self.command(arguments).current_dir(self.path(folder)), "")
    }

    /// As on a terminal. Without colours, all control codes are stripped on the way out.
    pub fn evc_in_colour(&self, folder: &str, arguments: &str) -> Run {
        let mut command = self.command(arguments);
        command
            .current_dir(self.path(folder))
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1");
        Run::of(&mut command, "")
    }

    /// For arguments that may hold a space.
    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command_of(Path::new(EVC), arguments), "")
    }

    pub fn bundle_of(game: &str) -> String {
        let project = Self::empty();
        project
            .evc(&format!("build --game {game} -o game.evb"))
            .succeeds();
        project.read("game.evb")
    }
}

/// What `evc cards --json` lists for a built-in game.
pub fn cards_of(game: &str) -> Vec<Value> {
    let run = Project::empty().evc(&format!("cards --game {game} --json"));
    serde_json::from_value(run.succeeds().json()).unwrap()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let run = Self {
            status: output.status.code().expect("evc was killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        // A command may be done before it has read all its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn ends_with_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends_with_status(0)
    }

    /// For `evc test`, which also succeeds when it finds no test.
    #[track_caller]
    pub fn passes_some_tests(self) {
        let run = self.succeeds().says(" passed, 0 failed");
        assert!(!run.stdout.starts_with("0 passed"), "there are no tests");
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(words), "expected `{words}` in:\n{said}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// One field of each finding of `evc check --format json`.
    #[track_caller]
    pub fn each(&self, field: &str) -> Value {
        let findings = self.json();
        let values = findings.as_array().unwrap().iter();
        values.map(|finding| finding[field].clone()).collect()
    }
}
