//! `evc disasm`: prints bytecode.

use std::path::PathBuf;

use evc_bytecode::FunctionId;

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::{Outcome, output};

/// Show a game's bytecode
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  evc disasm --card \"Night Owl\"")]
pub struct Disasm {
    /// A source file, a folder or a bundle
    path: Option<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    /// Only this card's abilities
    #[arg(long, value_name = "NAME")]
    card: Option<String>,
}

impl Disasm {
    pub fn run(&self) -> Outcome {
        let rules = self.game.or(self.path.as_ref())?.load()?.rules;
        let functions: Vec<FunctionId> = match &self.card {
            Some(name) => {
                let handlers = &rules
                    .card(name)
                    .map_err(Failure::wrong_call)?
                    .design()
                    .handlers;
                handlers.iter().map(|handler| handler.function).collect()
            }
            None => rules.functions().collect(),
        };
        if functions.is_empty() {
            output::line("This card has no code of its own.");
        }
        for function in functions {
            output::line(evc_player::printable(&rules.disassemble(function)));
        }
        Ok(Status::Well)
    }
}
