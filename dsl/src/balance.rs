//! Finds what an item leaves open, and caps its size and nesting, before the grammar sees it. The
//! grammar could only say where it stopped, and that is far from the cause.

use crate::lexer::is_blank;
use crate::{MAX_ITEM_SIZE, MAX_NESTING, Span, SyntaxError, Token, TokenKind};

/// The first mistake among the tokens of the item at `span`.
pub(crate) fn check(source: &str, span: Span, tokens: &[Token<'_>]) -> Result<(), SyntaxError> {
    let mut balance = Balance::default();
    for row in tokens.split(|token| token.kind == TokenKind::LineBreak) {
        if row.last().is_some_and(Token::is_unclosed) {
            return Err(missing_quote(source, row));
        }
        balance.add_row(source, row)?;
    }
    if span.range().len() > MAX_ITEM_SIZE {
        return Err(SyntaxError::new(
            Span::new(span.start, span.start),
            format!("this is longer than {} kB", MAX_ITEM_SIZE / 1000),
            "split it into several cards, rules or tests",
        ));
    }
    if let Some(opening) = balance.open.last() {
        return Err(opening.never_closed());
    }
    if balance.follows_comma {
        return Err(SyntaxError::new(
            Span::new(span.end, span.end),
            "this line ends in a comma, but nothing follows",
            "remove the comma, or go on in the next line",
        ));
    }
    Ok(())
}

#[derive(Default)]
struct Balance {
    open: Vec<Opening>,
    colons: usize,
    follows_comma: bool,
    /// The indentation and the last token of the row before, if it leaves nothing more open.
    plain_row: Option<(usize, Span)>,
    /// The end of the first such row that has a row indented under it.
    unbraced_heading: Option<Span>,
}

struct Opening {
    bracket: char,
    span: Span,
    /// The depth outside the bracket that colons add.
    colons: usize,
}

impl Balance {
    fn add_row(&mut self, source: &str, row: &[Token<'_>]) -> Result<(), SyntaxError> {
        let mut tokens = row.iter().filter(|token| match token.kind {
            TokenKind::Symbol(symbol) => !is_blank(symbol),
            kind => kind != TokenKind::Comment,
        });
        let Some(first) = tokens.clone().next() else {
            return Ok(());
        };
        let before = source[..first.range.start].bytes().rev();
        let indent = before.take_while(|byte| b" \t".contains(byte)).count();
        if let Some((_, end)) = self.plain_row.filter(|(outer, _)| indent > *outer) {
            self.unbraced_heading.get_or_insert(end);
        }
        if !self.follows_comma {
            self.colons = self.open.last().map_or(0, |opening| opening.colons);
        }
        let depth = self.open.len();
        tokens.clone().try_for_each(|token| self.add(token))?;
        let last = tokens.next_back().unwrap_or(first);
        let is_plain =
            self.open.len() <= depth && !matches!(last.kind, TokenKind::Symbol(',' | '{'));
        self.plain_row = is_plain.then_some((indent, last.span()));
        Ok(())
    }

    fn add(&mut self, token: &Token<'_>) -> Result<(), SyntaxError> {
        let is_comma = token.kind == TokenKind::Symbol(',');
        let follows_comma = std::mem::replace(&mut self.follows_comma, is_comma);
        let (TokenKind::Symbol(symbol), span) = (token.kind, token.span()) else {
            return Ok(());
        };
        match symbol {
            // A line that ended in a comma would run on into the next, once it had a row of its own.
            ';' | ':' | '{' if follows_comma => {
                let message = format!("this `{symbol}` follows a comma");
                return Err(SyntaxError::new(span, message, "remove the comma"));
            }
            '{' | '(' => self.open.push(Opening {
                bracket: symbol,
                span,
                colons: self.colons,
            }),
            '}' => self.close('{', symbol, span)?,
            ')' => self.close('(', symbol, span)?,
            ':' => self.colons += 1,
            _ => {}
        }
        if self.open.len() + self.colons > MAX_NESTING {
            return Err(SyntaxError::new(
                span,
                format!("this is nested more than {MAX_NESTING} deep"),
                "give a part of it a name with `let`, or make it a verb",
            ));
        }
        Ok(())
    }

    fn close(&mut self, opener: char, closer: char, span: Span) -> Result<(), SyntaxError> {
        match (self.open.pop(), self.unbraced_heading) {
            (Some(opening), _) if opening.bracket == opener => {
                self.colons = opening.colons;
                Ok(())
            }
            (Some(opening), _) if opening.bracket == '(' => Err(opening.never_closed()),
            (None, Some(heading)) if closer == '}' => Err(SyntaxError::new(
                heading,
                "a `{` is missing after this",
                "add it at the end of this line, before the lines that belong to it",
            )),
            _ => Err(SyntaxError::new(
                span,
                format!("this `{closer}` closes nothing"),
                format!("remove it, or add the `{opener}` that it belongs to"),
            )),
        }
    }
}

impl Opening {
    fn never_closed(&self) -> SyntaxError {
        let closer = if self.bracket == '{' { '}' } else { ')' };
        SyntaxError::new(
            self.span,
            format!("this `{}` is never closed", self.bracket),
            format!("add a `{closer}` where it should end"),
        )
    }
}

/// The row's last text is open, but an earlier quote may be the one without a partner: a quote that
/// opens follows a space, and one that closes does not.
fn missing_quote(source: &str, row: &[Token<'_>]) -> SyntaxError {
    let lacks_opening = |text: &Token<'_>| {
        source[..text.range.start].ends_with(|before| !is_blank(before) && before != '(')
            && text.written.starts_with('"')
            && !text.written[1..].starts_with(char::is_alphanumeric)
    };
    let lacks_closing = |text: &Token<'_>| {
        text.is_unclosed() || source[text.range.end..].starts_with(char::is_alphanumeric)
    };
    let mut texts = row.iter().filter(|token| token.inside().is_some());
    let guilty = texts.find(|text| lacks_opening(text) || lacks_closing(text));
    match guilty.unwrap_or(&row[row.len() - 1]) {
        text if lacks_opening(text) => SyntaxError::new(
            Span::new(text.range.start, text.range.start + 1),
            "this text has no opening quote",
            "begin it with a quote on the same line; a quote inside it is written \\\"",
        ),
        text => SyntaxError::new(
            text.span(),
            "this text has no closing quote",
            "end it with a quote on the same line; a quote inside it is written \\\"",
        ),
    }
}
