//! Turns parsed lines into the typed tree. [`declare`] collects the names, a [`Resolver`] finds the
//! phrases in each line, and [`check`] refuses what can never work.

pub mod check;
pub mod declare;
mod excess;
mod resolve;

pub use excess::excess;
pub use resolve::*;
