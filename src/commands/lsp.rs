//! `evc lsp`: starts the language server.

use evc_driver::LintOptions;
use evc_vm::{Card, Rules};

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::files::Disk;

/// Serve an editor such as Neovim or Helix, by the Language Server Protocol
#[derive(clap::Args, Debug)]
#[command(
    after_help = "An editor starts it, and talks to it on standard input and output.

Example:
  evc lsp"
)]
pub struct Lsp {
    /// Some editors always say so
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self) -> Outcome {
        let lints = LintOptions {
            proofreader: Some(evc_render::proofreader),
            ..LintOptions::default()
        };
        let host = evc_lsp::Host {
            files: &Disk,
            lints,
            describe,
        };
        let (connection, threads) = evc_lsp::Connection::stdio();
        // After a fault of the protocol the reader still waits for input, and cannot be joined.
        let was_shut_down = evc_lsp::serve(connection, host).map_err(Failure::wrong_call)?;
        threads.join().map_err(Failure::wrong_call)?;
        Ok(Status::findings_if(!was_shut_down))
    }
}

fn describe(rules: &Rules, card: Card<'_>) -> String {
    anstream::adapter::strip_str(&evc_player::card_details(rules, card, 80)).to_string()
}
