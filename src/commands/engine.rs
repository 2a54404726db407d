//! `evc engine`: serves the engine protocol on standard input and output.

use std::io::{self, BufRead, Write};

use crate::Outcome;
use crate::failure::{Status, allow_closed_pipe};
use crate::game::GameOption;
use crate::language::LanguageOption;

/// Play by JSON lines on standard input and output, from a program in any language
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  echo '{\"request\": \"new\", \"seed\": 7}' | evc engine")]
pub struct Engine {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    language: LanguageOption,
}

impl Engine {
    pub fn run(&self) -> Outcome {
        let rules = self.language.apply(&self.game.load_whole()?.rules)?;
        let mut engine = evc_protocol::Engine::new(rules);
        let mut answers = io::stdout().lock();
        let served = io::stdin().lock().split(b'\n').try_for_each(|line| {
            let line = line?;
            if line.trim_ascii().is_empty() {
                return Ok(());
            }
            let answer = engine.respond(&String::from_utf8_lossy(&line));
            writeln!(answers, "{answer}")?;
            answers.flush()
        });
        allow_closed_pipe(served)?;
        Ok(Status::Well)
    }
}
