//! The syntax tree.

use crate::{Span, SyntaxError};

/// A parsed source file. Its top-level lines are its items.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct File {
    pub items: Vec<Line>,
    /// The comments after the last item.
    pub closing_comments: Vec<Comment>,
    pub errors: Vec<SyntaxError>,
}

/// What one [`Piece`](crate::Piece) of a file holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Item {
    /// One, unless several share a row. Of a damaged item there is the heading at most.
    pub lines: Vec<Line>,
    pub error: Option<SyntaxError>,
}

/// A run of atoms, and the lines that belong to it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Line {
    /// Never empty.
    pub atoms: Vec<Atom>,
    pub body: Option<Body>,
    pub span: Span,
    pub comments_above: Vec<Comment>,
    pub comment_after: Option<Comment>,
    pub after_blank_line: bool,
    /// Whether it begins on the row where the line before it ends.
    pub shares_row: bool,
    /// The item has a syntax error, and only its heading could be read.
    pub damaged: bool,
    /// The rows under a damaged heading that can be read alone.
    pub salvaged: Vec<Line>,
}

impl Line {
    /// The span of the atoms, without the body.
    pub fn heading_span(&self) -> Span {
        match (self.atoms.first(), self.atoms.last()) {
            (Some(first), Some(last)) => first.span.to(last.span),
            _ => self.span,
        }
    }

    /// The lines of the body, if there is one.
    pub fn children(&self) -> &[Line] {
        self.body.as_ref().map_or(&[], |body| &body.lines)
    }

    /// The first atom, if it is a word.
    pub fn first_word(&self) -> Option<&str> {
        match &self.atoms.first()?.kind {
            AtomKind::Word(word) => Some(word),
            _ => None,
        }
    }
}

/// The lines after a colon or between braces.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    pub lines: Vec<Line>,
    pub layout: Layout,
    /// The comment on the row of the opening brace.
    pub opening_comment: Option<Comment>,
    pub closing_comments: Vec<Comment>,
}

/// How the author wrote a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `heading: step; step`
    Colon,
    /// `heading { step; step }`
    OneRow,
    /// Braces, with rows between them.
    Rows,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Atom {
    pub kind: AtomKind,
    pub span: Span,
    /// The space before it.
    pub gap: Gap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtomKind {
    Word(String),
    Number(i64),
    /// Quoted text, with its escapes resolved.
    Text(String),
    Symbol(&'static str),
    /// Atoms in round brackets.
    Group(Vec<Atom>),
    /// A comment inside a line that goes on in the next row.
    Comment(String),
}

/// Atoms are equal when they say the same, wherever they stand.
impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for Atom {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Space,
    /// Two spaces or more, which set a card's attributes apart.
    Wide,
    LineBreak,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comment {
    /// With its `#`.
    pub text: String,
    pub span: Span,
    pub after_blank_line: bool,
}
