use std::num::NonZeroUsize;
use std::path::PathBuf;

use evc_lab::{Shard, Simulation, Summary};
use evc_player::printable;
use evc_runtime::names::counted;
use evc_runtime::{AgentKind, Seed};

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::output::{self, BAD, STRONG, paint};
use crate::seating::Seating;
use crate::{Outcome, files};

/// Let agents play many games, and count who wins
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc sim\n  \
                        evc sim --deck mine.deck --deck yours.deck --agent random --games 100000 --json")]
pub struct Sim {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    seating: Seating,

    /// random or greedy; once for each seat, and the last also takes the rest [default: greedy]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<AgentKind>,

    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,

    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// It never changes the result [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,

    /// Play share I of N, for `evc merge` to add up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Also write a record of each game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(&self) -> Outcome {
        self.record
            .iter()
            .try_for_each(|path| files::refuse_source(path))?;
        let rules = self.game.load()?.rules;
        let setup = self.seating.setup(&rules, self.agents.len())?;
        let simulation = Simulation::new(setup, &self.agents, Seed(self.seed), self.games);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut numbers = shard.of(self.games);
        let progress = output::progress(numbers.end - numbers.start);
        let summary = simulation.run(shard, threads(self.threads), |done| progress.inc(done));
        if let Some(path) = &self.record {
            progress.reset();
            let written = files::write_with(path, |file| {
                numbers.try_for_each(|number| {
                    progress.inc(1);
                    writeln!(file, "{}", simulation.record(number).to_json())
                })
            });
            written.map_err(|cause| files::cannot_write(path, &cause))?;
        }
        progress.finish_and_clear();
        print_summary(&summary, self.json)
    }
}

pub fn threads(wanted: Option<NonZeroUsize>) -> usize {
    (wanted.or_else(|| std::thread::available_parallelism().ok())).map_or(1, NonZeroUsize::get)
}

pub fn print_summary(summary: &Summary, as_json: bool) -> Outcome {
    if as_json {
        output::json(&serde_json::to_value(summary).map_err(Failure::wrong_call)?);
    } else {
        output::line(table(summary));
    }
    Ok(Status::findings_if(summary.faulty > 0))
}

fn table(summary: &Summary) -> String {
    let games = counted(summary.games as usize, "game");
    let heading = format!("{}: {games}, seed {}", summary.game(), summary.seed());
    let seats = summary.seats().zip(&summary.wins).zip(1..);
    let mut outcomes: Vec<(String, u64)> = seats
        .map(|(((deck, agent), &wins), seat)| match deck {
            "" => (format!("Player {seat} ({agent}) wins"), wins),
            _ => (format!("Player {seat} ({deck}, {agent}) wins"), wins),
        })
        .collect();
    outcomes.push(("Draws".into(), summary.draws));
    outcomes.extend((summary.faulty > 0).then(|| ("Faulty games".into(), summary.faulty)));
    let width = outcomes
        .iter()
        .map(|(label, _)| label.chars().count())
        .max()
        .unwrap_or(0);
    let digits = summary.games.to_string().len();
    let mut rows = vec![paint(STRONG, &heading), String::new()];
    for (label, count) in outcomes {
        let share = count as f64 / summary.games.max(1) as f64;
        let bar = "█".repeat((share * 30.0).round() as usize);
        let row = format!(
            "  {label:width$}  {count:digits$}  {:5.1}%  {bar}",
            share * 100.0
        );
        rows.push(printable(row.trim_end()));
    }
    rows.push(format!(
        "\nA game lasts {:.1} rounds on average.",
        summary.mean_rounds
    ));
    for fault in &summary.faults {
        let game = paint(BAD, &format!("Game {} (seed {})", fault.game, fault.seed));
        rows.push(format!("{game}: {}", printable(&fault.problem)));
    }
    if let Some(fault) = summary.faults.first() {
        let only = format!(
            "--games {0} --shard {0}/{0} --record fault.jsonl",
            fault.game
        );
        rows.push(format!(
            "For the record of the first, run this again with `{only}`."
        ));
    }
    rows.join("\n")
}
