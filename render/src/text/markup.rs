//! Reads `[i]`, `[b]`, `[font_size=N]` and `[icon]`. Anything else in brackets is text.

use super::Style;
use crate::icons::Emblem;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub content: Content,
    pub style: Style,
    /// The size that it asks for.
    pub points: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Words(String),
    Icon(Emblem),
}

impl Span {
    /// Brackets in it are not markup.
    pub fn plain(words: &str, style: Style) -> Self {
        Self {
            content: Content::Words(words.to_owned()),
            style,
            points: None,
        }
    }
}

pub(crate) fn read_markup(text: &str, emblem: impl Fn(&str) -> Emblem) -> Vec<Span> {
    let mut reader = Reader::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some((name, after)) = enclosed(rest, "[icon]", "[/icon]") {
            reader.push(Content::Icon(emblem(name.trim())));
            rest = after;
        } else if let Some((tag, after)) = enclosed(rest, "[", "]")
            && reader.obey(tag).is_some()
        {
            rest = after;
        } else {
            reader.letter(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    reader.spans
}

/// What stands between the two marks, if the text begins with the first, and what follows.
fn enclosed<'a>(text: &'a str, opening: &str, closing: &str) -> Option<(&'a str, &'a str)> {
    let inner = text.strip_prefix(opening)?;
    let (name, after) = inner.split_at(inner.find(['[', ']'])?);
    Some((name, after.strip_prefix(closing)?))
}

#[derive(Default)]
struct Reader {
    spans: Vec<Span>,
    bold_depth: usize,
    italic_depth: usize,
    sizes: Vec<u8>,
}

impl Reader {
    /// None for a tag that is not known.
    fn obey(&mut self, tag: &str) -> Option<()> {
        match tag {
            "b" => self.bold_depth += 1,
            "i" => self.italic_depth += 1,
            "/b" => self.bold_depth = self.bold_depth.saturating_sub(1),
            "/i" => self.italic_depth = self.italic_depth.saturating_sub(1),
            "/font_size" => drop(self.sizes.pop()),
            _ => (self.sizes).push(tag.strip_prefix("font_size=")?.parse().ok()?),
        }
        Some(())
    }

    fn setting(&self) -> (Style, Option<u8>) {
        let style = Style {
            is_bold: self.bold_depth > 0,
            is_italic: self.italic_depth > 0,
        };
        (style, self.sizes.last().copied())
    }

    fn push(&mut self, content: Content) {
        let (style, points) = self.setting();
        self.spans.push(Span {
            content,
            style,
            points,
        });
    }

    fn letter(&mut self, letter: char) {
        let setting = self.setting();
        match self.spans.last_mut() {
            Some(Span {
                content: Content::Words(words),
                style,
                points,
            }) if (*style, *points) == setting => words.push(letter),
            _ => self.push(Content::Words(letter.into())),
        }
    }
}
