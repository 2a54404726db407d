//! One file for each command. The doc comments on the arguments are the `--help`.

pub mod balance;
pub mod build;
pub mod cards;
pub mod check;
pub mod completions;
pub mod describe;
pub mod diff;
pub mod disasm;
pub mod doc;
pub mod edit;
pub mod engine;
pub mod explain;
pub mod export;
pub mod fmt;
pub mod hint;
pub mod icons;
pub mod import;
pub mod lsp;
pub mod merge;
pub mod new;
pub mod optimize;
pub mod play;
pub mod replay;
pub mod sim;
pub mod sweep;
pub mod test;
