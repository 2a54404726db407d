//! Card text as words and icons, each with its style.

use evc_terms::markup;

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
    let spans = markup::runs(text).into_iter().map(|(words, look)| Span {
        content: match look.is_icon {
            true => Content::Icon(emblem(words)),
            false => Content::Words(words.to_owned()),
        },
        style: Style {
            is_bold: look.is_bold,
            is_italic: look.is_italic,
        },
        points: look.points,
    });
    spans.collect()
}
