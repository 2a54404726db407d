//! `evc describe`: all about one card.

use evc_player::{plain_text, printable};
use evc_terms::names::listed;
use evc_vm::Card;

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::output::{self, STRONG, paint};
use crate::{Outcome, files};

/// Show a card's text, its source, and the cards that refer to it
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  evc describe \"Night Owl\"")]
pub struct Describe {
    /// Its name, in any letter case
    #[arg(required = true, value_name = "CARD")]
    name: Vec<String>,

    #[command(flatten)]
    game: GameOption,
}

impl Describe {
    pub fn run(&self) -> Outcome {
        let loaded = self.game.load()?;
        let rules = &loaded.rules;
        let card = rules
            .card(&self.name.join(" "))
            .map_err(Failure::wrong_call)?;
        let face = &card.design().face;
        output::line(super::cards::details(rules, card));
        if !face.behaviour.is_empty() && !face.generated && face.text != face.described {
            section("Its behaviour says", &[plain_text(&face.described)]);
        }

        let path = loaded.source_of(card);
        let source = match path {
            Some(path) => {
                let lines = face.place.1 as usize..=face.end_line as usize;
                let text = files::read(path)?;
                let own = text
                    .lines()
                    .zip(1..)
                    .filter(|(_, number)| lines.contains(number));
                own.map(|(line, _)| line.to_owned()).collect()
            }
            None => face
                .behaviour
                .lines()
                .map(str::to_owned)
                .collect::<Vec<_>>(),
        };
        let place = path.map(|path| format!(", {}:{}", path.display(), face.place.1));
        section(&format!("Source{}", place.unwrap_or_default()), &source);

        let named = rules.cards().filter(|other| card.mentions(*other));
        section_of_cards("It names", named);
        let naming = rules.cards().filter(|other| other.mentions(card));
        section_of_cards("It is named by", naming);
        Ok(Status::Well)
    }
}

fn section_of_cards<'a>(heading: &str, cards: impl Iterator<Item = Card<'a>>) {
    let names: Vec<&str> = cards.map(Card::name).collect();
    if !names.is_empty() {
        section(heading, &[listed(&names, "and")]);
    }
}

fn section(heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        output::line(format!("\n{}", paint(STRONG, heading)));
        lines
            .iter()
            .for_each(|line| output::line(format!("  {}", printable(line))));
    }
}
