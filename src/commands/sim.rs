//! `evc sim`: plays one match-up many times, and prints the totals.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use evc_agents::AgentKind;
use evc_lab::{Shard, Simulation, Summary};

use crate::failure::{Failure, Status};
use crate::game::GameOption;

use crate::running::{self, Running};
use crate::seating::Seating;
use crate::{Outcome, files, output, sim_text};

/// Let agents play many games, and count who wins
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc sim\n  \
                        evc sim --agent mcts --agent greedy --games 100\n  \
                        evc sim --variant NAME\n  \
                        evc sim --deck mine.deck --deck yours.deck --agent random --games 100000 --json")]
pub struct Sim {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    seating: Seating,

    /// random, greedy, learned, lookahead, mcts or mcts:N; once for each team or seat, and the last also takes the rest [default: greedy]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<AgentKind>,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,

    #[command(flatten)]
    running: Running,

    /// Play share I of N, for `evc merge` to add up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Also write a record of each game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(&self) -> Outcome {
        self.record
            .iter()
            .try_for_each(|path| running::check_output(path))?;
        let rules = match self.seating.variant.as_deref() {
            None => self.game.load()?.rules,
            variant => self.game.load_for_variant(variant)?,
        };
        let setup = self.seating.setup(&rules, self.agents.len())?;
        self.running.prepare(&self.agents, &[setup.rules()]);
        let simulation = Simulation::new(setup, &self.agents, self.running.seed(), self.games);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let summary = (self.running).work(shard.size(self.games), |workers| {
            simulation.run(shard, workers)
        });
        // The result is printed first, so that a file that cannot be written does not lose it.
        let status = print_summary(&summary, rules.title(), self.json)?;
        let Some(path) = &self.record else {
            return Ok(status);
        };
        let first = shard.of(self.games).start;
        match Self::write_records(path, &simulation, first..first + summary.games) {
            Ok(()) => Ok(status),
            Err(_) if running::is_interrupted() => {
                output::note("the run was interrupted, so no records were written");
                Ok(Status::Findings)
            }
            Err(cause) => Err(files::cannot_write(path, &cause)),
        }
    }

    fn write_records(
        path: &Path,
        simulation: &Simulation,
        mut games: Range<u64>,
    ) -> io::Result<()> {
        let progress = output::progress(games.end - games.start);
        let written = files::write_with(path, |file| {
            let go_on = || match running::is_interrupted() {
                true => Err(io::Error::other("the run was interrupted")),
                false => Ok(()),
            };
            go_on()?;
            games.try_for_each(|number| {
                go_on()?;
                progress.inc(1);
                writeln!(file, "{}", simulation.record(number).to_json())
            })
        });
        progress.finish_and_clear();
        written
    }
}

pub fn print_summary(summary: &Summary, title: &str, as_json: bool) -> Outcome {
    if as_json {
        output::json(&serde_json::to_value(summary).map_err(Failure::wrong_call)?);
    } else {
        output::line(sim_text::of(summary, title));
    }
    Ok(running::status(
        summary.faulty,
        summary.interrupted,
        summary.gave_up.as_deref(),
    ))
}
