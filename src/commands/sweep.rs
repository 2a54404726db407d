use std::num::NonZeroUsize;
use std::path::PathBuf;

use evc_lab::{GroupTotals, Sweep as Plan};
use evc_player::printable;
use evc_runtime::names::{capitalised, counted};
use evc_runtime::{AgentKind, Seed};
use serde_json::json;

use super::sim::threads;
use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::output::{self, STRONG, paint};
use crate::{Outcome, files, tabular};

/// Play every combination of set-ups that the rules declare
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  evc sweep --game arena --only 1\n  evc sweep --game arena --sqlite fights.db"
)]
pub struct Sweep {
    #[command(flatten)]
    game: GameOption,

    /// Only the groups with these values, such as levels
    #[arg(
        long,
        value_name = "VALUE",
        value_delimiter = ',',
        allow_negative_numbers = true
    )]
    only: Vec<i64>,

    /// Write each game as a row of this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write each game as a row of the table `games` in this database, replacing that table
    #[arg(long, value_name = "FILE", conflicts_with = "csv")]
    sqlite: Option<PathBuf>,

    /// Who makes the decisions, if the game has any
    #[arg(long, default_value = "greedy")]
    agent: AgentKind,

    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// It never changes the result [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,

    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub fn run(&self) -> Outcome {
        self.csv
            .iter()
            .chain(&self.sqlite)
            .try_for_each(|path| files::refuse_source(path))?;
        let rules = self.game.load()?.rules;
        let sweep = Plan::new(&rules, &self.only, self.agent, Seed(self.seed))
            .map_err(Failure::wrong_call)?;
        let progress = output::progress(sweep.games());
        let (threads, report) = (threads(self.threads), |done| progress.inc(done));
        let groups = match (&self.csv, &self.sqlite) {
            (Some(path), _) => tabular::write_csv(path, &sweep.columns(), |sink| {
                sweep.run(threads, Some(sink), report)
            }),
            (_, Some(path)) => tabular::write_sqlite(path, "games", &sweep.columns(), |sink| {
                sweep.run(threads, Some(sink), report)
            }),
            _ => sweep
                .run(threads, None, report)
                .map_err(Failure::wrong_call),
        };
        progress.finish_and_clear();
        let groups = groups?;
        if self.json {
            output::json(
                &json!({ "game": rules.name(), "grouped_by": sweep.grouped_by(), "groups": groups }),
            );
        } else {
            let tables: Vec<String> = groups
                .iter()
                .map(|group| table(group, sweep.grouped_by()))
                .collect();
            output::line(tables.join("\n\n"));
        }
        Ok(Status::findings_if(
            groups.iter().any(|group| group.faulty > 0),
        ))
    }
}

fn table(group: &GroupTotals, grouped_by: Option<&str>) -> String {
    let name = (grouped_by.zip(group.value))
        .map(|(name, value)| format!("{} {value}: ", capitalised(name)));
    let wins =
        (group.wins.iter().zip(1..)).map(|(wins, seat)| format!("player {seat} wins {wins}"));
    let mut parts: Vec<String> = [counted(group.games as usize, "game")]
        .into_iter()
        .chain(wins)
        .collect();
    parts.push(counted(group.draws as usize, "draw"));
    parts.extend((group.faulty > 0).then(|| format!("{} faulty", group.faulty)));
    let heading = format!("{}{}", name.unwrap_or_default(), parts.join(", "));

    let widest = |text: fn(&evc_lab::CardTotals) -> &str| {
        group
            .cards
            .iter()
            .map(|card| text(card).chars().count())
            .fold(4, usize::max)
    };
    let (names, kinds) = (widest(|card| &card.name), widest(|card| &card.kind));
    let row = |name: &str, kind: &str, cells: [String; 4]| {
        printable(&format!(
            "  {name:names$}  {kind:kinds$}{}",
            cells.map(|cell| format!("{cell:>10}")).concat()
        ))
    };
    let mut rows = vec![
        paint(STRONG, &heading),
        row(
            "Card",
            "Kind",
            ["Wins", "Losses", "Draws", "Win rate"].map(Into::into),
        ),
    ];
    for card in &group.cards {
        let games = (card.wins + card.losses + card.draws).max(1);
        let rate = format!("{:.1}%", 100.0 * card.wins as f64 / games as f64);
        let [wins, losses, draws] =
            [card.wins, card.losses, card.draws].map(|count| count.to_string());
        rows.push(row(&card.name, &card.kind, [wins, losses, draws, rate]));
    }
    rows.join("\n")
}
