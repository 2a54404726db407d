//! `evc optimize`: searches for a deck, and prints or writes it.

use std::path::PathBuf;

use evc_lab::{BestDeck, OptimizeOptions, Optimizer};
use evc_player::printable;
use evc_terms::names::counted;

use super::balance::Table;
use crate::columns::aligned;
use crate::failure::Failure;
use crate::game::GameOption;
use crate::output::{self, STRONG, paint};
use crate::running::{self, Running, fault_line};
use crate::{Outcome, files};

/// Search for the strongest legal deck, which is how broken combinations are found
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc optimize --out best.deck\n  \
                        evc optimize --with \"Night Owl\" --with \"Night Owl\" --without Moon\n  \
                        evc optimize --deck champion.deck --games 1000000")]
pub struct Optimize {
    #[command(flatten)]
    game: GameOption,

    /// A card that the deck must have, such as its hero; give it once for each copy
    #[arg(long = "with", visible_alias = "around", value_name = "CARD")]
    around: Vec<String>,

    /// A card that the deck must not have
    #[arg(long, value_name = "CARD")]
    without: Vec<String>,

    /// A deck to beat: a .deck file, a bundled one or `random`; give it once for each [default: all bundled decks]
    #[arg(long = "deck", value_name = "DECK")]
    field: Vec<PathBuf>,

    #[command(flatten)]
    table: Table,

    /// About how many games to play; the last tenth measures the winner
    #[arg(long, value_name = "N", default_value_t = OptimizeOptions::default().games)]
    games: u64,

    #[command(flatten)]
    running: Running,

    /// Also write the deck to this file, which must be a new one or an earlier result
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// How a written deck begins. Only such a deck is overwritten.
const MARK: &str = "# Found by `evc optimize`";

impl Optimize {
    pub fn run(&self) -> Outcome {
        let is_earlier_result = |path: &&PathBuf| {
            path.is_file() && files::read(path).is_ok_and(|text| text.starts_with(MARK))
        };
        if let Some(path) = self.out.as_ref().filter(|path| !is_earlier_result(path)) {
            running::check_output(path)?;
        }
        let (rules, field) = self.table.load(&self.game, &self.field)?;
        let mut options = OptimizeOptions::default();
        options.games = self.games;
        options.seed = self.running.seed();
        options.agent = self.table.agent;
        options.players = self.table.players;
        options.around = self.around.clone();
        options.without = self.without.clone();
        options.field = field;
        let optimizer = Optimizer::new(&rules, options).map_err(Failure::wrong_call)?;
        self.running.prepare(&[self.table.agent], &[&rules]);
        let best = (self.running).work(self.games, |workers| optimizer.run(workers));
        if self.json {
            output::json(&serde_json::to_value(&best).map_err(Failure::wrong_call)?);
        } else {
            output::line(table(&best, rules.title()));
        }
        // A search that has given up has found nothing to put in an earlier result's place.
        if let (Some(path), None) = (&self.out, &best.gave_up) {
            let heading = format!(
                "{MARK} with the agent {} and the seed {}.",
                best.agent, best.seed
            );
            let deck_rules = rules.deck_rules();
            let format = (deck_rules.chosen_format)
                .map(|it| format!("Format: {}\n", deck_rules.formats[it].name));
            let list = format!("{heading}\n{}{}", format.unwrap_or_default(), best.list());
            files::write(path, list.as_bytes())?;
        }
        Ok(running::status(
            best.faulty,
            best.interrupted,
            best.gave_up.as_deref(),
        ))
    }
}

fn table(best: &BestDeck, title: &str) -> String {
    let games = counted(best.games as usize, "game");
    let heading = format!(
        "{title}: the strongest deck in {games}, agent {}, seed {}",
        best.agent, best.seed
    );
    let mut lines = vec![paint(STRONG, &heading), String::new()];
    match best.gave_up {
        Some(_) => lines.push("None was found, since too many games were faulty.".into()),
        None => lines.extend((best.list().lines()).map(|line| format!("  {}", printable(line)))),
    }
    if let Some(strength) = best.strength {
        lines.push(format!(
            "\nIt wins {strength} of {} on fresh seeds. A game lasts {:.1} rounds on average.\n",
            counted(strength.games as usize, "game"),
            best.mean_rounds
        ));
        let rows =
            (best.against.iter()).map(|rival| vec![rival.deck.clone(), rival.rate.to_string()]);
        lines.extend(aligned(&["Against", "Wins"], 2, rows));
    }
    if best.faulty > 0 {
        lines.push(format!(
            "\nCounted as lost in the search, and left out of the rates: {} faulty.",
            counted(best.faulty as usize, "game")
        ));
    }
    lines.extend(best.faults.iter().map(fault_line));
    lines.join("\n")
}
