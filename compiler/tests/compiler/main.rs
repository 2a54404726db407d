//! Tests of the whole compiler, on sources in memory.

mod depth;
mod editing;
mod games;
mod limits;
mod meaning;
mod messages;
mod random_cards;
mod sheets;
mod sheets_from_others;
mod table_layout;
mod tricks;
mod variants;
