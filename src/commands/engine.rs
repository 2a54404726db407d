use std::io::{self, BufRead, Write};

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::game::GameOption;

/// Play by JSON lines on standard input and output, from a program in any language
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  echo '{\"request\": \"new\", \"seed\": 7}' | evc engine")]
pub struct Engine {
    #[command(flatten)]
    game: GameOption,
}

impl Engine {
    pub fn run(&self) -> Outcome {
        let mut engine = evc_runtime::Engine::new(self.game.load()?.rules);
        let mut output = io::stdout().lock();
        let served = io::stdin().lock().split(b'\n').try_for_each(|line| {
            let line = line?;
            if line.trim_ascii().is_empty() {
                return Ok(());
            }
            writeln!(
                output,
                "{}",
                engine.respond(&String::from_utf8_lossy(&line))
            )?;
            output.flush()
        });
        match served {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::wrong_call(cause))
            }
            _ => Ok(Status::Well),
        }
    }
}
