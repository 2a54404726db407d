//! What the checks ask about a token, and about the words around it.

use std::ops::Range;

use super::card_names::Mention;
use super::vocabulary::{Class, Classes};
use super::{Text, Token, TokenKind};

/// What lies beyond either end of a text.
static EDGE: Token = Token {
    kind: TokenKind::Mark,
    text: String::new(),
    lower: String::new(),
    range: 0..0,
    follows_space: true,
    starts_line: false,
    is_italic: false,
    is_in_name: false,
    classes: Classes::NONE,
};

/// No check looks further for a word, which keeps each of them linear.
const HORIZON: usize = 60;

impl Token {
    /// A word in a card's name is of no class.
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.is(class))
    }

    /// Whether it is one of these words or marks, which are in lower case and set apart by spaces.
    pub fn is_one_of(&self, words: &str) -> bool {
        !self.is_in_name
            && !matches!(self.kind, TokenKind::Icon | TokenKind::Slot)
            && (words.as_bytes().split(|&byte| byte == b' ')).any(|w| w == self.lower.as_bytes())
    }

    /// A word that is no part of a card's name.
    pub fn is_free_word(&self) -> bool {
        self.kind == TokenKind::Word && !self.is_in_name
    }

    pub fn is_mark(&self) -> bool {
        self.kind == TokenKind::Mark
    }

    pub fn is_capitalised(&self) -> bool {
        self.kind == TokenKind::Word && self.text.starts_with(char::is_uppercase)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Number | TokenKind::Slot) || self.is(Class::Numeral)
    }

    pub fn is_quote(&self) -> bool {
        self.is_one_of("\" '")
    }

    /// A word that holds a sentence together, and names nothing.
    pub fn is_function_word(&self) -> bool {
        use Class::*;
        self.is_any(&[
            Determiner,
            Preposition,
            Conjunction,
            Opener,
            Pronoun,
            Auxiliary,
            Adverb,
        ])
    }

    pub fn is_participle(&self) -> bool {
        let is_regular = self.lower.len() > 4 && self.lower.ends_with("ed");
        (self.is_free_word() && is_regular) || self.is_one_of("drawn taken given made dealt chosen")
    }

    /// By being nothing else.
    pub fn could_be_noun(&self) -> bool {
        use Class::*;
        self.is_free_word()
            && !self.is_function_word()
            && !self.is_participle()
            && !self.is_any(&[Verb, VerbInS, Adjective, Measure, Numeral, Keyword])
            && !self.is_one_of("equal face")
    }

    /// It may stand before a noun, and describe it.
    pub fn is_modifier(&self) -> bool {
        self.is(Class::Adjective)
            || self.kind == TokenKind::Icon
            || self.is_quote()
            || (self.is_one_of("-") && !self.follows_space)
    }

    /// "the", "your opponent's", "two"
    pub fn begins_noun_phrase(&self) -> bool {
        self.is(Class::Determiner) || self.kind == TokenKind::Possessive || self.is_number()
    }

    pub fn ends_clause(&self) -> bool {
        self.text.is_empty() || self.is_one_of(". ; : ! ? ( )")
    }
}

impl Text<'_> {
    /// An empty mark, if there is no such token.
    pub fn token(&self, at: usize) -> &Token {
        self.tokens.get(at).unwrap_or(&EDGE)
    }

    pub fn before(&self, at: usize) -> &Token {
        self.token(at.wrapping_sub(1))
    }

    pub fn free_words(&self) -> impl Iterator<Item = (usize, &Token)> {
        (self.tokens.iter().enumerate()).filter(|(_, token)| token.is_free_word())
    }

    /// Where the run of such tokens begins that ends before `at`.
    pub fn back_over(&self, at: usize, test: impl Fn(&Token) -> bool) -> usize {
        let earlier = self.tokens.iter().take(at).rev().take(HORIZON);
        at - earlier.take_while(|token| test(token)).count()
    }

    /// Where the run of such tokens ends that begins at `at`.
    pub fn on_over(&self, at: usize, test: impl Fn(&Token) -> bool) -> usize {
        let later = self.tokens.iter().skip(at).take(HORIZON);
        at + later.take_while(|token| test(token)).count()
    }

    /// The tokens around one, as far as a full stop, a semicolon or the like.
    pub fn clause_around(&self, at: usize) -> Range<usize> {
        let is_inside = |token: &Token| !token.ends_clause();
        self.back_over(at, is_inside)..self.on_over(at, is_inside)
    }

    /// The tokens before one, as far back as a check looks.
    pub fn earlier(&self, at: usize) -> &[Token] {
        &self.tokens[at.saturating_sub(HORIZON)..at]
    }

    /// Whether nothing but marks stands before the token in its sentence.
    pub fn starts_sentence(&self, at: usize) -> bool {
        let later = self.sentences.partition_point(|s| s.start <= at);
        let start = self.sentences[..later].last().map_or(0, |s| s.start);
        self.back_over(at, Token::is_mark) <= start
    }

    /// Whether a word seems to be part of a name that the game does not know: "Night Owl".
    pub fn is_in_strange_name(&self, words: Range<usize>) -> bool {
        let is_strange = |at: usize| {
            let token = self.token(at);
            token.is_capitalised()
                && token.is_free_word()
                && !token.is(Class::Known)
                && token.text != token.text.to_uppercase()
                && !self.starts_sentence(at)
        };
        self.token(words.start).is_capitalised()
            && (is_strange(words.start.wrapping_sub(1)) || is_strange(words.end))
    }

    /// Whether the tokens have a verb that has a subject, or that gives an order.
    pub fn has_verb(&self, tokens: Range<usize>) -> bool {
        tokens.into_iter().any(|at| {
            let (before, token) = (self.before(at), self.token(at));
            let is_noun = before.is_any(&[Class::Preposition, Class::Adjective])
                || (before.begins_noun_phrase() && !before.is_number());
            token.is(Class::Auxiliary) || (token.is_any(&[Class::Verb, Class::VerbInS]) && !is_noun)
        })
    }

    /// Whether an order or a sum begins here: "draw a card", "+1 Power to it".
    pub fn is_order(&self, at: usize) -> bool {
        let at = self.on_over(at, |token| token.is(Class::Adverb));
        let (token, next) = (self.token(at), self.token(at + 1));
        (token.is(Class::Verb) && !next.is_one_of(", or and of"))
            || (token.is_one_of("+ -") && next.is_number())
    }

    /// Whether the tokens say what a card does, and are no prose.
    pub fn reads_as_effect(&self, tokens: Range<usize>) -> bool {
        use Class::*;
        let is_of_game = |token: &Token| {
            token.is_any(&[CardNoun, Measure, Belonging, Person]) || token.kind == TokenKind::Number
        };
        let first = self.token(tokens.start);
        let is_instruction = self.is_order(tokens.start) || first.is_any(&[Opener, VerbInS]);
        let is_rules_word = |at: usize| {
            let token = self.token(at);
            token.kind == TokenKind::Icon
                || (token.is_one_of("+") && self.token(at + 1).is_number())
                || (token.is_any(&[CardNoun, Measure])
                    && token.is_capitalised()
                    && at > tokens.start)
        };
        first.is(Keyword)
            || tokens.clone().any(is_rules_word)
            || (is_instruction && self.tokens[tokens].iter().any(is_of_game))
    }

    /// Where the noun is that an adjective before `at` would describe.
    pub fn described_at(&self, mut at: usize) -> usize {
        let limit = at + HORIZON;
        while at < limit {
            let (token, next) = (self.token(at), self.token(at + 1));
            if token.is(Class::Measure) && next.is_number() {
                at += 2;
            } else if token.is_modifier()
                || (token.is_one_of("or and , /")
                    && (next.is_modifier() || next.is_one_of("or and")))
            {
                at += 1;
            } else {
                break;
            }
        }
        at
    }

    /// Whether an adjective stands where a noun should: "destroy each red."
    pub fn is_used_as_noun(&self, tokens: Range<usize>) -> bool {
        let start = self.back_over(tokens.start, |t| t.is_modifier() && !t.is(Class::Adverb));
        let (lead, noun) = (
            self.before(start),
            self.token(self.described_at(tokens.end)),
        );
        if noun.is(Class::CardNoun) || noun.is_in_name || self.token(tokens.end).could_be_noun() {
            return false;
        }
        let earlier = self.token(start.wrapping_sub(2));
        let is_predicate = lead.is(Class::Auxiliary)
            || (lead.is_one_of("all both each either") && earlier.is(Class::Auxiliary))
            || (lead.kind == TokenKind::Possessive && earlier.is_one_of("it that"));
        let is_described = self.tokens[start..tokens.start]
            .iter()
            .any(|t| t.is_one_of("enemy friendly other random target"));
        let is_subject =
            self.starts_sentence(start) && self.token(tokens.end).kind == TokenKind::Word;
        !is_predicate && (lead.begins_noun_phrase() || is_described || is_subject)
    }

    /// The name that begins at this token.
    pub fn mention_at(&self, at: usize) -> Option<&Mention> {
        let index = (self.mentions).binary_search_by_key(&at, |mention| mention.tokens.start);
        Some(&self.mentions[index.ok()?])
    }

    /// The tokens as a reader sees them, for a message.
    pub fn quoted(&self, tokens: Range<usize>) -> String {
        let mut words = String::new();
        for token in &self.tokens[tokens] {
            if token.follows_space && !words.is_empty() {
                words.push(' ');
            }
            words += &token.text;
        }
        format!("`{words}`")
    }
}
