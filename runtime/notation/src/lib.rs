//! How play is written down: a [`Move`], an [`Outcome`] of chance, a [`Position`] and a test's
//! [scenario].
//!
//! The compiler writes these and the VM reads them. They are plain data, so that the compiler needs
//! no VM for them.

pub mod keys;
mod moves;
mod outcome;
mod position;
pub mod scenario;

pub use moves::Move;
pub use outcome::{Need, Outcome};
pub use position::Position;
