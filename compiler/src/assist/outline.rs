//! Finds the cards in a file, however broken they are.

use std::ops::Range;

use evc_runtime::names;

use super::lexer::{Kind, Token, tokens, unescaped};
use crate::declare::begins_rule;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardOutline {
    pub name: String,
    /// Between the quotes.
    pub name_range: Range<usize>,
    pub kind: String,
    /// Its rows, without the last line break.
    pub range: Range<usize>,
}

/// It is quick enough to run on every keystroke, since it parses nothing.
pub fn outline(text: &str) -> Vec<CardOutline> {
    let items = evc_dsl::item_spans(text).into_iter();
    items.filter_map(|span| card(text, span.range())).collect()
}

fn card(text: &str, range: Range<usize>) -> Option<CardOutline> {
    let source = &text[range.clone()];
    let mut heading = tokens(source);
    let mut words = Vec::new();
    let name = loop {
        match heading.next()? {
            token if token.kind == Kind::Word => words.push(token.written),
            token => break token,
        }
    };
    let is_prefix = |word: &&&str| matches!(**word, "override" | "draft" | "uncollectible");
    let kind = &words[words.iter().take_while(is_prefix).count()..];
    let is_card = match kind {
        [] | ["use" | "game" | "test" | "given", ..] => false,
        // A kind may be called like a rule, as in `action "Name"`.
        [_] => true,
        [first, ..] => !begins_rule(first),
    };
    // An indented `flavor "…"` has slipped out of a card whose brace is missing.
    let is_stray = source.starts_with([' ', '\t']) && !source[name.range.end..].contains('{');
    let inside = name_range(source, &name).filter(|_| is_card && !is_stray)?;
    Some(CardOutline {
        name: names::tidy(&unescaped(&source[inside.clone()])),
        name_range: range.start + inside.start..range.start + inside.end,
        kind: kind.join(" "),
        range,
    })
}

/// A name that lacks its closing quote ends before the brace.
fn name_range(source: &str, name: &Token<'_>) -> Option<Range<usize>> {
    let mut inside = name.inside()?;
    if inside.end == name.range.end {
        inside.end = inside.start + source[inside.clone()].trim_end_matches(['{', ' ']).len();
    }
    Some(inside)
}
