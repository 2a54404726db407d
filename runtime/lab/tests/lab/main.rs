//! Tests of the lab, on small sets with cards whose worth is known.

#![allow(clippy::disallowed_methods)]

mod balance;
mod optimize;
mod stored;

use evc_testing::{Shelf, samples};
use evc_vm::{Deck, Rules};

fn peers_and(more: &str) -> Shelf {
    Shelf::with_source(&samples::peers_and(more))
}

fn deck(rules: &Rules, name: &str) -> Deck {
    rules.decks().find(|deck| deck.name() == name).unwrap()
}
