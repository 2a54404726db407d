use std::path::PathBuf;

use evc_runtime::names::counted;

use crate::failure::{Failure, Status};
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
}

impl Build {
    pub fn run(&self) -> Outcome {
        files::refuse_source(&self.output)?;
        let loaded = self.game.or(self.path.as_ref())?.load()?;
        if loaded
            .compilation
            .is_some_and(|compilation| compilation.has_errors())
        {
            return Err(Failure::findings(
                "a deck or a picture has an error, so no bundle is written",
            ));
        }
        let rules = loaded.rules;
        files::write(&self.output, rules.to_bundle().as_bytes())?;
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
