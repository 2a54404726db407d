//! Builds the syntax tree from what the grammar matched.

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};

use crate::lexer::{Tokens, is_blank};
use crate::{
    Atom, AtomKind, Body, Comment, File, Gap, Item, Layout, Line, MAX_ITEM_SIZE, Piece, Span,
    SyntaxError, Token, TokenKind, balance, quoting, salvage, split_from,
};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

const SYMBOLS: [&str; 11] = ["<=", ">=", "<", ">", "=", "+", "-", "*", "/", ",", ":"];

/// Reads a source file. An item with a syntax error is reported, and the next one is read.
pub fn parse(source: &str) -> File {
    File::join(source, split_from(source, 0).map(|p| p.parse(source)))
}

/// Reads the text of one [`Piece`] alone. Spans count from the start of that text.
pub fn parse_item(text: &str) -> Item {
    let piece = ParsedPiece::read(text, Span::new(0, text.len()));
    let mut sequence = Sequence::new(text, 0);
    piece.rows.into_iter().for_each(|row| sequence.add(row));
    Item {
        lines: sequence.lines,
        error: piece.error,
    }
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
    /// Pieces can be read in any order, and on any thread. Spans count from the start of `source`.
    pub fn parse(&self, source: &str) -> ParsedPiece {
        ParsedPiece::read(source, self.span)
    }
}

impl ParsedPiece {
    fn read(source: &str, span: Span) -> Self {
        let source = &source[..span.end];
        // An item with more tokens is refused for its size.
        let mut tokens = Vec::with_capacity(span.range().len().min(MAX_ITEM_SIZE) / 4);
        tokens.extend(Tokens::starting_at(source, span.start).take(MAX_ITEM_SIZE));
        let mut rows = Vec::with_capacity(1);
        let error = balance::check(source, span, &tokens)
            .and_then(|()| read_rows(source, &tokens, &mut rows))
            .err();
        if error.is_some() {
            rows.clear();
            rows.extend(damaged_line(source, &tokens).map(Row::Line));
        }
        Self { span, rows, error }
    }
}

fn read_rows(source: &str, tokens: &[Token<'_>], rows: &mut Vec<Row>) -> Result<(), SyntaxError> {
    let letters: String = tokens.iter().map(letter).collect();
    let pairs = Grammar::parse(Rule::item, &letters).map_err(|error| {
        let (InputLocation::Pos(index) | InputLocation::Span((index, _))) = error.location;
        let stop = tokens.get(index);
        SyntaxError::stopped_at(source, stop.map_or(source.len(), |token| token.range.start))
    })?;
    Builder { source, tokens }.each_row(pairs, |row| rows.push(row))
}

/// The one byte that the grammar knows a token by.
fn letter(token: &Token<'_>) -> char {
    match token.kind {
        TokenKind::Word => 'w',
        TokenKind::Number => 'n',
        TokenKind::Text { .. } => 't',
        TokenKind::Comment => '#',
        TokenKind::LineBreak => '\n',
        TokenKind::Symbol('−') => '-',
        TokenKind::Symbol(symbol) if symbol.is_ascii() => symbol,
        TokenKind::Symbol(_) => '?',
    }
}

/// The heading of a damaged item, so that what it declares is still known.
fn damaged_line(source: &str, tokens: &[Token<'_>]) -> Option<Line> {
    let (heading, name) = salvage::heading(source, tokens);
    let mut line = single_line(source, &heading)?;
    line.atoms.extend(name);
    let rows = tokens.split(|token| token.kind == TokenKind::LineBreak);
    line.salvaged = (rows.skip(1).filter_map(|row| single_line(source, row))).collect();
    line.damaged = true;
    line.span.end = source.len();
    Some(line)
}

fn single_line(source: &str, tokens: &[Token<'_>]) -> Option<Line> {
    let span = tokens.first()?.span().to(tokens.last()?.span());
    balance::check(source, span, tokens).ok()?;
    let mut rows = Vec::new();
    read_rows(source, tokens, &mut rows).ok()?;
    match rows.into_iter().next()? {
        Row::Line(line) => Some(line),
        Row::Comment(_) => None,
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
    /// The grammar's offsets count these.
    tokens: &'a [Token<'a>],
}

impl Builder<'_> {
    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let (first, end) = (pair.as_span().start(), pair.as_span().end());
        Span::new(
            self.tokens[first].range.start,
            self.tokens[end - 1].range.end,
        )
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
        let letters = pair.as_str().bytes();
        let heading = letters.take_while(|letter| !matches!(letter, b':' | b'{'));
        line.atoms.reserve_exact(heading.count());
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::block | Rule::inline => line.body = Some(self.body(part)?),
                _ => self.add_atoms(part, line.span.start, &mut line.atoms)?,
            }
        }
        Ok(line)
    }

    fn body(&self, pair: Pair<'_, Rule>) -> Result<Body, SyntaxError> {
        let layout = match pair.as_rule() {
            Rule::inline => Layout::Colon,
            _ if pair.as_str().contains('\n') => Layout::Rows,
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

    fn add_atoms(
        &self,
        pair: Pair<'_, Rule>,
        start: usize,
        atoms: &mut Vec<Atom>,
    ) -> Result<(), SyntaxError> {
        let mut add = |kind, span: Span| {
            let previous_end = atoms.last().map_or(start, |atom| atom.span.end);
            let gap = gap(&self.source[previous_end..span.start]);
            atoms.push(Atom { kind, span, gap });
        };
        if pair.as_rule() == Rule::group {
            let (span, mut inner) = (self.span(&pair), Vec::new());
            for part in pair.into_inner() {
                self.add_atoms(part, span.start + 1, &mut inner)?;
            }
            add(AtomKind::Group(inner), span);
        } else {
            for token in &self.tokens[pair.as_span().start()..pair.as_span().end()] {
                add(self.atom_kind(token)?, token.span());
            }
        }
        Ok(())
    }

    fn atom_kind(&self, token: &Token<'_>) -> Result<AtomKind, SyntaxError> {
        let (written, span) = (token.written, token.span());
        if let Some(inside) = token.inside() {
            let text = quoting::checked(&self.source[inside.clone()], inside.start, span)?;
            return Ok(AtomKind::Text(text));
        }
        Ok(match token.kind {
            TokenKind::Word => AtomKind::Word(written.to_owned()),
            TokenKind::Comment => AtomKind::Comment(written.trim_end().to_owned()),
            TokenKind::Number => AtomKind::Number(written.parse().map_err(|_| {
                let help = format!("the largest number is {}", i64::MAX);
                SyntaxError::new(span, "this number is too large", help)
            })?),
            // The one symbol that is not in the list is the typographic minus.
            _ => AtomKind::Symbol(SYMBOLS.into_iter().find(|s| *s == written).unwrap_or("-")),
        })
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
