//! Tells what each part of a source is, for colouring.

use std::ops::Range;

use evc_dsl::{TokenKind, tokens};
use evc_resolve::declare::begins_rule;

use super::references::introduces_prose;
use super::{Class, Vocabulary};

/// They are keywords at the start of a line or a step.
const OPENERS: &str = "when whenever at while always instead if unless else for repeat let \
                       until afterwards option require stop given expect chance run use override";
const VERBS: &str = "give gain gains lose loses make set raise lower choose chooses";
const FIELDS: &str = "text flavor flavour art formerly limit copy copies draft uncollectible reads";
/// A game may have these words for itself, so they are the language's only before one of the others.
const PAIRS: [(&str, &str, Class); 7] = [
    (
        "target",
        "a an another any one up 1 2 3 4 5 6 7 8",
        Class::Keyword,
    ),
    (
        "targeting",
        "a an another any one up 1 2 3 4 5 6 7 8",
        Class::Keyword,
    ),
    ("playable", "only", Class::Keyword),
    ("only", "if", Class::Keyword),
    ("extra", "cost", Class::Keyword),
    ("printed", "as", Class::Attribute),
    ("turns", "into", Class::Attribute),
];

fn class_of_pair(word: &str, next: &str) -> Option<Class> {
    let fits = |(first, seconds, _): &&(&str, &str, Class)| {
        *first == word && seconds.split(' ').any(|second| second == next)
    };
    PAIRS.iter().find(fits).map(|&(.., class)| class)
}

impl Vocabulary {
    /// In order, and without the words that are nothing special.
    pub fn highlight(&self, text: &str) -> Vec<(Range<usize>, Class)> {
        let mut classes = Vec::new();
        let (mut before, mut word_before) = (TokenKind::LineBreak, "");
        let (mut tokens, mut pair) = (tokens(text).peekable(), None);
        let mut follows_printed_as = false;
        while let Some(token) = tokens.next() {
            // The second word is the language's too, unless it begins what a target may be.
            let second = pair.filter(|_| !word_before.starts_with("target"));
            pair = tokens
                .peek()
                .and_then(|next| class_of_pair(token.written, next.written));
            let is_prose = follows_printed_as || introduces_prose(word_before);
            follows_printed_as = (word_before, token.written) == ("printed", "as");
            let class = match token.kind {
                TokenKind::Word if pair.or(second).is_some() => pair.or(second),
                TokenKind::LineBreak => None,
                TokenKind::Comment => Some(Class::Comment),
                TokenKind::Number => Some(Class::Number),
                TokenKind::Symbol(_) => Some(Class::Symbol),
                TokenKind::Text { .. } if is_prose => Some(Class::Text),
                TokenKind::Text { .. } => Some(Class::CardName),
                TokenKind::Word => {
                    let row_so_far = text[..token.range.start].chars().next_back();
                    let begins_item = row_so_far.is_none_or(|last| last == '\n');
                    self.class_in_context(token.written, before, begins_item)
                }
            };
            classes.extend(class.map(|class| (token.range, class)));
            before = token.kind;
            word_before = if before == TokenKind::Word {
                token.written
            } else {
                ""
            };
        }
        classes
    }

    fn class_in_context(&self, word: &str, before: TokenKind, begins_item: bool) -> Option<Class> {
        let is_among = |words: &str| words.split(' ').any(|other| other == word);
        let begins_step = matches!(
            before,
            TokenKind::LineBreak | TokenKind::Symbol(':' | ';' | '{' | ',')
        );
        let declared = self.class_of(word);
        let declares = declared == Some(Class::Kind) || begins_rule(word);
        if (begins_step && is_among(OPENERS)) || (begins_item && declares) {
            Some(Class::Keyword)
        } else if is_among(FIELDS) {
            Some(Class::Attribute)
        } else {
            declared.or(is_among(VERBS).then_some(Class::Verb))
        }
    }
}
