//! `evc replay`: checks records against the rules.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use evc_driver::Tests;
use evc_player::printable;
use evc_vm::{Difference, Record, Rules};
use serde_json::Value;

use super::test::tally;
use crate::failure::{Failure, Status};
use crate::game::{GameOption, Place};
use crate::output::{self, BAD, QUIET, paint};
use crate::{Outcome, files};

/// How many of the events before a difference are shown.
const SHOWN_EVENTS: usize = 30;

/// Replay records, and explain each game's first difference
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  evc replay games.jsonl")]
pub struct Replay {
    /// JSON Lines, with one game on each line
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameOption,
}

/// The games that records are replayed with.
struct Games {
    place: Place,
    chosen: Rules,
    /// Without `--game`, a record of another built-in game is replayed with that.
    takes_others: bool,
    /// By the name of the game, and of the variant.
    loaded: HashMap<(String, Option<String>), Rules>,
}

impl Games {
    fn of(&mut self, record: &Record) -> Result<Rules, Failure> {
        let (name, variant) = (record.game(), record.variant());
        let is_other = self.takes_others && name != self.chosen.name();
        let place = match files::built_in_game(name).filter(|_| is_other) {
            None if variant.is_none() => return Ok(self.chosen.clone()),
            None => self.place.clone(),
            Some(path) => Place::Source(path),
        };
        let key = (name.to_owned(), variant.map(str::to_owned));
        if !self.loaded.contains_key(&key) {
            let rules = match variant {
                // A variant that is unknown fails its record, and not the whole run.
                Some(variant) => {
                    let whole = place.load_whole()?.rules;
                    whole.variant(variant).unwrap_or(whole)
                }
                None => place.load(Tests::None)?.rules,
            };
            self.loaded.insert(key.clone(), rules);
        }
        Ok(self.loaded[&key].clone())
    }
}

impl Replay {
    pub fn run(&self) -> Outcome {
        let place = self.game.place()?;
        let mut games = Games {
            chosen: place.load(Tests::None)?.rules,
            place,
            takes_others: self.game.game.is_none(),
            loaded: HashMap::new(),
        };
        let mut status = Status::Well;
        let mut results = Vec::new();
        for path in &self.files {
            match replay_file(path, &mut games) {
                Ok(passes) => results.extend(passes),
                Err(failure) => status = status.max(failure.report()),
            }
        }
        let failed = results.iter().filter(|&&has_passed| !has_passed).count();
        output::line(tally(results.len() - failed, failed));
        Ok(status.max(Status::findings_if(failed > 0)))
    }
}

/// Says of each record whether it passed.
fn replay_file(path: &Path, games: &mut Games) -> Result<Vec<bool>, Failure> {
    let text = files::read(path)?;
    let mut passes = Vec::new();
    for (line, number) in records_in(&text) {
        let place = paint(BAD, &format!("{}:{number}", path.display()));
        let problem = match Record::from_json(line.trim_start_matches('\u{FEFF}')) {
            Ok(record) => (record.replay(&games.of(&record)?).err())
                .map(|difference| explain(&record, &difference)),
            Err(problem) => Some(printable(&problem) + files::json_hint(&line)),
        };
        passes.push(problem.is_none());
        problem
            .iter()
            .for_each(|problem| output::line(format!("{place}: {problem}")));
    }
    if passes.is_empty() {
        return Err(Failure::in_file(path, "there is no record in this file"));
    }
    Ok(passes)
}

/// Each with its line. An editor may have laid a record, or an array of them, out over many lines.
fn records_in(text: &str) -> Vec<(String, usize)> {
    let is_laid_out = text.trim_start().starts_with('[') || text.trim_start().starts_with("{\n");
    match is_laid_out.then(|| serde_json::from_str(text)) {
        Some(Ok(Value::Array(all))) => all.iter().map(|one| (one.to_string(), 1)).collect(),
        Some(Ok(one)) => vec![(one.to_string(), 1)],
        Some(Err(_)) => vec![(text.to_owned(), 1)],
        None => {
            let lines = text.lines().map(str::to_owned).zip(1..);
            lines.filter(|(line, _)| !line.trim().is_empty()).collect()
        }
    }
}

fn explain(record: &Record, difference: &Difference) -> String {
    let mut rows = vec![printable(&match record.name() {
        "" => difference.to_string(),
        name => format!("{name}, {difference}"),
    })];
    if difference.other_behaviour {
        rows.push("  This record was made with other cards or rules.".into());
    }
    let skipped = difference.events.len().saturating_sub(SHOWN_EVENTS);
    rows.extend((skipped > 0).then(|| format!("    ({skipped} earlier events of this step)")));
    rows.extend(
        difference.events[skipped..]
            .iter()
            .map(|text| format!("    {}", paint(QUIET, text))),
    );
    rows.join("\n")
}
