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

impl Vocabulary {
    /// In order, and without the words that are nothing special.
    pub fn highlight(&self, text: &str) -> Vec<(Range<usize>, Class)> {
        let mut classes = Vec::new();
        let (mut before, mut word_before) = (TokenKind::LineBreak, "");
        for token in tokens(text) {
            let class = match token.kind {
                TokenKind::LineBreak => None,
                TokenKind::Comment => Some(Class::Comment),
                TokenKind::Number => Some(Class::Number),
                TokenKind::Symbol(_) => Some(Class::Symbol),
                TokenKind::Text { .. } if introduces_prose(word_before) => Some(Class::Text),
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
