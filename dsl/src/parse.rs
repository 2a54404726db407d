//! Builds the syntax tree from what the grammar matched.

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};

use crate::split::{Piece, is_blank, split};
use crate::{Atom, AtomKind, Body, Comment, File, Gap, Layout, Line, Span, SyntaxError};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

const SYMBOLS: [&str; 11] = ["<=", ">=", "<", ">", "=", "+", "-", "*", "/", ",", ":"];

/// Reads a source file. An item with a syntax error is reported, and the next one is read.
pub fn parse(source: &str) -> File {
    let mut items = Sequence::new(source, 0);
    let mut errors = Vec::new();
    for piece in split(source) {
        items.add_comment_rows(piece.span.start);
        if let Err(error) = read_piece(source, &piece, &mut items) {
            errors.push(error);
            if let Some(heading) = salvage_heading(source, piece.span) {
                items.add_line(heading);
            }
            items.end = piece.span.end;
        }
    }
    items.add_comment_rows(source.len());
    File {
        items: items.lines,
        closing_comments: items.comments,
        errors,
    }
}

fn read_piece(source: &str, piece: &Piece, items: &mut Sequence<'_>) -> Result<(), SyntaxError> {
    if let Some(error) = &piece.error {
        return Err(error.clone());
    }
    let base = piece.span.start;
    let pairs = Grammar::parse(Rule::item, &source[piece.span.range()]).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        SyntaxError::stopped_at(source, base + offset)
    })?;
    Builder { source, base }.add_all(pairs, items)
}

/// Reads a damaged item up to its body, so that what it declares is still known.
fn salvage_heading(source: &str, span: Span) -> Option<Line> {
    let row = source[span.range()].lines().next()?;
    let heading = &row[..row.rfind('{')?];
    if split(heading).first()?.error.is_some() {
        return None;
    }
    let pair = Grammar::parse(Rule::item, heading).ok()?.next()?;
    let base = span.start;
    let mut line = Builder { source, base }.line(pair).ok()?;
    line.body = None;
    line.damaged = true;
    line.span.end = span.end;
    (!line.atoms.is_empty()).then_some(line)
}

/// Lines in a row, which takes care of the comments and blank rows between them.
struct Sequence<'a> {
    source: &'a str,
    lines: Vec<Line>,
    comments: Vec<Comment>,
    /// Where the last line or comment ends.
    end: usize,
}

impl<'a> Sequence<'a> {
    fn new(source: &'a str, start: usize) -> Self {
        Self {
            source,
            lines: Vec::new(),
            comments: Vec::new(),
            end: start,
        }
    }

    fn rows_until(&self, offset: usize) -> usize {
        let between = &self.source[self.end.min(offset)..offset];
        let count = |line_end| between.matches(line_end).count();
        count('\n').max(count('\r'))
    }

    fn add_line(&mut self, mut line: Line) {
        let rows = self.rows_until(line.span.start);
        line.after_blank_line = rows > 1;
        line.shares_row = rows == 0 && !self.lines.is_empty();
        line.comments_above = std::mem::take(&mut self.comments);
        self.end = line.span.end;
        self.lines.push(line);
    }

    fn add_comment(&mut self, span: Span) {
        let rows = self.rows_until(span.start);
        let comment = Comment {
            text: self.source[span.range()].trim_end().to_owned(),
            span,
            after_blank_line: rows > 1,
        };
        match self.lines.last_mut() {
            Some(line) if rows == 0 => line.comment_after = Some(comment),
            _ => self.comments.push(comment),
        }
        self.end = span.end;
    }

    /// Adds the comments that stand between items, up to `limit`.
    fn add_comment_rows(&mut self, limit: usize) {
        let mut offset = self.end.min(limit);
        for row in self.source[offset..limit].split_inclusive(['\n', '\r']) {
            let text = row.trim_start_matches(is_blank);
            if text.starts_with('#') {
                let start = offset + row.len() - text.len();
                self.add_comment(Span::new(start, start + text.trim_end().len()));
            }
            offset += row.len();
        }
    }
}

struct Builder<'a> {
    source: &'a str,
    /// Where the text that the grammar saw begins.
    base: usize,
}

impl Builder<'_> {
    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let span = pair.as_span();
        Span::new(self.base + span.start(), self.base + span.end())
    }

    fn add_all(&self, pairs: Pairs<'_, Rule>, to: &mut Sequence<'_>) -> Result<(), SyntaxError> {
        for pair in pairs {
            match pair.as_rule() {
                Rule::line => to.add_line(self.line(pair)?),
                Rule::comment => to.add_comment(self.span(&pair)),
                _ => {}
            }
        }
        Ok(())
    }

    fn line(&self, pair: Pair<'_, Rule>) -> Result<Line, SyntaxError> {
        let mut line = Line {
            span: self.span(&pair),
            ..Line::default()
        };
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::block | Rule::inline => line.body = Some(self.body(part)?),
                _ => self.add_atom(part, line.span.start, &mut line.atoms)?,
            }
        }
        Ok(line)
    }

    fn body(&self, pair: Pair<'_, Rule>) -> Result<Body, SyntaxError> {
        let layout = match pair.as_rule() {
            Rule::inline => Layout::Colon,
            _ if pair.as_str().contains(['\n', '\r']) => Layout::Rows,
            _ => Layout::OneRow,
        };
        let mut sequence = Sequence::new(self.source, self.span(&pair).start);
        let mut pairs = pair.into_inner();
        let mut opening_comment = None;
        if let Some(first) = pairs.peek()
            && first.as_rule() == Rule::comment
            && sequence.rows_until(self.span(&first).start) == 0
        {
            sequence.add_comment(self.span(&first));
            opening_comment = sequence.comments.pop();
            pairs.next();
        }
        self.add_all(pairs, &mut sequence)?;
        Ok(Body {
            lines: sequence.lines,
            layout,
            opening_comment,
            closing_comments: sequence.comments,
        })
    }

    fn add_atom(
        &self,
        pair: Pair<'_, Rule>,
        start: usize,
        atoms: &mut Vec<Atom>,
    ) -> Result<(), SyntaxError> {
        let span = self.span(&pair);
        let written = pair.as_str();
        let kind = match pair.as_rule() {
            Rule::word => AtomKind::Word(written.to_owned()),
            Rule::text => AtomKind::Text(unquote(written, span)?),
            Rule::comment => AtomKind::Comment(written.trim_end().to_owned()),
            Rule::number => AtomKind::Number(written.parse().map_err(|_| {
                let help = format!("the largest number is {}", i64::MAX);
                SyntaxError::new(span, "this number is too large", help)
            })?),
            Rule::group => {
                let mut inner = Vec::new();
                for part in pair.into_inner() {
                    self.add_atom(part, span.start + 1, &mut inner)?;
                }
                AtomKind::Group(inner)
            }
            // The one symbol that is not in the list is the typographic minus.
            _ => AtomKind::Symbol(SYMBOLS.into_iter().find(|s| *s == written).unwrap_or("-")),
        };
        let previous_end = atoms.last().map_or(start, |atom| atom.span.end);
        let gap = gap(&self.source[previous_end..span.start]);
        atoms.push(Atom { kind, span, gap });
        Ok(())
    }
}

fn gap(between: &str) -> Gap {
    match between.chars().count() {
        _ if between.contains(['\n', '\r']) => Gap::LineBreak,
        0 => Gap::None,
        1 => Gap::Space,
        _ => Gap::Wide,
    }
}

fn unquote(written: &str, span: Span) -> Result<String, SyntaxError> {
    let mut characters = written.char_indices();
    characters.next();
    characters.next_back();
    let mut text = String::with_capacity(written.len());
    while let Some((index, character)) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        match characters.next() {
            Some((_, 'n')) => text.push('\n'),
            Some((_, plain @ ('"' | '”' | '\\'))) => text.push(plain),
            _ => {
                return Err(SyntaxError::new(
                    Span::new(span.start + index, span.start + index + 1),
                    "this backslash stands for nothing",
                    "write \\\" for a quote, \\n for a new line and \\\\ for a backslash",
                ));
            }
        }
    }
    Ok(text)
}
