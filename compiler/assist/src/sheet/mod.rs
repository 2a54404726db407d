//! A game's cards as a spreadsheet, and a spreadsheet's changes as edits of their source.
//!
//! A cell changes a card only if it says something else than an export would put there now.

mod cells;
mod columns;
mod export;
mod import;
mod importer;
mod row;
mod trial;

pub use export::{CardSheet, card_sheet};
pub use import::{BadCell, Change, Import, ImportError, import, is_card_table, may_be_card_table};
