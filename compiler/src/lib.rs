//! Compiles a card game.

pub use evc_driver::{Asset, BUILT_IN, Compilation, Files, Tests, compile};
