//! Runs the stages of the compiler, for the command and the editors.
//!
//! `evc-load` finds and parses the files. `evc-resolve` builds the model of the game and checks it.
//! `evc-text` writes card text and `evc-lint` lints it. `evc-codegen` writes the bytecode, which the
//! runtime verifies, and `evc-story` adds the variants and the campaign. Every mistake becomes a
//! [`Diagnostic`], and all are found in one run.

mod compilation;
mod decks;
#[cfg(test)]
mod tests;

pub use decks::read_deck;
pub use evc_lint::{LintOptions, Page, TextTable};
pub use evc_load::{Asset, BUILT_IN, Files, Tests, format};
pub use evc_model::{
    Code, Diagnostic, Fix, LintLevel, Location, Severity, Site, Sources, TextEdit,
};

pub use compilation::{
    Compilation, TestFailure, TestResult, compile, compile_bundled, compile_whole,
    compile_with_lints, compile_with_position,
};
