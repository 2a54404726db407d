//! The language server. It speaks the protocol, and leaves all knowledge of the language to the
//! compiler's `assist`, which the card editor uses too.
//!
//! What a key has changed is checked at once. The whole set is linked on another thread, when the
//! typing pauses or an answer needs it; completion and colours do without the link.
//!
//! It serves the other crates of evc, and is no interface for other programs.

mod addresses;
mod games;
mod places;
mod positions;
mod server;
mod workspace;

use std::io;

use evc_driver::{Files, LintOptions};
use evc_vm::{Card, Rules};
pub use lsp_server::Connection;

/// What the program around the server supplies.
pub struct Host<'a> {
    /// The disk and the built-in games.
    pub files: &'a dyn Files,
    pub lints: LintOptions,
    /// A card in a few rows of plain text.
    pub describe: fn(&Rules, Card<'_>) -> String,
}

/// Serves one client. Says whether it shut the server down in order.
pub fn serve(connection: Connection, host: Host<'_>) -> io::Result<bool> {
    server::run(connection, host).map_err(io::Error::other)
}
