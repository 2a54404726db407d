//! `evc sweep`: plays a game's sweep, and prints each card's totals.

use std::path::PathBuf;

use evc_agents::AgentKind;
use evc_lab::{CardTotals, GroupTotals, Shard, Sweep as Plan, SweepSummary};
use evc_terms::names::{capitalised, counted};

use crate::columns::aligned;
use crate::failure::Failure;
use crate::game::GameOption;
use crate::output::{self, STRONG, paint};
use crate::running::{self, Running};
use crate::{Outcome, tabular};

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

    #[command(flatten)]
    running: Running,

    /// Play share I of N, for `evc merge` to add up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub fn run(&self) -> Outcome {
        self.csv
            .iter()
            .chain(&self.sqlite)
            .try_for_each(|path| running::check_output(path))?;
        let rules = self.game.load()?.rules;
        let sweep = Plan::new(&rules, &self.only, self.agent, self.running.seed())
            .map_err(Failure::wrong_call)?;
        self.running.prepare(&[self.agent], &[&rules]);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let summary = self.running.work(sweep.games(shard), |workers| {
            match (&self.csv, &self.sqlite) {
                (Some(path), _) => tabular::write_csv(path, &sweep.columns(), |sink| {
                    sweep.run(shard, workers, Some(sink))
                }),
                (_, Some(path)) => tabular::write_sqlite(path, |database| {
                    database.replace_table("games", &sweep.columns(), |sink| {
                        sweep.run(shard, workers, Some(sink))
                    })
                }),
                _ => sweep.run(shard, workers, None).map_err(Failure::wrong_call),
            }
        });
        print_summary(&summary?, self.json)
    }
}

pub fn print_summary(summary: &SweepSummary, as_json: bool) -> Outcome {
    if as_json {
        output::json(&serde_json::to_value(summary).map_err(Failure::wrong_call)?);
    } else {
        let played = summary.groups.iter().filter(|group| group.games > 0);
        let tables: Vec<String> = played
            .map(|group| table(group, summary.grouped_by.as_deref()))
            .collect();
        output::line(tables.join("\n\n"));
    }
    let faulty = summary.groups.iter().map(|group| group.faulty).max();
    Ok(running::status(
        faulty.unwrap_or(0),
        summary.interrupted,
        summary.gave_up.as_deref(),
    ))
}

fn table(group: &GroupTotals, grouped_by: Option<&str>) -> String {
    let name = (grouped_by.zip(group.value))
        .map(|(name, value)| format!("{} {value}: ", capitalised(name)));
    let wins = (group.outcomes.wins.iter().zip(1..))
        .map(|(wins, seat)| format!("player {seat} wins {wins}"));
    let mut parts: Vec<String> = [counted(group.games as usize, "game")]
        .into_iter()
        .chain(wins)
        .collect();
    parts.push(counted(group.outcomes.draws as usize, "draw"));
    parts.extend((group.outcomes.lost > 0).then(|| format!("{} lost by all", group.outcomes.lost)));
    parts.extend((group.faulty > 0).then(|| format!("{} faulty", group.faulty)));
    let heading = format!("{}{}", name.unwrap_or_default(), parts.join(", "));

    let row = |card: &CardTotals| {
        let games = (card.wins as f64 + card.losses as f64 + card.draws as f64).max(1.0);
        let mut cells = vec![card.name.clone(), card.kind.clone()];
        cells.extend([card.wins, card.losses, card.draws].map(|count| count.to_string()));
        cells.push(format!("{:.1}%", 100.0 * card.wins as f64 / games));
        cells
    };
    let headings = ["Card", "Kind", "Wins", "Losses", "Draws", "Win rate"];
    let mut lines = vec![paint(STRONG, &heading)];
    lines.extend(aligned(&headings, 2, group.cards.iter().map(row)));
    lines.extend(group.faults.iter().map(running::fault_line));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use evc_lab::Workers;
    use evc_vm::Seed;

    use super::*;

    const LEVELS_THAT_MEET: &str = r#"
game "duel" { at most 1 round }
deck rules { starts in table }
sweep { each player brings a fighter }
kind fighter
attribute level of fighter: number
attribute might of fighter: number
zone table: in play
phase fight {
  if total might of your table is above total might of enemy table: you win
  if total might of your table is below total might of enemy table: enemy wins
  the game ends in a draw
}
fighter "Ant" { might by level: 2, 1, 4 }
fighter "Bear" { might 3 }
"#;

    #[test]
    fn levels_that_meet_are_told_apart_in_merged_shards() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cards.evc");
        std::fs::write(&path, LEVELS_THAT_MEET).unwrap();
        let rules = GameOption { game: Some(path) }.load().unwrap().rules;
        let sweep = Plan::new(&rules, &[], AgentKind::Greedy, Seed(1)).unwrap();
        let play = |shard: &str| sweep.run(shard.parse().unwrap(), &Workers::new(1), None);
        let shards = ["1/3", "2/3", "3/3"].map(|shard| play(shard).unwrap());
        let merged = SweepSummary::merge(shards.into()).unwrap();
        let cards = merged.groups[0].cards.iter();
        let wins: Vec<_> = cards.map(|card| (&*card.name, card.wins)).collect();
        let expected = [
            ("Ant (level 3)", 6),
            ("Bear", 4),
            ("Ant", 2),
            ("Ant (level 2)", 0),
        ];
        assert_eq!(wins, expected);
    }
}
