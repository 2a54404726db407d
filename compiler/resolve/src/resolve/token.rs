//! A line's atoms as one flat run, and the forms that count as one word.

use evc_dsl::{Atom, AtomKind, Span};
use evc_model::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tok<'a> {
    Word(&'a str),
    Number(i64),
    Text(&'a str),
    /// Brackets and the possessive `'s` are symbols too.
    Symbol(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Tok<'a>,
    pub site: Site,
}

pub(super) fn flatten(atoms: &[Atom], file: u32) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(atoms.len());
    add_atoms(atoms, file, &mut tokens);
    tokens
}

fn add_atoms<'a>(atoms: &'a [Atom], file: u32, tokens: &mut Vec<Token<'a>>) {
    for atom in atoms {
        let Span { start, end } = atom.span;
        let token = |kind, start, end| Token {
            kind,
            site: Site::new(file, Span::new(start, end)),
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
                add_atoms(inner, file, tokens);
                tokens.push(token(Tok::Symbol(")"), end - 1, end));
            }
            _ => {}
        }
    }
}

const IRREGULAR: [(&str, &str); 6] = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("its", "their"),
    ("a", "an"),
];

/// Whether two words differ at most in number: `unit` and `units`, `is` and `are`.
#[inline]
pub fn inflects(one: &str, other: &str) -> bool {
    may_inflect(one, other) && differs_only_in_number(one, other)
}

/// A quick test by the first letters, which settles nearly all pairs of words.
#[inline]
pub(super) fn may_inflect(one: &str, other: &str) -> bool {
    match (one.bytes().next(), other.bytes().next()) {
        // "is" and "are"; "its" and "their"
        (Some(b'i'), Some(b'a' | b't')) | (Some(b'a' | b't'), Some(b'i')) => true,
        (one, other) => one == other,
    }
}

fn differs_only_in_number(one: &str, other: &str) -> bool {
    one == other
        || is_plural_of(one, other)
        || is_plural_of(other, one)
        || (one.len().max(other.len()) <= 5
            && (IRREGULAR.iter()).any(|&pair| pair == (one, other) || pair == (other, one)))
}

/// It accepts any regular spelling, where [`plural`](evc_model::inflection::plural) must pick one.
pub fn is_plural_of(plural: &str, singular: &str) -> bool {
    if plural.len() <= singular.len() || singular.len() < 3 || !plural.ends_with('s') {
        return false;
    }
    match plural.strip_prefix(singular) {
        Some("s") => singular != "you" && singular != "your",
        Some("es") => singular.ends_with(['s', 'x', 'z', 'h', 'o']),
        _ => [("y", "ies"), ("f", "ves"), ("fe", "ves")]
            .iter()
            .any(|(one, several)| {
                let stem = singular.strip_suffix(one);
                stem.is_some() && stem == plural.strip_suffix(several)
            }),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plural_may_change_its_stem() {
        for (one, several) in [("wolf", "wolves"), ("knife", "knives"), ("ally", "allies")] {
            assert!(super::inflects(one, several) && !super::inflects(one, "halves"));
        }
    }

    #[test]
    fn the_quick_test_lets_every_irregular_pair_through() {
        for (one, other) in super::IRREGULAR {
            assert!(super::inflects(one, other) && super::inflects(other, one));
        }
    }
}
