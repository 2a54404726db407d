//! Splits a text into its tags, icons, slots and letters. It judges nothing.

use std::ops::Range;

/// Longer runs in brackets are prose.
const MAX_TAG_LENGTH: usize = 60;

pub const TAG_NAMES: [&str; 4] = ["icon", "i", "b", "font_size"];

/// People who know HTML write these.
const HTML_NAMES: [&str; 6] = ["i", "b", "u", "em", "strong", "br"];

#[derive(Clone, Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    /// What follows an `=`.
    pub value: Option<&'a str>,
    pub is_closing: bool,
    /// It was meant for a tag, but its brackets or spaces are wrong.
    pub is_broken: bool,
    pub range: Range<usize>,
}

pub enum Piece<'a> {
    Tag(Tag<'a>),
    /// The name between `[icon]` and `[/icon]`.
    Icon(&'a str),
    /// The name between braces.
    Slot(&'a str),
    Character(char),
}

pub fn pieces(written: &str) -> impl Iterator<Item = (Piece<'_>, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, &written[at..]);
        let first = rest.chars().next()?;
        let found = match first {
            '[' => (icon(rest).or_else(|| tag(rest, start))).or_else(|| broken_tag(rest, start)),
            '<' => html_tag(rest, start),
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
        is_broken: false,
        range: start..start + length,
    };
    is_name.then_some((Piece::Tag(tag), length))
}

/// "[/i", "[ b ]", "[font_size 12]"
fn broken_tag(rest: &str, start: usize) -> Option<(Piece<'_>, usize)> {
    let inner = rest[1..].trim_start_matches(' ');
    let body = inner.trim_start_matches(['/', '\\']);
    let is_here = |name: &&str| {
        (body.strip_prefix(*name)).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
    };
    let name = TAG_NAMES
        .into_iter()
        .find(is_here)
        .or(body.starts_with(']').then_some(""))?;
    let after_name = &body[name.len()..];
    let after_value =
        after_name.trim_start_matches(|c: char| " =/".contains(c) || c.is_ascii_digit());
    let length = rest.len() - after_value.strip_prefix(']').unwrap_or(after_name).len();
    let is_closing = body.len() < inner.len();
    (is_closing || !name.is_empty()).then(|| broken(name, is_closing, start, length))
}

fn html_tag(rest: &str, start: usize) -> Option<(Piece<'_>, usize)> {
    let inner = enclosed(rest, b'>')?;
    let name = inner.trim_matches(['/', ' ']);
    (HTML_NAMES.contains(&name))
        .then(|| broken(name, inner.starts_with('/'), start, inner.len() + 2))
}

fn broken(name: &str, is_closing: bool, start: usize, length: usize) -> (Piece<'_>, usize) {
    let tag = Tag {
        name,
        value: None,
        is_closing,
        is_broken: true,
        range: start..start + length,
    };
    (Piece::Tag(tag), length)
}

fn slot(rest: &str) -> Option<(Piece<'_>, usize)> {
    let name = enclosed(rest, b'}').filter(|name| !name.contains('['))?;
    Some((Piece::Slot(name), name.len() + 2))
}

/// What stands between the bracket that `rest` begins with and the closing one.
fn enclosed(rest: &str, closing: u8) -> Option<&str> {
    let (&opening, later) = rest.as_bytes().split_first()?;
    let mut near = later.iter().take(MAX_TAG_LENGTH);
    let length = near.position(|&byte| byte == closing || byte == opening)?;
    (later[length] == closing).then(|| &rest[1..=length])
}
