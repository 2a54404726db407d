//! The games that have been played on this machine. Each is a record with one more field, `table`,
//! and the rules that it was played with lie beside it, once for all games that share them.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use evc_host::{Snapshot, Time};
use evc_table::Participant;
use evc_vm::{Record, Recording, Rules};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const EXTENSION: &str = "jsonl";

/// The folder of one game's records.
#[derive(Clone, Debug)]
pub struct Archive(PathBuf);

/// What a list says of a kept game.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub path: PathBuf,
    pub saved: Time,
    pub participants: Vec<Participant>,
    pub round: u32,
    /// None while the game goes on.
    pub verdict: Option<String>,
    /// Why the file cannot be read.
    pub problem: Option<String>,
}

/// A record, a saved game or a bug report, as it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameFile {
    pub record: Record,
    /// Those that it was played with, if they lie beside it and are no longer the game's.
    pub rules: Option<Rules>,
    /// Empty if the file does not say.
    pub participants: Vec<Participant>,
    /// What the player wrote in a bug report.
    pub report: Option<String>,
    /// None for a game that was not read from a file.
    pub(super) origin: Option<Origin>,
}

/// A file, and what it holds beside the game that was taken from it.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub file: Snapshot,
    pub other_games: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Details {
    format: u32,
    /// The version that wrote it.
    evc: String,
    participants: Vec<Participant>,
    round: u32,
    verdict: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    report: Option<String>,
}

impl Details {
    fn read(line: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Outside {
            table: Option<serde_json::Value>,
        }
        let explain = |error: serde_json::Error| format!("this is not a record: {error}");
        let Some(table) = serde_json::from_str::<Outside>(line)
            .map_err(explain)?
            .table
        else {
            return Ok(Self::default());
        };
        match table["format"].as_u64() {
            Some(newer) if newer > FORMAT.into() => Err(format!(
                "its table has format {newer}, and this evc reads format {FORMAT}; update evc"
            )),
            _ => serde_json::from_value(table).map_err(explain),
        }
    }
}

/// One line of JSON. `record` is the recording's, perhaps with its bundle.
pub(super) fn to_line(
    record: &Record,
    recording: &Recording,
    participants: &[Participant],
    report: Option<&str>,
) -> String {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        record: &'a Record,
        table: Details,
    }
    let game = recording.game();
    let table = Details {
        format: FORMAT,
        evc: env!("CARGO_PKG_VERSION").into(),
        participants: participants.to_vec(),
        round: game.round(),
        verdict: (game.results()).map(|it| it.headline(&Participant::voice(participants))),
        report: report.map(str::to_owned),
    };
    serde_json::to_string(&Whole { record, table }).expect("a record is plain data") + "\n"
}

impl GameFile {
    /// Of a file with several records it is the first. The error does not name the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let file = Snapshot::read(path).map_err(|cause| cause.to_string())?;
        let (text, _) = file.decode().map_err(|cause| cause.to_string())?;
        let (line, others) = split_first(&text)?;
        let (record, details) = (Record::from_json(line)?, Details::read(line)?);
        let other_games = others.trim_start().to_owned();
        Ok(Self {
            record,
            rules: None,
            participants: details.participants,
            report: details.report,
            origin: Some(Origin { file, other_games }),
        })
    }

    pub fn has_other_games(&self) -> bool {
        (self.origin.as_ref()).is_some_and(|origin| !origin.other_games.is_empty())
    }

    pub fn of(recording: &Recording, participants: &[Participant]) -> Self {
        Self {
            record: recording.record().clone(),
            rules: Some(recording.game().rules().clone()),
            participants: participants.to_vec(),
            report: None,
            origin: None,
        }
    }

    /// If the game has changed since, looks beside the file for the rules that it was played with.
    pub fn find_rules(&mut self, path: &Path, current: &Rules) -> Result<(), String> {
        let hash = (self.record.behaviour_hash()).filter(|hash| *hash != current.behaviour_hash());
        let kept = hash.map(|hash| rules_path(path, hash));
        if let Some(kept) = kept.filter(|kept| evc_host::is_file(kept) && !self.record.has_bundle())
        {
            let explain = |cause: String| format!("{}: {cause}", kept.display());
            let text = evc_host::read_text(&kept).map_err(|it| explain(it.to_string()))?;
            let rules = Rules::from_bundle(&text).map_err(|it| explain(it.to_string()))?;
            self.rules = Some(rules.in_language_of(current));
        }
        Ok(())
    }

    /// The rules serve a file that has none of its own.
    pub fn resume(&self, rules: Option<&Rules>) -> Result<Recording, String> {
        self.record.resume(self.rules.as_ref().or(rules))
    }
}

/// The first record, and all that follows it.
fn split_first(text: &str) -> Result<(&str, &str), String> {
    let text = text.trim_start();
    match text.split_once('\n') {
        _ if text.is_empty() => Err("there is no record in this file".into()),
        // An editor may have laid one record out on many lines.
        Some((first, rest)) if first.trim() != "{" => Ok((first, rest)),
        _ => Ok((text, "")),
    }
}

fn rules_path(record: &Path, hash: &str) -> PathBuf {
    let name = format!("{}.evb", plain_name(hash));
    record.with_file_name("rules").join(name)
}

/// Safe as the name of a file on any system.
fn plain_name(name: &str) -> String {
    let plain = |letter: char| {
        if letter.is_alphanumeric() {
            letter
        } else {
            '-'
        }
    };
    name.chars().take(60).map(plain).collect()
}

impl Archive {
    pub fn new(data_folder: &Path, rules: &Rules) -> Self {
        Self(data_folder.join("games").join(plain_name(rules.name())))
    }

    pub(super) fn folder(&self) -> &Path {
        &self.0
    }

    /// The newest first.
    pub(crate) fn list(&self, most: usize) -> Vec<Kept> {
        let paths = evc_host::list(&self.0).unwrap_or_default().into_iter();
        let mut found: Vec<(Time, PathBuf)> = paths
            .filter(|path| evc_host::has_extension(path, EXTENSION) && evc_host::is_file(path))
            .filter_map(|path| Some((evc_host::stamp(&path)?.modified, path)))
            .collect();
        found.sort_by_key(|file| Reverse(file.clone()));
        let kept = found.into_iter().take(most).map(|(saved, path)| {
            let text = evc_host::read_text(&path).map_err(|cause| cause.to_string());
            let details = text.and_then(|text| Details::read(split_first(&text)?.0));
            let problem = details.as_ref().err().cloned();
            let details = details.unwrap_or_default();
            Kept {
                path,
                saved,
                participants: details.participants,
                round: details.round,
                verdict: details.verdict,
                problem,
            }
        });
        kept.collect()
    }
}

/// For a game's file in an archive's folder. Nothing is written yet.
pub(super) fn new_path(folder: &Path) -> PathBuf {
    let paths =
        (Time::now().0.as_millis()..).map(|time| folder.join(format!("{time}.{EXTENSION}")));
    let mut free = paths.filter(|path| !evc_host::exists(path));
    free.next().unwrap_or_default()
}

/// Writes the rules for a game's file in an archive, if they are not there yet.
pub(super) fn keep_rules(path: &Path, recording: &Recording) -> io::Result<()> {
    let hash = recording.record().behaviour_hash();
    let rules = rules_path(path, hash.unwrap_or_default());
    if !evc_host::is_file(&rules) {
        rules.parent().map_or(Ok(()), evc_host::make_folder)?;
        evc_host::write(&rules, recording.game().rules().to_bundle().as_bytes())?;
    }
    Ok(())
}
