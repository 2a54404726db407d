//! The syntax of the evc card language.
//!
//! [`parse`] splits a file into items, reads each alone and returns a [`File`] of [`Line`]s that
//! keeps every comment and span. [`format`] lays that tree out again. The stages can be had one by
//! one: [`tokens`], [`split`] and [`parse_item`].
//!
//! This crate knows no vocabulary: a line is a run of words, with or without a body. A half-typed
//! file is normal input, and yields what could be read together with its [`SyntaxError`]s.

mod balance;
mod error;
mod format;
mod lexer;
mod parse;
mod quoting;
mod salvage;
mod span;
mod split;
mod tree;

pub use error::SyntaxError;
pub use format::format;
pub use lexer::{Token, TokenKind, Tokens, tokens};
pub use parse::{ParsedPiece, parse, parse_item};
pub use quoting::{escaped, quoted, unescaped};
pub use span::Span;
pub use split::{Piece, item_spans, split, split_from};
pub use tree::{Atom, AtomKind, Body, Comment, File, Gap, Item, Layout, Line};

/// How deep blocks, brackets and colons may nest. It keeps every recursive pass off the end of the
/// stack.
const MAX_NESTING: usize = 40;

/// The bytes of one item, and the characters of one quoted text.
const MAX_ITEM_SIZE: usize = 256_000;
const MAX_TEXT_LENGTH: usize = 5_000;
