//! Finds the cards and other items in a file, however broken they are.

use std::ops::Range;

use evc_dsl::{Token, TokenKind, tokens, unescaped};
use evc_resolve::declare::begins_rule;
use evc_terms::names;

/// The words that may stand before a card's kind.
pub(super) const CARD_PREFIXES: [&str; 3] = ["override", "draft", "uncollectible"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardOutline {
    pub name: String,
    /// Between the quotes.
    pub name_range: Range<usize>,
    pub kind: String,
    /// It is a whole family. The name and the kind are those on its first card's line.
    pub is_family: bool,
    /// Its rows, without the last line break.
    pub range: Range<usize>,
}

/// A card, a rule or a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemOutline {
    /// The word that declares it, such as "verb", or a card's kind.
    pub sort: String,
    pub is_card: bool,
    /// A phrase has its holes in it.
    pub name: String,
    pub name_range: Range<usize>,
    pub range: Range<usize>,
}

/// It is quick enough to run on every keystroke, since it parses nothing.
pub fn outline(text: &str) -> Vec<CardOutline> {
    let items = evc_dsl::item_spans(text).into_iter();
    items.filter_map(|span| card(text, span.range())).collect()
}

pub fn items(text: &str) -> Vec<ItemOutline> {
    let item = |span: evc_dsl::Span| match card(text, span.range()) {
        Some(card) => Some(ItemOutline {
            sort: card.kind,
            is_card: true,
            name: card.name,
            name_range: card.name_range,
            range: card.range,
        }),
        None => heading(&text[span.range()]).map(|rule| ItemOutline {
            name_range: span.start + rule.name_range.start..span.start + rule.name_range.end,
            range: span.range(),
            ..rule
        }),
    };
    evc_dsl::item_spans(text)
        .into_iter()
        .filter_map(item)
        .collect()
}

/// Of any item but a card. Its name is its heading, up to its settings or its formula.
pub(super) fn heading(source: &str) -> Option<ItemOutline> {
    let mut tokens = tokens(source)
        .skip_while(|token| token.written == "override")
        .peekable();
    let sort = tokens.next().filter(|first| begins_rule(first.written))?;
    let mut depth = 0_usize;
    let name: Vec<Token<'_>> = match tokens.next_if(|token| token.inside().is_some()) {
        Some(quoted) => vec![quoted],
        None => (tokens.take_while(|token| {
            depth += usize::from(token.written == "(");
            depth = depth.saturating_sub(usize::from(token.written == ")"));
            let is_end = matches!(
                token.written,
                "{" | ":" | "=" | "," | "reads" | "builtin" | "replaces"
            );
            depth > 0 || !(is_end || token.kind == TokenKind::Comment)
        }))
        .collect(),
    };
    let (first, last) = (name.first().unwrap_or(&sort), name.last().unwrap_or(&sort));
    let name_range = first.inside().unwrap_or(first.range.start..last.range.end);
    Some(ItemOutline {
        sort: sort.written.to_owned(),
        is_card: false,
        name: names::tidy(&unescaped(&source[name_range.clone()])),
        name_range,
        range: 0..source.len(),
    })
}

fn card(text: &str, range: Range<usize>) -> Option<CardOutline> {
    let source = &text[range.clone()];
    let mut heading = tokens(source);
    let mut words = Vec::new();
    let mut name = loop {
        match heading.next()? {
            token if token.kind == TokenKind::Word => words.push(token.written),
            token => break token,
        }
    };

    let is_family = words
        .strip_prefix(&["override"])
        .unwrap_or(&words)
        .starts_with(&["for", "each"]);
    if is_family {
        while name.inside().is_none() {
            match name.kind {
                TokenKind::Word => words.push(name.written),
                _ => words.clear(),
            }
            name = heading.next()?;
        }
    }
    let is_prefix = |word: &&&str| CARD_PREFIXES.contains(word);
    let kind = &words[words.iter().take_while(is_prefix).count()..];
    let is_card = match kind {
        [] | ["use" | "game" | "test" | "given" | "variant", ..] => false,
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
        is_family,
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
