//! One game's place in a file. Whatever else the file held stays there, or is kept beside it.

use std::io;
use std::path::{Path, PathBuf};

use evc_host::Snapshot;
use evc_vm::{Record, Recording};
use serde_json::{Map, Value};

use super::archive::to_line;
use super::{GameFile, Participant};

#[derive(Clone, Debug)]
pub(super) struct Slot {
    file: Snapshot,
    other_games: String,
    /// The player's words, where the file is a bug report.
    report: Option<String>,
    /// The game as the file has it. The file is left alone until the game goes on.
    held: Option<Record>,
}

impl Slot {
    pub fn in_new_file(file: Snapshot) -> Self {
        Self {
            file,
            other_games: String::new(),
            report: None,
            held: None,
        }
    }

    /// The place that a game was resumed from.
    pub fn of(file: &GameFile, resumed: &Recording) -> Option<Self> {
        let origin = file.origin.clone()?;
        Some(Self {
            file: origin.file,
            other_games: origin.other_games,
            report: file.report.clone(),
            held: Some(resumed.record().clone()),
        })
    }

    /// Takes a whole file for a game that begins as `first`. Also gives the path of a copy, if the
    /// file holds games that would be lost. One that holds anything else is refused.
    pub fn claim(path: &Path, first: &Record) -> io::Result<(Self, Option<PathBuf>)> {
        let file = Snapshot::of(path)?;
        let text = file.decode().map(|(text, _)| text);
        let copy = match text.as_deref().map(str::trim) {
            Ok("") => None,
            Ok(text) if is_beginning_of(text, first) => None,
            Ok(text) if has_records(text) => Some(file.keep_copy("earlier")?),
            _ => {
                return Err(io::Error::other(
                    "it holds no game, and would be overwritten",
                ));
            }
        };
        Ok((Self::in_new_file(file), copy))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Goes on in a new file, because another program has taken this one.
    pub fn move_aside(&mut self) {
        *self = Self::in_new_file(self.file.free_beside("other"));
    }

    /// `record` is the recording's, perhaps with its bundle.
    pub fn write(
        &mut self,
        record: &Record,
        recording: &Recording,
        who: &[Participant],
    ) -> io::Result<()> {
        if self.held.as_ref() == Some(recording.record()) {
            return Ok(());
        }
        let line = to_line(record, recording, who, self.report.as_deref());
        self.file.forget_if_gone();
        self.file.replace((line + &self.other_games).as_bytes())?;
        self.held = None;
        Ok(())
    }
}

/// A record, or an array of them, comes first.
fn has_records(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let first = values.next().and_then(Result::ok);
    first.is_some_and(|first| first.get(0).unwrap_or(&first).get("steps").is_some())
}

/// Whether the text is one record that says nothing but what `record` says too.
fn is_beginning_of(text: &str, record: &Record) -> bool {
    let old = serde_json::from_str::<Map<String, Value>>(text).unwrap_or_default();
    let new = serde_json::to_value(record).unwrap_or_default();
    let is_repeated = |(field, value): (&String, &Value)| match (field.as_str(), value) {
        ("steps", Value::Array(steps)) => {
            (new["steps"].as_array()).is_some_and(|all| all.starts_with(steps))
        }
        ("table", table) => table.get("report").is_none(),
        _ => new[field] == *value,
    };
    old.contains_key("steps") && old.iter().all(is_repeated)
}
