//! Refuses a game that is too large, before anything is built of it.

use evc_bytecode::MAX_CARDS;
use evc_dsl::{AtomKind, Line};
use evc_load::{Item, is_test};
use evc_model::Diagnostic;
use evc_model::limits::MAX_DESIGNS;
use evc_model::limits::{MAX_SOURCE_BYTES, too_many};

use crate::declare::{begins_rule, is_table_row};

/// Every line is tried against every phrase.
const MAX_RULES: usize = 5_000;
/// The cards that all tests lay out and expect, since `9999 "Owl"` is short to write.
const MAX_TEST_CARDS: usize = 2_000_000;

/// The first item that is too much. It goes by the words alone, before anything is built of them.
pub fn excess(items: &[Item]) -> Option<Diagnostic> {
    let (mut rules, mut designs, mut card_bytes, mut test_cards) = (0, 0, 0, 0);
    let (mut file, mut shared_cards) = (0, 0);
    items.iter().find_map(|item| {
        if std::mem::replace(&mut file, item.file) != item.file {
            shared_cards = 0;
        }
        let line = &item.line;
        match line.first_word().unwrap_or_default() {
            "given" => shared_cards += cards_named(line),
            _ if is_test(line) => test_cards += shared_cards + cards_named(line),
            word if begins_rule(word) => rules += 1,
            _ => {
                let levels = levels(line);
                designs += levels;
                card_bytes += levels * line.span.range().len();
            }
        }
        let most = if rules > MAX_RULES {
            format!("{MAX_RULES} rules")
        } else if designs > MAX_DESIGNS {
            format!("{MAX_DESIGNS} cards, each level counted")
        } else if card_bytes > MAX_SOURCE_BYTES {
            format!("{} MB of cards, each level counted", MAX_SOURCE_BYTES >> 20)
        } else if test_cards + shared_cards > MAX_TEST_CARDS {
            format!("{MAX_TEST_CARDS} cards in all its tests")
        } else {
            return None;
        };
        Some(too_many(&most, item.heading()))
    })
}

/// Roughly, with a comma after each value.
fn levels(card: &Line) -> usize {
    let rows = card.children().iter().filter(|line| is_table_row(line));
    let atoms = |row: &Line| row.children().iter().map(|line| line.atoms.len()).sum();
    rows.map(|row| usize::div_ceil(atoms(row), 2))
        .fold(1, usize::max)
}

fn cards_named(line: &Line) -> usize {
    let counts = (line.atoms.windows(2)).map(|pair| match (&pair[0].kind, &pair[1].kind) {
        (&AtomKind::Number(count), AtomKind::Text(_)) => count,
        (&AtomKind::Number(count), AtomKind::Word(word)) if word == "nothing" => count,
        (_, kind) => matches!(kind, AtomKind::Text(_)).into(),
    });
    let own = counts.map(|count| (count as usize).min(MAX_CARDS));
    own.chain(line.children().iter().map(cards_named)).sum()
}
