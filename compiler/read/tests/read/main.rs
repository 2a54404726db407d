//! Tests of reading a text as a card.

mod drafts;
mod mending;
mod suggestions;

use evc_driver::{Compilation, Tests};
use evc_testing::{Shelf, rendered_errors, repository};

#[track_caller]
fn compiled(shelf: &Shelf) -> Compilation {
    let game = shelf.compile(Tests::None);
    assert_eq!(rendered_errors(&game), "");
    game
}

fn hearthstone() -> Compilation {
    compiled(&Shelf::at(repository().join("tests/peers/hearthstone")))
}
