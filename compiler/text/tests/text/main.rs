//! Tests of the text that is written for cards.

mod cards;
mod grammar;
mod prompts;
mod voice;

use evc_driver::Tests;
use evc_testing::{Shelf, rendered_errors};

/// The text of the card called "Probe".
#[track_caller]
fn probe_text(shelf: &Shelf) -> String {
    let compiled = shelf.compile(Tests::None);
    assert_eq!(rendered_errors(&compiled), "");
    let rules = compiled.rules().unwrap();
    rules.card("Probe").unwrap().text().to_owned()
}
