//! A temporary folder to run `evc` in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const GAMES: [&str; 6] = [
    "arena",
    "bazaar",
    "cardio",
    "evil-cards",
    "reapers",
    "relics",
];

pub struct Project(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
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

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(Path::new(env!("CARGO_BIN_EXE_evc")), arguments)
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
        self.run(&arguments.split(' ').collect::<Vec<_>>(), input)
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A command may be done before it has read all its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let run = Run {
            status: output.status.code().expect("evc was killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }

    pub fn bundle_of(game: &str) -> String {
        let project = Self::empty();
        project
            .evc(&format!("build --game {game} -o game.evb"))
            .succeeds();
        project.read("game.evb")
    }
}

impl Run {
    #[track_caller]
    pub fn ends_with_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends_with_status(0)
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
}
