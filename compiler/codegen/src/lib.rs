//! Turns the typed tree into bytecode.
//!
//! [`generate`] writes the program of a whole set, and [`faces`] adds its looks. [`proof_sheet`]
//! writes just enough to draw a few cards.

pub mod faces;
mod generator;

pub use generator::{generate, proof_sheet};
