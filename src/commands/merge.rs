//! `evc merge`: reads shards, and prints what they add up to.

use std::path::{Path, PathBuf};

use evc_lab::{Measurements, MergeError, Summary, SweepSummary};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::balance::Outputs;
use super::{sim, sweep};
use crate::failure::Failure;
use crate::{Outcome, files};

/// Add up the shards of a simulation, a sweep or a balance run
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc sim --shard 1/2 --json > a.json\n  \
                        evc sim --shard 2/2 --json > b.json\n  evc merge a.json b.json\n  \
                        evc merge balance-*.json --html balance.html")]
pub struct Merge {
    /// What `evc sim`, `evc sweep` or `evc balance` printed with `--shard I/N --json`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,
}

impl Merge {
    pub fn run(&self) -> Outcome {
        let (command, _) = read(&self.files[0])?;
        self.outputs.check()?;
        if command != "balance" && self.outputs.has_files() {
            return Err(Failure::wrong_call(
                "`--html`, `--csv` and `--sqlite` are for the shards of `evc balance`",
            ));
        }
        let as_json = self.outputs.json;
        match command.as_str() {
            "sim" => {
                // A shard holds the game's name, and not its title.
                let summary = self.merged("sim", Summary::merge)?;
                sim::print_summary(&summary, summary.game(), as_json)
            }
            "sweep" => sweep::print_summary(&self.merged("sweep", SweepSummary::merge)?, as_json),
            "balance" => {
                (self.outputs).publish(&self.merged("balance", Measurements::merge)?.report())
            }
            _ => Err(no_shard(&self.files[0], "another command made it")),
        }
    }

    fn merged<T: DeserializeOwned>(
        &self,
        command: &str,
        merge: fn(Vec<T>) -> Result<T, MergeError>,
    ) -> Result<T, Failure> {
        let refusal = |problem: MergeError| match problem.culprit() {
            Some(index) => Failure::findings(format!("{}: {problem}", self.files[index].display())),
            None => Failure::findings(problem),
        };
        let mut parts = Vec::new();
        for (index, path) in self.files.iter().enumerate() {
            let (found, json) = read(path)?;
            if found != command {
                return Err(refusal(MergeError::OtherRun(index, "commands")));
            }
            parts.push(serde_json::from_value(json).map_err(|cause| no_shard(path, cause))?);
        }
        merge(parts).map_err(refusal)
    }
}

/// Also gives the command that made it.
fn read(path: &Path) -> Result<(String, Value), Failure> {
    let json: Value =
        serde_json::from_str(&files::read(path)?).map_err(|cause| no_shard(path, cause))?;
    let command = json["command"].as_str().map(str::to_owned);
    Ok((
        command.ok_or_else(|| no_shard(path, "it names no `command`"))?,
        json,
    ))
}

fn no_shard(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let problem = format!("this is not what `--shard I/N --json` prints: {cause}");
    Failure::in_file(path, problem)
}
