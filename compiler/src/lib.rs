//! Checks a card game and compiles it.
//!
//! [`compile`] goes through these stages. `load` finds and parses the files. `declare` builds the
//! model of the game, with `resolve` finding the phrases in each line. `check` looks at the whole,
//! `describe` writes card text and `text` lints it, and `codegen` writes the bytecode, which the
//! runtime verifies. Every mistake becomes a [`Diagnostic`], and all are found in one run.
//!
//! This crate knows no game, and reads only what [`Files`] hands it.

mod assets;
#[doc(hidden)]
pub mod assist;
mod check;
mod codegen;
mod compilation;
mod decks;
mod declare;
mod describe;
mod diagnostic;
mod extras;
mod faces;
mod format;
mod inflection;
mod limits;
mod links;
mod load;
mod model;
mod parallel;
mod printed;
mod render;
mod resolve;
mod sources;
mod stored;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod usage;

pub use compilation::{
    Compilation, TestFailure, TestResult, compile, compile_bundled, compile_whole,
    compile_with_lints, compile_with_position,
};
pub use decks::read_deck;
pub use diagnostic::{Diagnostic, Fix, Severity, Site, TextEdit};
pub use evc_runtime::bytecode::Asset;
pub use format::format;
pub use load::{BUILT_IN, Files, Tests};
pub use sources::{Location, Sources};
pub use text::{LintLevel, LintOptions, Page, TextTable};
