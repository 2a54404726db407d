//! A line's atoms as one flat run, and the forms that count as one word.

use evc_dsl::{Atom, AtomKind, Span};
use evc_model::ItemId;
use evc_model::Site;
use evc_terms::inflection::inflects;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tok<'a> {
    Word(&'a str),
    Number(i64),
    Text(&'a str),
    /// Brackets and the possessive `'s` are symbols too.
    Symbol(&'static str),
}

impl Tok<'_> {
    /// In either number.
    pub(super) fn is_word(self, wanted: &str) -> bool {
        matches!(self, Self::Word(word) if inflects(word, wanted))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Tok<'a>,
    pub site: Site,
}

pub(super) fn flatten(atoms: &[Atom], item: ItemId) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(atoms.len());
    add_atoms(atoms, item, &mut tokens);
    tokens
}

fn add_atoms<'a>(atoms: &'a [Atom], item: ItemId, tokens: &mut Vec<Token<'a>>) {
    for atom in atoms {
        let Span { start, end } = atom.span;
        let token = |kind, start, end| Token {
            kind,
            site: Site::new(item, Span::new(start, end)),
        };
        match &atom.kind {
            AtomKind::Word(word) => {
                let owner = word.strip_suffix("'s").or_else(|| word.strip_suffix("’s"));
                if let Some(owner) = owner {
                    let split = start + owner.len();
                    tokens.push(token(Tok::Word(owner), start, split));
                    tokens.push(token(Tok::Symbol("'s"), split, end));
                } else if let Some(denied) = word.strip_prefix("non-") {
                    let split = end - denied.len();
                    tokens.push(token(Tok::Word("non"), start, split));
                    tokens.push(token(Tok::Word(denied), split, end));
                } else {
                    tokens.push(token(Tok::Word(word), start, end));
                }
            }
            AtomKind::Number(number) => tokens.push(token(Tok::Number(*number), start, end)),
            AtomKind::Text(text) => tokens.push(token(Tok::Text(text), start, end)),
            AtomKind::Symbol(symbol) => tokens.push(token(Tok::Symbol(symbol), start, end)),
            AtomKind::Group(inner) => {
                tokens.push(token(Tok::Symbol("("), start, start + 1));
                add_atoms(inner, item, tokens);
                tokens.push(token(Tok::Symbol(")"), end - 1, end));
            }
            _ => {}
        }
    }
}
