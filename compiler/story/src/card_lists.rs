//! Lists of cards of the set, as decks, shops and bans have them.

use evc_bytecode::{DesignId, MAX_CARDS};
use evc_model::{Code, Ty, printed};
use evc_resolve::{Parser, Tok, Use, selection};

/// `3 "Owl", "Fox"`, with a card for each copy.
pub(super) fn copies(parser: &mut Parser<'_>) -> Option<Vec<DesignId>> {
    Some(parser.separated("and", run_of_copies)?.concat())
}

pub(super) fn run_of_copies(parser: &mut Parser<'_>) -> Option<Vec<DesignId>> {
    let start = parser.at;
    let count = parser.natural().unwrap_or(1);
    if !(1..=MAX_CARDS as i64).contains(&count) {
        let help = format!("Write a number from 1 to {MAX_CARDS}.");
        let message = "there cannot be so many copies";
        return parser.refuse(start, Code::OutOfRange, message, &help);
    }
    Some(vec![parser.card_name()?; count as usize])
}

/// `"Owl", "Fox" and common RED units`, with each card once.
pub(super) fn pool(parser: &mut Parser<'_>) -> Option<Vec<DesignId>> {
    let parts = parser.separated("and", |parser| match parser.peek() {
        Some(Tok::Text(_)) => Some(vec![parser.card_name()?]),
        _ => described(parser),
    })?;
    let mut cards = parts.concat();
    cards.sort_unstable();
    cards.dedup();
    Some(cards)
}

fn described(parser: &mut Parser<'_>) -> Option<Vec<DesignId>> {
    let start = parser.at;
    let selection = selection::read(parser, Use::Test)?;
    let (cards, is_exact) = printed::pool(parser.model, &selection);
    if selection.item == Ty::Player || !is_exact || !selection.is_a_test() {
        let message = "which cards these are is known only during a game";
        let help = "Describe them by what is printed on them, or name them.";
        return parser.refuse(start, Code::BadDeclaration, message, help);
    }
    if cards.is_empty() {
        let help = "Check its kind, its adjectives and its numbers.";
        return parser.refuse(
            start,
            Code::NeverMatches,
            "no card of the set is this",
            help,
        );
    }
    Some(cards)
}
