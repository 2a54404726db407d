use evc_player::printable;
use evc_runtime::Card;
use serde_json::Value;

use crate::failure::Status;
use crate::game::{GameOption, Loaded};
use crate::{Outcome, output, report};

/// List a game's cards
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc cards\n  evc cards --game evil-cards --json")]
pub struct Cards {
    #[command(flatten)]
    game: GameOption,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Cards {
    pub fn run(&self) -> Outcome {
        let loaded = self.game.load()?;
        if self.json {
            output::json(
                &loaded
                    .rules
                    .cards()
                    .map(|card| describe(&loaded, card))
                    .collect(),
            );
            return Ok(Status::Well);
        }
        for card in loaded.rules.cards() {
            output::line(evc_player::card_details(&loaded.rules, card, 100) + "\n");
        }
        output::line(printable(&evc_runtime::names::counted(
            loaded.rules.cards().count(),
            "card",
        )));
        Ok(Status::Well)
    }
}

/// A file is named as it can be opened from here, where the game came from its source.
fn describe(loaded: &Loaded, card: Card<'_>) -> Value {
    let mut description = card.to_json();
    let sources = loaded
        .compilation
        .as_ref()
        .map(|compilation| compilation.sources());
    if let Some(path) =
        sources.and_then(|sources| sources.path(card.design().face.place.0 as usize))
    {
        description["file"] = report::slashed(path).into();
    }
    description
}
