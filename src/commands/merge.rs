use std::path::PathBuf;

use evc_lab::Summary;

use super::sim::print_summary;
use crate::failure::Failure;
use crate::{Outcome, files};

/// Add up the shards of a simulation
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  evc sim --shard 1/2 --json > a.json\n  \
                        evc sim --shard 2/2 --json > b.json\n  evc merge a.json b.json")]
pub struct Merge {
    /// What `evc sim --shard I/N --json` printed
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(&self) -> Outcome {
        let read = |path: &PathBuf| {
            serde_json::from_str(&files::read(path)?).map_err(|cause| {
                Failure::in_file(
                    path,
                    format!("this is not a result of `evc sim --json`: {cause}"),
                )
            })
        };
        let parts = self.files.iter().map(read).collect::<Result<_, _>>()?;
        let whole = Summary::merge(parts).map_err(|problem| match problem.culprit() {
            Some(index) => Failure::findings(format!("{}: {problem}", self.files[index].display())),
            None => Failure::findings(problem),
        })?;
        print_summary(&whole, self.json)
    }
}
