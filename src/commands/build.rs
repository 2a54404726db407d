//! `evc build`: writes a bundle.

use std::path::PathBuf;

use evc_terms::names::counted;

use crate::failure::Status;
use crate::game::GameOption;
use crate::{Outcome, files, output};

/// Compile a game into a bundle, which plays without its source
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  evc build cards.evc -o my-game.evb")]
pub struct Build {
    /// A source file or a folder
    path: Option<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    /// The bundle to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,

    /// Leave the source out. The bundle plays, but texts and positions cannot be checked against it
    #[arg(long)]
    no_source: bool,
}

impl Build {
    pub fn run(&self) -> Outcome {
        if !files::holds_a_bundle(&self.output) {
            files::refuse_own_work(&self.output)?;
        }
        let loaded = self.game.or(self.path.as_ref())?.load_for_bundle()?;
        let rules = loaded.rules;
        let bundle = match loaded.compilation.as_ref() {
            _ if self.no_source => Some(rules.to_bundle_with(Vec::new())),
            Some(compilation) => compilation.to_bundle(),
            None => None,
        };
        let bundle = bundle.unwrap_or_else(|| rules.to_bundle());
        files::write(&self.output, bundle.as_bytes())?;
        output::line(format!(
            "Wrote {}: {}, {}, behaviour {}.",
            self.output.display(),
            counted(rules.cards().count(), "card"),
            counted(rules.decks().count(), "deck"),
            rules.behaviour_hash()
        ));
        Ok(Status::Well)
    }
}
