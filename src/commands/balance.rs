//! `evc balance`: runs a balance experiment, and prints or writes its report.

use std::io;
use std::path::PathBuf;

use evc_agents::AgentKind;
use evc_driver::Tests;
use evc_lab::{Balance as Experiment, BalanceOptions, Report, Shard, Sheet, Sink};
use evc_vm::{Deck, Rules};

use crate::failure::Failure;
use crate::game::{GameOption, Place};
use crate::running::{self, Running};
use crate::seating::find_decks;
use crate::{Outcome, balance_text, files, output, tabular};

/// Rank every card by its effect on winning
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc balance --html balance.html\n  \
                        evc balance --card \"Night Owl\" --games 5000\n  \
                        evc balance --deck mine.deck --deck yours.deck --agent mcts:50 --games 2000\n  \
                        evc build -o old.evb    # and after an edit:\n  \
                        evc balance --against old.evb")]
pub struct Balance {
    #[command(flatten)]
    game: GameOption,

    /// Measure in this .deck file or bundled deck; give it once for each [default: random legal decks]
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,

    /// Measure this card alone, which needs far fewer games
    #[arg(long, value_name = "NAME")]
    card: Option<String>,

    /// Measure what has changed since this version: a bundle, a folder, a file or a built-in game
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,

    #[command(flatten)]
    table: Table,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = BalanceOptions::default().games)]
    games: u64,

    #[command(flatten)]
    running: Running,

    /// Play share I of N; with `--json`, print its sums for `evc merge` to add up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    outputs: Outputs,
}

/// Who plays the games of an experiment.
#[derive(clap::Args, Debug)]
pub struct Table {
    /// Who plays every seat: random, greedy, learned, lookahead, mcts or mcts:N
    #[arg(long, default_value = "learned")]
    pub agent: AgentKind,

    /// How many seats there are, in a game that allows several numbers
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,

    /// Play one of the game's variants, or by one of its named deck rules
    #[arg(long, visible_alias = "deck-rules", value_name = "NAME")]
    pub variant: Option<String>,
}

impl Table {
    /// The rules to play by, and the decks that were asked for.
    pub fn load(
        &self,
        game: &GameOption,
        decks: &[PathBuf],
    ) -> Result<(Rules, Vec<Deck>), Failure> {
        let rules = match self.variant.as_deref() {
            None => game.load()?.rules,
            Some(name) => {
                (game.load_for_variant(Some(name))?.variant(name)).map_err(Failure::wrong_call)?
            }
        };
        if let Some(variant) = rules.as_variant().filter(|it| it.has_random_decks()) {
            let problem = format!(
                "{} deals its own decks, so none can be tried in it",
                variant.name
            );
            return Err(Failure::wrong_call(problem));
        }
        let decks = find_decks(&rules, decks)?;
        for deck in &decks {
            if let Some(refusal) = rules.refusal_of(deck) {
                return Err(Failure::wrong_call(format!(
                    "`{}` is not legal: {refusal}",
                    deck.name()
                )));
            }
        }
        Ok((rules.for_decks(&decks).map_err(Failure::wrong_call)?, decks))
    }
}

/// Where a balance report goes.
#[derive(clap::Args, Debug)]
pub struct Outputs {
    /// Print JSON in place of tables
    #[arg(long)]
    pub json: bool,

    /// Also write the balance report as one page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Also write a row for each card
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Also write the report's tables into this database, replacing those of the same names
    #[arg(long, value_name = "FILE")]
    sqlite: Option<PathBuf>,
}

impl Balance {
    pub fn run(&self) -> Outcome {
        self.outputs.check()?;
        let (rules, decks) = self.table.load(&self.game, &self.decks)?;
        let mut options = BalanceOptions::default();
        options.games = self.games;
        options.seed = self.running.seed();
        options.agent = self.table.agent;
        options.players = self.table.players;
        options.decks = match decks.iter().filter(|deck| deck.is_random()).count() {
            0 => decks,
            random if random == decks.len() => Vec::new(),
            _ => {
                return Err(Failure::wrong_call(
                    "cards are measured in random decks or in given ones, and not in both",
                ));
            }
        };
        options.card = self.card.clone();
        if let Some(old) = &self.against {
            let old = Place::of(old)?;
            // A format alone changes nothing of how the old cards play.
            let variant =
                (self.table.variant.as_ref()).filter(|it| rules.format_named(it).is_err());
            options.against = Some(match variant {
                Some(name) => {
                    (old.load_whole()?.rules.variant(name)).map_err(Failure::wrong_call)?
                }
                None => old.load(Tests::None)?.rules,
            });
        }
        let old = options.against.clone();
        let experiment = Experiment::new(&rules, options).map_err(Failure::wrong_call)?;
        let versions = Vec::from_iter([&rules].into_iter().chain(&old));
        self.running.prepare(&[self.table.agent], &versions);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let measurements = (self.running).work(shard.size(self.games), |workers| {
            experiment.run(shard, workers)
        });
        let report = measurements.report();
        if self.shard.is_none() || !self.outputs.json {
            return self.outputs.publish(&report);
        }
        output::line(serde_json::to_string(&measurements).map_err(Failure::wrong_call)?);
        self.outputs.write_files(&report)
    }
}

impl Outputs {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.html.iter().chain(&self.csv).chain(&self.sqlite)
    }

    pub fn has_files(&self) -> bool {
        self.paths().next().is_some()
    }

    pub fn check(&self) -> Result<(), Failure> {
        self.paths()
            .try_for_each(|path| running::check_output(path))
    }

    /// The result is printed first, so that a file that cannot be written does not lose it.
    pub fn publish(&self, report: &Report) -> Outcome {
        if self.json {
            output::json(&serde_json::to_value(report).map_err(Failure::wrong_call)?);
        } else {
            output::line(balance_text::of(report));
        }
        self.write_files(report)
    }

    fn write_files(&self, report: &Report) -> Outcome {
        let sheets = report.sheets();
        if let Some(path) = &self.html {
            files::write(path, report.to_html().as_bytes())?;
        }
        if let Some(path) = &self.csv {
            tabular::write_csv(path, &sheets[0].columns, |sink| pour(&sheets[0], sink))?;
        }
        if let Some(path) = &self.sqlite {
            tabular::write_sqlite(path, |database| {
                sheets.iter().try_for_each(|sheet| {
                    database.replace_table(sheet.name, &sheet.columns, |sink| pour(sheet, sink))
                })
            })?;
        }
        Ok(running::status(
            report.faulty,
            report.interrupted,
            report.gave_up.as_deref(),
        ))
    }
}

fn pour(sheet: &Sheet<'_>, sink: Sink<'_>) -> io::Result<()> {
    sheet.rows.iter().try_for_each(|row| sink(row))
}
