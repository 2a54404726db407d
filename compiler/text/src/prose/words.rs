//! A text as a reader sees it: words, numbers, icons and marks, each with its place.

use std::ops::Range;

use evc_terms::names;

use super::card_names::Mention;
use super::vocabulary::Classes;
use evc_terms::markup::{Piece, Tag, pieces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A hyphen ends a word. An apostrophe between letters does not, but for `'s`.
    Word,
    /// Digits, without their sign, which is a mark.
    Number,
    /// `{name}`, which stands for a number. Its text is the name.
    Slot,
    /// Its text is the icon's name.
    Icon,
    /// `'s`
    Possessive,
    /// Any other single character.
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Without markup, and with plain apostrophes, quotes and dashes.
    pub text: String,
    pub lower: String,
    /// In the written text. A tag in the middle of a word lies within it.
    pub range: Range<usize>,
    pub follows_space: bool,
    pub starts_line: bool,
    pub is_italic: bool,
    /// It is part of one of [`Text::mentions`].
    pub is_in_name: bool,
    pub classes: Classes,
}

pub struct Text<'a> {
    pub written: &'a str,
    pub tokens: Vec<Token>,
    /// All but those of well-formed icons.
    pub tags: Vec<Tag<'a>>,
    /// The names of cards in it, in order.
    pub mentions: Vec<Mention>,
    /// Ranges of tokens, which leave no gap.
    pub sentences: Vec<Range<usize>>,
    /// Those of the style and its limit sentence, each with the mark that ends it.
    pub set_phrases: Vec<Range<usize>>,
    /// The token at which the set phrases begin that end the text.
    pub closing_start: usize,
}

impl<'a> Text<'a> {
    /// It has no mentions, classes or sentences, which [`House::read`](crate::House::read) adds.
    pub fn without_names(written: &'a str) -> Self {
        let mut reader = Reader::default();
        for (piece, range) in pieces(written) {
            reader.add(piece, range);
        }
        let mut tokens = join_apostrophes(reader.tokens);
        for token in &mut tokens {
            if !token.text.is_ascii() {
                token.text = names::tidy(&token.text);
            }
            token.lower = token.text.to_lowercase();
        }
        Self {
            written,
            closing_start: tokens.len(),
            tokens,
            tags: reader.tags,
            mentions: Vec::new(),
            sentences: Vec::new(),
            set_phrases: Vec::new(),
        }
    }

    /// The bytes that these tokens cover. There must be at least one.
    pub fn range_of(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end
    }
}

#[derive(Default)]
struct Reader<'a> {
    tokens: Vec<Token>,
    tags: Vec<Tag<'a>>,
    italic_depth: usize,
    follows_space: bool,
    starts_line: bool,
}

impl<'a> Reader<'a> {
    fn add(&mut self, piece: Piece<'a>, range: Range<usize>) {
        match piece {
            Piece::Tag(tag) => {
                match (tag.name, tag.is_closing) {
                    ("i", false) => self.italic_depth += 1,
                    ("i", true) => self.italic_depth = self.italic_depth.saturating_sub(1),
                    _ => {}
                }
                self.tags.push(tag);
            }
            Piece::Icon(name) => self.push(TokenKind::Icon, name.into(), range),
            Piece::Slot(name) => self.push(TokenKind::Slot, name.into(), range),
            Piece::Character('\u{200B}' | '\u{FEFF}' | '\u{AD}') => {}
            // These only say which way the text runs.
            Piece::Character(
                '\u{200E}'
                | '\u{200F}'
                | '\u{61C}'
                | '\u{202A}'..='\u{202E}'
                | '\u{2066}'..='\u{2069}',
            ) => {}
            Piece::Character(space) if space.is_whitespace() => {
                self.follows_space = true;
                self.starts_line |= space == '\n';
            }
            Piece::Character(letter) if is_letter(letter) => self.add_letter(letter, range),
            Piece::Character(mark) => self.push(TokenKind::Mark, mark.into(), range),
        }
    }

    fn add_letter(&mut self, letter: char, range: Range<usize>) {
        let kind = match letter.is_ascii_digit() {
            true => TokenKind::Number,
            false => TokenKind::Word,
        };
        match self.tokens.last_mut().filter(|_| !self.follows_space) {
            Some(last) if matches!(last.kind, TokenKind::Word | TokenKind::Number) => {
                last.text.push(letter);
                last.range.end = range.end;
                if kind == TokenKind::Word {
                    last.kind = kind;
                }
            }
            _ => self.push(kind, letter.into(), range),
        }
    }

    fn push(&mut self, kind: TokenKind, text: String, range: Range<usize>) {
        self.tokens.push(Token {
            kind,
            text,
            lower: String::new(),
            range,
            follows_space: std::mem::take(&mut self.follows_space),
            starts_line: std::mem::take(&mut self.starts_line),
            is_italic: self.italic_depth > 0,
            is_in_name: false,
            classes: Classes::NONE,
        });
    }
}

/// Combining accents count, and the apostrophe that Unicode calls a letter does not.
fn is_letter(character: char) -> bool {
    (character.is_alphanumeric() && character != 'ʼ')
        || ('\u{300}'..='\u{36F}').contains(&character)
}

/// Makes one token of "don't", and two of "owner's".
fn join_apostrophes(parts: Vec<Token>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(parts.len());
    for part in parts {
        let is_ending = part.kind == TokenKind::Word && !part.follows_space;
        let is_inner = |apostrophe: &Token| {
            !apostrophe.follows_space && matches!(&*apostrophe.text, "'" | "’" | "‘" | "ʼ" | "´")
        };
        match tokens.as_mut_slice() {
            [.., _, mark] if is_ending && is_inner(mark) && part.text.eq_ignore_ascii_case("s") => {
                mark.kind = TokenKind::Possessive;
                mark.text = format!("'{}", part.text);
                mark.range.end = part.range.end;
            }
            [.., word, mark] if is_ending && is_inner(mark) && word.kind == TokenKind::Word => {
                word.text.push('\'');
                word.text.push_str(&part.text);
                word.range.end = part.range.end;
                tokens.pop();
            }
            _ => tokens.push(part),
        }
    }
    tokens
}
