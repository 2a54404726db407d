//! `evc cards`: lists the cards, as text or JSON.

use evc_terms::names::counted;
use evc_vm::{Card, Rules};
use serde_json::Value;

use crate::failure::Status;
use crate::game::{GameOption, Loaded};
use crate::language::LanguageOption;
use crate::{Outcome, output, report};

/// List a game's cards
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc cards\n  evc cards --game evil-cards --json")]
pub struct Cards {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    language: LanguageOption,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Cards {
    pub fn run(&self) -> Outcome {
        let mut loaded = self.game.load()?;
        loaded.rules = self.language.apply(&loaded.rules)?;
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
            output::line(details(&loaded.rules, card) + "\n");
        }
        let cards = counted(loaded.rules.cards().count(), "card");
        output::line(
            match loaded
                .rules
                .cards()
                .filter_map(Card::copies)
                .reduce(|sum, more| sum + more)
            {
                Some(pack) => format!("{cards}; the pack has {pack}"),
                None => cards,
            },
        );
        Ok(Status::Well)
    }
}

/// With its copies, unless the pack has just one.
pub fn details(rules: &Rules, card: Card<'_>) -> String {
    let details = evc_player::card_details(rules, card, output::USUAL_WIDTH);
    match card.copies() {
        None | Some(1) => details,
        Some(0) => format!("{details}\n  Not in the pack"),
        Some(copies) => format!("{details}\n  {copies} copies"),
    }
}

/// A file is named as it can be opened from here, where the game came from its source.
fn describe(loaded: &Loaded, card: Card<'_>) -> Value {
    let mut description = card.to_json();
    if let Some(path) = loaded.source_of(card) {
        description["file"] = report::slashed(path).into();
    }
    description
}
