//! Finds the heading of an item that has a syntax error. A card then keeps its name and a rule its
//! words, so that what names them does not fail too.

use crate::lexer::row_length;
use crate::{Atom, AtomKind, Gap, Span, Token, TokenKind, unescaped};

const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];

/// The tokens of the heading that can be read. If the quotes of a name are at fault, they are the
/// words before it, and the name comes apart.
pub(crate) fn heading<'a>(source: &str, tokens: &[Token<'a>]) -> (Vec<Token<'a>>, Option<Atom>) {
    match misquoted_name(source, tokens) {
        Some((words, name)) => (tokens[..words].to_vec(), Some(name)),
        None => (readable_start(tokens), None),
    }
}

/// Up to the body or the end of the row, without stray characters and unpaired brackets.
fn readable_start<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut heading: Vec<Token<'a>> = Vec::new();
    let (mut depth, mut whole) = (0, 0);
    for token in tokens {
        match token.kind {
            TokenKind::Symbol('(') if depth < crate::MAX_NESTING => depth += 1,
            TokenKind::Symbol(')') if depth > 0 => depth -= 1,
            TokenKind::Symbol(':') if depth > 0 => {}
            TokenKind::Symbol('{' | '}' | '(' | ')' | ':' | ';') => break,
            TokenKind::LineBreak | TokenKind::Comment => break,
            TokenKind::Text { is_closed: false } => break,
            TokenKind::Symbol(symbol) if !"<>=+-−*/,".contains(symbol) => continue,
            _ => {}
        }
        heading.push(token.clone());
        if depth == 0 && token.kind != TokenKind::Symbol(',') {
            whole = heading.len();
        }
    }
    heading.truncate(whole);
    heading
}

/// In `unit "Old Oak {`, `unit Old Oak" {` or `unit 'Old Oak' {`: how many words come before the
/// name, and the name.
fn misquoted_name(source: &str, tokens: &[Token<'_>]) -> Option<(usize, Atom)> {
    let start = tokens.first()?.range.start;
    let row = &source[start..][..row_length(&source[start..])];
    let heading = row.split('{').next()?.trim_end();
    let end = start + heading.len();
    let tokens = &tokens[..tokens.partition_point(|token| token.range.start < end)];
    let is_well_quoted = |token: &Token<'_>| match token.kind {
        TokenKind::Text { is_closed } => is_closed && token.range.end <= end,
        TokenKind::Symbol(symbol) => !QUOTES.contains(&symbol),
        _ => true,
    };
    if tokens.iter().all(is_well_quoted) {
        return None;
    }
    let is_small = |token: &&Token<'_>| token.written.starts_with(char::is_lowercase);
    let mut words = tokens.iter().take_while(is_small).count();
    let name_at = |words: usize| {
        let written = &source[tokens.get(words)?.range.start..end];
        let name = written.strip_prefix(QUOTES).unwrap_or(written);
        let name = name.strip_suffix(QUOTES).unwrap_or(name);
        (!name.is_empty()).then_some((written, name))
    };
    if name_at(words).is_none() {
        words = words.min(1);
    }
    let (written, name) = name_at(words)?;
    let is_name = words > 0 && !written.starts_with(['(', ':', '=', ',']);
    is_name.then(|| {
        let name = Atom {
            kind: AtomKind::Text(unescaped(name)),
            span: Span::new(end - written.len(), end),
            gap: Gap::Space,
        };
        (words, name)
    })
}
