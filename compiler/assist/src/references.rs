//! Finds where a card is named: in sources, tests, hand-written text and decks.

use std::ops::Range;
use std::path::Path;

use evc_dsl::{Token, TokenKind, escaped, tokens, unescaped};
use evc_load::has_extension;
use evc_terms::names;
use evc_vm::{Deck, Rules};

use super::{Class, Splice, Vocabulary};

/// One place that names a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The name alone, without quotes, a count or a level.
    pub range: Range<usize>,
    is_quoted: bool,
}

impl Mention {
    pub fn renamed(&self, name: &str) -> Splice {
        match self.is_quoted {
            true => Splice::new(self.range.clone(), escaped(name)),
            false => Splice::new(self.range.clone(), name),
        }
    }
}

/// Whether the quoted text after this word is anything but a card's name.
pub(super) fn introduces_prose(word: &str) -> bool {
    const WORDS: &str = "text flavor flavour art formerly reads asking option title reminder \
                         written builtin test use game rules decks tests";
    WORDS.split(' ').any(|other| other == word)
}

/// The mentions in a source file, the card's own heading among them. A name match, such as
/// `"Owl" units`, is about a word and not about this card.
pub fn mentions(text: &str, name: &str, vocabulary: &Vocabulary) -> Vec<Mention> {
    let name = names::tidy(name);
    let mut ranges = Vec::new();
    for item in evc_dsl::item_spans(text) {
        let source = &text[item.range()];
        let tokens: Vec<Token<'_>> = tokens(source).collect();
        if matches!(
            tokens.first().and_then(Token::word),
            Some("style" | "face" | "table")
        ) {
            continue;
        }
        for at in 0..tokens.len() {
            let found = mentions_at(source, &tokens, at, &name, vocabulary).into_iter();
            ranges.extend(found.map(|range| item.start + range.start..item.start + range.end));
        }
    }
    let mention = |range| Mention {
        range,
        is_quoted: true,
    };
    ranges.into_iter().map(mention).collect()
}

fn mentions_at(
    source: &str,
    tokens: &[Token<'_>],
    at: usize,
    name: &str,
    vocabulary: &Vocabulary,
) -> Vec<Range<usize>> {
    let Some(inside) = tokens[at].inside() else {
        return Vec::new();
    };
    let written = &source[inside.clone()];
    let word_at = |at: Option<usize>| tokens.get(at?)?.word();
    let is_noun = |word: &str| {
        matches!(word, "card" | "cards") || vocabulary.class_of(word) == Some(Class::Kind)
    };
    let found = match word_at(at.checked_sub(1)).unwrap_or_default() {
        "text" | "reads" => quoted_in_prose(written, name),
        word if introduces_prose(word) => Vec::new(),
        "as" if word_at(at.checked_sub(2)) == Some("printed") => Vec::new(),
        "as" if word_at(at.checked_sub(2)).is_some_and(|w| w.starts_with("count")) => Vec::new(),
        _ if word_at(Some(at + 1)).is_some_and(is_noun) => Vec::new(),
        _ => {
            let length =
                name_length(written, name).filter(|_| !is_namesake(tokens, at, vocabulary));
            Vec::from_iter(length.map(|length| 0..length))
        }
    };
    let in_source = |range: Range<usize>| inside.start + range.start..inside.start + range.end;
    found.into_iter().map(in_source).collect()
}

/// A variant, an opponent, a room or a goal may be called like a card, and is not that card.
fn is_namesake(tokens: &[Token<'_>], at: usize, vocabulary: &Vocabulary) -> bool {
    let later = tokens[at + 1..].iter().map_while(Token::word).take(3);
    let is_goal = matches!(
        later.collect::<Vec<_>>()[..],
        ["is", "met", ..] | ["is", "not", "met"]
    );
    let mut words = tokens.iter().map(|token| token.written);
    let item = words.find(|word| *word != "override").unwrap_or_default();
    let is_in_card = vocabulary.class_of(item) == Some(Class::Kind);
    !is_in_card && (is_goal || evc_story::names_no_card(item, &last_line(&tokens[..at])))
}

/// The words of the line that these tokens end in. It goes on after a comma, and inside brackets.
fn last_line<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let (mut words, mut depth, mut follows_comma) = (Vec::new(), 0_usize, false);
    for token in tokens {
        match token.kind {
            TokenKind::Comment => continue,
            TokenKind::LineBreak if follows_comma => continue,
            TokenKind::LineBreak | TokenKind::Symbol(':') if depth > 0 => {}
            TokenKind::LineBreak | TokenKind::Symbol(':' | ';' | '{' | '}') => {
                words.clear();
                depth = 0;
            }
            TokenKind::Symbol('(') => depth += 1,
            TokenKind::Symbol(')') => depth = depth.saturating_sub(1),
            TokenKind::Word => words.push(token.written),
            _ => {}
        }
        follows_comma = token.kind == TokenKind::Symbol(',');
    }
    words
}

/// How much of the text is the name, if the rest is nothing or a level.
fn name_length(written: &str, name: &str) -> Option<usize> {
    let is_name = |part: &&str| names::tidy(&unescaped(part)) == name;
    let mut readings = [written, without_level(written)].into_iter();
    readings.find(is_name).map(str::len)
}

/// "Knight (level 2)" is a mention of "Knight".
pub(super) fn without_level(name: &str) -> &str {
    let numbered = name
        .strip_suffix(')')
        .filter(|n| n.ends_with(char::is_numeric));
    let family = numbered.and_then(|name| name.rsplit_once(" ("));
    family.map_or(name, |(family, _)| family)
}

fn quoted_in_prose(written: &str, name: &str) -> Vec<Range<usize>> {
    let name = escaped(name);
    let is_quoted = |range: &Range<usize>| {
        let after = written[range.end..].trim_start_matches(['.', ',']);
        written[..range.start].ends_with(['"', '“'])
            && (after.starts_with("\\\"") || after.starts_with('”'))
    };
    let ranges = written
        .match_indices(&name)
        .map(|(at, _)| at..at + name.len());
    ranges.filter(is_quoted).collect()
}

/// The cards that a piece of source names.
pub fn named_cards(source: &str) -> Vec<String> {
    let texts = tokens(source).filter(|token| matches!(token.kind, TokenKind::Text { .. }));
    let name = |inside: Range<usize>| names::tidy(without_level(&unescaped(&source[inside])));
    texts.filter_map(|text| text.inside()).map(name).collect()
}

pub(super) fn is_deck(path: &Path) -> bool {
    has_extension(path, "deck")
}

/// It is neither a deck nor a translation.
pub(super) fn is_source(path: &Path) -> bool {
    !is_deck(path) && !has_extension(path, "po")
}

/// The mentions in a deck list. A line that uses a former name keeps it.
pub fn deck_mentions(list: &str, name: &str, rules: &Rules) -> Vec<Mention> {
    let key = names::key(name);
    let lines = Deck::lines(rules, list).into_iter();
    let names = lines.filter_map(|line| {
        let written = &list[line.name.clone()];
        let mut readings = [written, without_level(written)].into_iter();
        let family = readings.find(|reading| names::key(reading) == key)?;
        Some(Mention {
            range: line.name.start..line.name.start + family.len(),
            is_quoted: false,
        })
    });
    names.collect()
}
