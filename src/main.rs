//! The `evc` command. It reads files and prints; the work is done by the other crates.

mod balance_text;
mod columns;
mod commands;
#[cfg(test)]
mod examples;
mod failure;
mod files;
mod game;
mod language;
mod learning;
mod output;
mod report;
mod running;
mod seating;
mod sim_text;
mod sources;
mod status;
mod tabular;
#[cfg(feature = "windows")]
mod window;
mod workbook;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::*;
use crate::failure::{Failure, Status};

/// The compiler makes many small values on several threads, at which this is much the faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A language and toolchain for card games.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 all is well, 1 findings or a failed check, \
                                 2 a wrong call or a file that cannot be read."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Edit(edit::Edit),
    Check(check::Check),
    Explain(explain::Explain),
    Test(test::Test),
    Fmt(fmt::Fmt),
    Build(build::Build),
    Disasm(disasm::Disasm),
    Cards(cards::Cards),
    Describe(describe::Describe),
    Doc(doc::Doc),
    Diff(diff::Diff),
    Export(export::Export),
    Import(import::Import),
    Suggest(suggest::Suggest),
    Translate(translate::Translate),
    Icons(icons::Icons),
    Play(play::Play),
    Campaign(campaign::PlayCampaign),
    Package(package::Package),
    Sim(sim::Sim),
    Balance(balance::Balance),
    Optimize(optimize::Optimize),
    Odds(odds::MeasureOdds),
    Merge(merge::Merge),
    Replay(replay::Replay),
    Sweep(sweep::Sweep),
    Hint(hint::Hint),
    Engine(engine::Engine),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    if let Some(bundle) = package::own_bundle() {
        return (play::Play::packaged(bundle).unwrap_or_else(Failure::report)).into();
    }
    let outcome = match Cli::parse().command {
        Command::New(command) => command.run(),
        Command::Edit(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Test(command) => command.run(),
        Command::Fmt(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Disasm(command) => command.run(),
        Command::Cards(command) => command.run(),
        Command::Describe(command) => command.run(),
        Command::Doc(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Suggest(command) => command.run(),
        Command::Translate(command) => command.run(),
        Command::Icons(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Campaign(command) => command.run(),
        Command::Package(command) => command.run(),
        Command::Sim(command) => command.run(),
        Command::Balance(command) => command.run(),
        Command::Optimize(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Merge(command) => command.run(),
        Command::Replay(command) => command.run(),
        Command::Sweep(command) => command.run(),
        Command::Hint(command) => command.run(),
        Command::Engine(command) => command.run(),
        Command::Lsp(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    outcome.unwrap_or_else(Failure::report).into()
}

type Outcome = Result<Status, Failure>;
