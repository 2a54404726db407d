//! The declarations that a bundle was compiled from.

use serde::{Deserialize, Serialize};

/// Items that follow one another in one file. Play never reads them; they let the compiler check a
/// table of texts, or read a typed position, against a bundle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourcePart {
    pub file: String,
    /// It is the set's own, and not part of a game that the set uses.
    pub is_own: bool,
    pub text: String,
}
