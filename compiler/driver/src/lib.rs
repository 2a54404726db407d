//! Runs the stages of the compiler, for the command and the editors.
//!
//! A [`Session`] loads the files, declares the vocabulary, and checks each card and each test alone.
//! It remembers all of that, so after an edit it does only what has changed. The result is
//! [`Checked`], and has the diagnostics and the face of any one card. Its [link](Checked::link) sees
//! the whole set, can be cancelled, and gives a [`Compilation`]. [`compile`] does all of it once.
//!
//! Every mistake becomes a [`Diagnostic`], and all are found in one run.

mod blame;
mod checked;
mod compilation;
mod decks;
mod link;
mod linting;
mod memory;
mod once;
mod options;
mod parts;
mod session;
mod suggesting;
mod testing;
#[cfg(test)]
mod tests;
mod translations;

pub use evc_lint::{LintOptions, Page, TextTable};
pub use evc_load::{
    Asset, Assets, BUILT_IN, Files, TRANSLATIONS, Tests, TranslationFile, format, library_at,
    normalise,
};
pub use evc_model::behaviour::Behaviour;
pub use evc_model::{
    Code, Diagnostic, Fix, LintLevel, Location, Severity, Site, Sources, TextEdit,
};

pub use self::checked::Checked;
pub use self::compilation::Compilation;
pub use self::decks::read_deck;
pub use self::link::LinkedFiles;
pub use self::once::{
    compile, compile_bundled, compile_whole, compile_with, compile_with_lints,
    compile_with_position,
};
pub use self::options::Options;
pub use self::session::Session;
pub use self::suggesting::Suggestion;
pub use self::testing::{TestFailure, TestResult};
