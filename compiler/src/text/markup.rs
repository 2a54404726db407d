//! Splits a text into its tags, icons, slots and letters. It judges nothing.

use std::ops::Range;

/// Longer runs in brackets are prose.
const MAX_TAG_LENGTH: usize = 60;

#[derive(Clone, Debug)]
pub(crate) struct Tag<'a> {
    pub name: &'a str,
    /// What follows an `=`.
    pub value: Option<&'a str>,
    pub is_closing: bool,
    pub range: Range<usize>,
}

pub(super) enum Piece<'a> {
    Tag(Tag<'a>),
    /// The name between `[icon]` and `[/icon]`.
    Icon(&'a str),
    /// The name between braces.
    Slot(&'a str),
    Character(char),
}

pub(super) fn pieces(written: &str) -> impl Iterator<Item = (Piece<'_>, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, &written[at..]);
        let first = rest.chars().next()?;
        let found = match first {
            '[' => icon(rest).or_else(|| tag(rest, start)),
            '{' => slot(rest),
            _ => None,
        };
        let (piece, length) = found.unwrap_or((Piece::Character(first), first.len_utf8()));
        at += length;
        Some((piece, start..at))
    })
}

fn icon(rest: &str) -> Option<(Piece<'_>, usize)> {
    let inner = rest.strip_prefix("[icon]")?;
    let (name, after) = inner.split_at(inner.find('[')?);
    let after = after.strip_prefix("[/icon]")?;
    Some((Piece::Icon(name), rest.len() - after.len()))
}

fn tag(rest: &str, start: usize) -> Option<(Piece<'_>, usize)> {
    let inner = enclosed(rest, b']')?;
    let body = inner.strip_prefix('/').unwrap_or(inner);
    let (name, value) = match body.split_once('=') {
        Some((name, value)) => (name, Some(value)),
        None => (body, None),
    };
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let length = inner.len() + 2;
    let tag = Tag {
        name,
        value,
        is_closing: body.len() < inner.len(),
        range: start..start + length,
    };
    is_name.then_some((Piece::Tag(tag), length))
}

fn slot(rest: &str) -> Option<(Piece<'_>, usize)> {
    let name = enclosed(rest, b'}')?;
    Some((Piece::Slot(name), name.len() + 2))
}

/// What stands between the bracket that `rest` begins with and the closing one.
fn enclosed(rest: &str, closing: u8) -> Option<&str> {
    let (&opening, later) = rest.as_bytes().split_first()?;
    let mut near = later.iter().take(MAX_TAG_LENGTH);
    let length = near.position(|&byte| byte == closing || byte == opening)?;
    (later[length] == closing).then(|| &rest[1..=length])
}
