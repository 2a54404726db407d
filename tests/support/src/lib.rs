//! What the tests of several crates share: games from files in memory ([`Shelf`]), the built-in
//! games, and properties that are seeded and shrink ([`check`]).
//!
//! It needs neither the command nor a window, so a test that uses it builds neither. It is for a
//! crate's `tests/` folder: to the unit tests of a crate that it depends on, its types are foreign.

mod games;
mod optimiser;
mod properties;
pub mod samples;
mod shelf;
pub mod timing;

use std::path::Path;

pub use games::{
    EVIL_CARDS, GAMES, PROOFS, all_games, built_in, bundle_of, full_table, random_move,
};
pub use optimiser::play_both_ways;
pub use properties::{Choices, check, choices, damaged};
pub use shelf::{Shelf, assert_tests_pass, rendered, rendered_errors};

pub fn repository() -> &'static Path {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.ancestors().nth(2).unwrap()
}
