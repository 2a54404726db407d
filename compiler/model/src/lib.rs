//! What all stages of the compiler share: the typed tree of a game, places in its sources, and
//! diagnostics. It reads no source and writes no code.

pub mod behaviour;
mod code;
mod diagnostic;
mod game;
pub mod limits;
mod lint_level;
pub mod printed;
mod render;
pub mod retire;
mod severity;
mod site;
mod sources;
mod stack;
mod usage;

pub use code::Code;
pub use diagnostic::{Diagnostic, Expectation, Fix, TextEdit};
pub use game::*;
pub use lint_level::LintLevel;
pub use severity::Severity;
pub use site::{ItemId, Site};
pub use sources::{Location, Origin, Source as SourceFile, Sources};
pub use stack::with_room;
pub use usage::Usage;

/// Long work asks this often, and gives up once it says yes.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);
