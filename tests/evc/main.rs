//! Tests of the `evc` command, through the real binary.

mod bundles;
mod card_text;
mod decks;
mod diagnostics;
mod docs;
mod engine;
mod export;
mod faces;
mod faults;
mod files;
mod games;
mod hint;
mod language;
mod mismatch;
mod mutations;
mod optimiser;
mod pictures;
mod play;
mod project;
mod properties;
mod records;
mod sim;
mod sweep;
