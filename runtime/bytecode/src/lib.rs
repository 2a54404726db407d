//! What a bundle stores: a game's declarations, and functions in a small typed instruction set.
//!
//! This is the contract between the compiler and the VM, and knows neither. A [`Program`] is
//! [verified](verify()) before it runs. It carries its looks and its campaign along, unread. What
//! lasts is the [stored form](bundle), which has a version.

pub mod bundle;
mod disassemble;
mod instruction;
mod program;
mod source;
mod tidy;
mod verify;
mod zone_set;

pub use bundle::{BundleError, is_bundle};
pub use disassemble::disassemble;
pub use evc_terms::ids::*;
pub use instruction::{
    Comparison, Instruction, MeldPart, Operator, Property, Query, Register, Target, Value,
};
pub use program::*;
pub use source::SourcePart;
pub use tidy::{keep, tidy};
pub use verify::verify;
pub use zone_set::ZoneSet;

/// The most seats at a table. Who knows a card is one bit for each.
pub const MAX_SEATS: usize = 8;
/// The most registers in a function, so that one byte names each.
pub const MAX_REGISTERS: usize = 256;
/// The most kinds, zones, or tags in a set. A set of them is the bits of one number.
pub const MAX_SET_SIZE: usize = 62;
/// The most attributes in a game, those that the compiler adds included.
pub const MAX_ATTRIBUTES: usize = 1000;
/// The most slots in a zone.
pub const MAX_SLOTS: u16 = 1000;
/// The most cards in one game, those that have left it included.
pub const MAX_CARDS: usize = 20_000;
