//! One slip of the hand in a real game gives one error at most.
//!
//! A slip in a name where it is declared is left out. It only gives the thing another name, and
//! then each use of the old one is rightly an error. So is a lost `:` or `,`, which joins words
//! into a longer name.

use std::ops::Range;

use evc_driver::Tests;
use evc_dsl::{Token, TokenKind, tokens};
use evc_testing::{Shelf, check, rendered_errors, repository};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const SOURCES: [(&str, &str); 12] = [
    ("arena", "cards.evc"),
    ("arena", "rules.evc"),
    ("bazaar", "cards.evc"),
    ("bazaar", "rules.evc"),
    ("bazaar", "rules/playing.evc"),
    ("cardio", "rules.evc"),
    ("reapers", "rules.evc"),
    ("relics", "rules.evc"),
    ("relics", "rules/fight.evc"),
    ("templates/starter", "cards.evc"),
    ("templates/starter", "rules.evc"),
    ("templates/starter", "tests/cards.evc"),
];

#[derive(Clone, Copy, Debug)]
enum Slip {
    LostBracket,
    LostOpeningQuote,
    LostClosingQuote,
    Stray(char),
    /// Two letters change places in the first word of a row.
    Misspelt,
}

impl Slip {
    /// What it puts in place of which bytes, if it can happen to this token.
    fn at(self, token: &Token<'_>, text: &str) -> Option<(Range<usize>, String)> {
        let Range { start, end } = token.range;
        let is_text = token.written.starts_with('"');
        let begins_row = text[..start].trim_end_matches(' ').ends_with('\n');
        let follows_comma = text[..start].trim_end().ends_with(',');
        match self {
            Self::LostBracket if "{}()".contains(token.written) => Some((start..end, "".into())),
            Self::LostOpeningQuote if is_text => Some((start..start + 1, "".into())),
            Self::LostClosingQuote if is_text => Some((end - 1..end, "".into())),
            Self::Stray(stray) if token.kind == TokenKind::Word => Some((end..end, stray.into())),
            Self::Misspelt if begins_row && !follows_comma => {
                let mut letters: Vec<char> = token.word()?.chars().collect();
                letters.get_mut(1..3)?.reverse();
                Some((start..end, letters.into_iter().collect()))
            }
            _ => None,
        }
    }
}

fn slips() -> impl Strategy<Value = Slip> {
    prop_oneof![
        Just(Slip::LostBracket),
        Just(Slip::LostOpeningQuote),
        Just(Slip::LostClosingQuote),
        select(&['.', '"', '(', ')', '{', '}', '['][..]).prop_map(Slip::Stray),
        Just(Slip::Misspelt),
    ]
}

#[test]
fn one_slip_gives_one_error() {
    let cases = (select(&SOURCES[..]), slips(), any::<Index>());
    check(200, cases, |((game, file), slip, place)| {
        let mut shelf = Shelf::copy_of(&repository().join("games").join(game));
        let mut text = shelf.text(file);
        let edits: Vec<_> = tokens(&text).filter_map(|it| slip.at(&it, &text)).collect();
        let (range, new) = place.get(&edits);
        let row = text[..range.start].matches('\n').count();
        text.replace_range(range.clone(), new);
        shelf.write(file, &text);
        let compilation = shelf.compile(Tests::Own);
        let errors = compilation.diagnostics().iter().filter(|it| it.is_error());
        let (count, errors) = (errors.count(), rendered_errors(&compilation));
        let row = text.lines().nth(row).unwrap_or_default();
        match slip {
            // It may swap two letters that are the same.
            Slip::Misspelt => assert!(count <= 1, "{row}\n{errors}"),
            _ => assert_eq!(count, 1, "{row}\n{errors}"),
        }
    });
}
