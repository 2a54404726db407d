//! Builds the syntax tree from what the grammar matched.

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};

use crate::split::{Piece, is_blank, split};
use crate::{
    Atom, AtomKind, Body, Comment, File, Gap, Layout, Line, MAX_TEXT_LENGTH, Span, SyntaxError,
};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

const SYMBOLS: [&str; 11] = ["<=", ">=", "<", ">", "=", "+", "-", "*", "/", ",", ":"];

/// Reads a source file. An item with a syntax error is reported, and the next one is read.
pub fn parse(source: &str) -> File {
    let pieces = split(source);
    File::join(source, pieces.iter().map(|piece| piece.parse(source)))
}

/// What was read of one [`Piece`].
pub struct ParsedPiece {
    span: Span,
    rows: Vec<Row>,
    error: Option<SyntaxError>,
}

#[allow(clippy::large_enum_variant, reason = "only one is held at a time")]
enum Row {
    Line(Line),
    Comment(Span),
}

impl Piece {
    /// Pieces can be read in any order, and on any thread.
    pub fn parse(&self, source: &str) -> ParsedPiece {
        let mut rows = Vec::with_capacity(1);
        let error = self.read(source, &mut rows).err();
        if error.is_some() {
            rows.extend(salvage_heading(source, self.span).map(Row::Line));
        }
        ParsedPiece {
            span: self.span,
            rows,
            error,
        }
    }

    fn read(&self, source: &str, rows: &mut Vec<Row>) -> Result<(), SyntaxError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let base = self.span.start;
        let pairs = Grammar::parse(Rule::item, &source[self.span.range()]).map_err(|error| {
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
            SyntaxError::stopped_at(source, base + offset)
        })?;
        Builder { source, base }.each_row(pairs, |row| rows.push(row))
    }
}

impl File {
    /// Puts all the pieces of a source together, with the comments between them.
    pub fn join(source: &str, pieces: impl IntoIterator<Item = ParsedPiece>) -> Self {
        let mut items = Sequence::new(source, 0);
        let mut errors = Vec::new();
        for piece in pieces {
            items.add_comment_rows(piece.span.start);
            piece.rows.into_iter().for_each(|row| items.add(row));
            if let Some(error) = piece.error {
                errors.push(error);
                items.end = piece.span.end;
            }
        }
        items.add_comment_rows(source.len());
        Self {
            items: items.lines,
            closing_comments: items.comments,
            errors,
        }
    }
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
        let count = |line_end| between.bytes().filter(|&byte| byte == line_end).count();
        count(b'\n').max(count(b'\r'))
    }

    fn add(&mut self, row: Row) {
        match row {
            Row::Line(line) => self.add_line(line),
            Row::Comment(span) => self.add_comment(span),
        }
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

    fn each_row(
        &self,
        pairs: Pairs<'_, Rule>,
        mut add: impl FnMut(Row),
    ) -> Result<(), SyntaxError> {
        for pair in pairs {
            match pair.as_rule() {
                Rule::line => add(Row::Line(self.line(pair)?)),
                Rule::comment => add(Row::Comment(self.span(&pair))),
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
        let parts = pair.into_inner();
        line.atoms.reserve_exact(parts.len());
        for part in parts {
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
        sequence.lines.reserve_exact(pairs.len());
        self.each_row(pairs, |row| sequence.add(row))?;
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
    if between == " " {
        return Gap::Space;
    }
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
    if text.len() > MAX_TEXT_LENGTH && text.chars().count() > MAX_TEXT_LENGTH {
        let message = format!("this text is longer than {MAX_TEXT_LENGTH} characters");
        let start = Span::new(span.start, span.start);
        return Err(SyntaxError::new(start, message, "shorten it"));
    }
    Ok(text)
}
