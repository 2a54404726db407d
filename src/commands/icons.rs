//! `evc icons`: lists or draws icons.

use std::path::PathBuf;

use evc_player::printable;
use evc_terms::names::{self, counted};

use crate::failure::{Failure, Status};
use crate::{Outcome, files, output};

/// List the icons that a `face` block can name
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  evc icons sword shield\n  evc icons weather --out weather.png"
)]
pub struct Icons {
    /// Only the icons that have one of these in their name
    words: Vec<String>,

    /// Draw them with their names, as a PNG
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Icons {
    pub fn run(&self) -> Outcome {
        let words: Vec<String> = self.words.iter().map(|word| names::key(word)).collect();
        let is_wanted =
            |name: &&str| words.is_empty() || words.iter().any(|word| name.contains(word));
        let found: Vec<&str> = evc_render::icon_names().filter(is_wanted).collect();
        if let (None, Some(word)) = (found.first(), words.first()) {
            return Err(Failure::findings(names::unknown(
                "icon",
                word,
                evc_render::icon_names(),
            )));
        }
        let Some(path) = &self.out else {
            output::line(found.join("\n"));
            return Ok(Status::Well);
        };
        files::refuse_own_work(path)?;
        files::write(
            path,
            &evc_render::icon_sheet(&found).map_err(Failure::findings)?,
        )?;
        let path = path.to_string_lossy();
        output::line(format!(
            "Wrote {}: {}.",
            printable(&path),
            counted(found.len(), "icon")
        ));
        Ok(Status::Well)
    }
}
