//! How large a game may be. Each limit is far above real use, and keeps a compilation's time and
//! memory within bounds.

use std::io;

use evc_dsl::{AtomKind, Line};
use evc_runtime::MAX_CARDS;

use crate::declare::{begins_rule, is_table_row};
use crate::load::{Item, is_test};
use crate::{Diagnostic, Site};

const MAX_SOURCE_BYTES: usize = 16 << 20;
const MAX_ITEMS: usize = 200_000;
/// Each level of a card counts.
const MAX_DESIGNS: usize = 100_000;
/// Every line is tried against every phrase.
const MAX_RULES: usize = 5_000;
/// The cards that all tests lay out and expect, since `9999 "Owl"` is short to write.
const MAX_TEST_CARDS: usize = 2_000_000;
/// Each is a whole game to compile.
pub(crate) const MAX_VARIANTS: usize = 100;
pub(crate) const MAX_MEMBERS: usize = 1_000;
pub(crate) const MAX_NAME_LENGTH: usize = 200;
/// The instructions, the values worked out for them, and the entries of all pools.
pub(crate) const MAX_PROGRAM_SIZE: usize = 10_000_000;
/// To explain a mistake takes long, and nobody reads more of them.
pub(crate) const MAX_ERRORS: usize = 1_000;
/// After so many cards or tests, the errors are counted.
pub(crate) const BATCH: usize = 500;

/// What the files that have been read hold, all together.
#[derive(Clone, Default)]
pub(crate) struct SourceSize {
    bytes: usize,
    items: usize,
}

impl SourceSize {
    pub fn add_bytes(&mut self, bytes: usize) -> io::Result<()> {
        let most = format!("{} MB", MAX_SOURCE_BYTES >> 20);
        add_within(&mut self.bytes, bytes, MAX_SOURCE_BYTES, &most)
    }

    pub fn add_items(&mut self, items: usize) -> io::Result<()> {
        let most = format!("{MAX_ITEMS} cards, rules and tests");
        add_within(&mut self.items, items, MAX_ITEMS, &most)
    }
}

fn add_within(total: &mut usize, more: usize, most: usize, in_words: &str) -> io::Result<()> {
    if *total + more > most {
        let cause = format!("a game's sources cannot have more than {in_words}");
        return Err(io::Error::other(cause));
    }
    *total += more;
    Ok(())
}

/// The first item that is too much. It goes by the words alone, before anything is built of them.
pub(crate) fn excess(items: &[Item]) -> Option<Diagnostic> {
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
        Some(too_many(&most, Site::new(item.file, line.heading_span())))
    })
}

pub(crate) fn too_many(most: &str, site: Site) -> Diagnostic {
    let message = format!("a game cannot have more than {most}");
    Diagnostic::error("too-many", site, message)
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

pub(crate) fn has_too_many_errors(diagnostics: &[Diagnostic]) -> bool {
    let mut errors = diagnostics.iter().filter(|found| found.is_error());
    diagnostics.len() > MAX_ERRORS && errors.nth(MAX_ERRORS).is_some()
}

/// Keeps the first errors, in the order of the files, and says where the others begin.
pub(crate) fn cut_short(diagnostics: &mut Vec<Diagnostic>) {
    if !has_too_many_errors(diagnostics) {
        return;
    }
    diagnostics.retain(Diagnostic::is_error);
    diagnostics.sort_by_key(|found| found.site);
    let next = diagnostics[MAX_ERRORS].site;
    diagnostics.truncate(MAX_ERRORS);
    let message = format!("there are more than {MAX_ERRORS} errors, so the check ends here");
    let help = "Many errors often have one cause. Mend the first, and check again.";
    diagnostics.push(Diagnostic::error("too-many", next, message).help(help));
}
