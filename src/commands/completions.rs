//! `evc completions`: the completion script of a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Status;
use crate::{Cli, Outcome, output};

/// Print the script with which a shell completes evc's commands and options
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  evc completions bash > ~/.local/share/bash-completion/completions/evc
  evc completions zsh > ~/.zfunc/_evc
  evc completions fish > ~/.config/fish/completions/evc.fish
  evc completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell that the script is for
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Outcome {
        // It would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "evc", &mut script);
        output::line(String::from_utf8_lossy(&script).trim_end());
        Ok(Status::Well)
    }
}
