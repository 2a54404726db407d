use evc_player::printable;
use evc_runtime::Card;
use evc_runtime::bytecode::Standing;
use serde_json::{Map, Value, json};

use crate::failure::Status;
use crate::game::{GameOption, Loaded};
use crate::{Outcome, output, report};

/// List a game's cards
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc cards\n  evc cards --game evil-cards --json")]
pub struct Cards {
    #[command(flatten)]
    game: GameOption,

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

fn describe(loaded: &Loaded, card: Card<'_>) -> Value {
    let design = card.design();
    let face = &design.face;
    let index = face.place.0 as usize;
    let on_disk = loaded
        .compilation
        .as_ref()
        .and_then(|found| found.sources().path(index));
    let file =
        (on_disk.map(report::slashed)).or_else(|| loaded.rules.program().files.get(index).cloned());
    let mut attributes = Map::from_iter([
        ("name".to_owned(), card.name().into()),
        ("kind".to_owned(), card.kind().into()),
    ]);
    attributes.extend(card.attributes());
    json!({
        "name": card.name(),
        "kind": card.kind(),
        "text": card.text(),
        "generated": face.generated,
        "file": file,
        "line": face.place.1,
        "end_line": face.end_line,
        "attributes": attributes,
        "behaviour": face.behaviour,
        "formerly": face.former_names,
        "draft": design.standing == Standing::Draft,
        "collectible": design.standing == Standing::Collectible,
    })
}
