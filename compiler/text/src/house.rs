//! Reads a text with all that a game knows: its words, its cards' names and its set phrases.

use std::ops::Range;
use std::sync::OnceLock;

use evc_model::Model;

use crate::prose::card_names::CardNames;
use crate::prose::pattern::Pattern;
use crate::prose::vocabulary::{Classes, Vocabulary};
use crate::prose::{Text, Token, sentences};
use crate::skim::Lexicon;
use crate::voice::{Stopless, Voice};

/// It depends on the rules, the style and the names of the cards, and on nothing else of any card.
/// So it can be kept, and shared between threads, for as long as those stay the same.
pub struct House {
    pub voice: Voice,
    /// Without the style's own wordings.
    pub usual_voice: Voice,
    pub stopless: Stopless,
    pub vocabulary: Vocabulary,
    pub names: CardNames,
    set_phrases: Vec<Pattern>,
    /// It has at least one word.
    pub limit_sentence: Option<Pattern>,
    abbreviations: Vec<String>,
    lexicon: OnceLock<Lexicon>,
}

impl Text<'_> {
    /// Whether it is a fragment in brackets that goes with the sentence before it: "(at random)".
    pub fn is_an_afterthought(&self, sentence: &Range<usize>) -> bool {
        let is_in_brackets =
            self.token(sentence.start).is_one_of("(") && self.before(sentence.end).is_one_of(")");
        let first = self.token(sentence.start + 1);
        let is_a_sentence = first.is_capitalised()
            || sentences::is_final(self.before(sentence.end.saturating_sub(1)));
        sentence.start > 0 && is_in_brackets && !is_a_sentence
    }

    pub fn has_set_phrase(&self, sentence: &Range<usize>) -> bool {
        let next = (self.set_phrases).partition_point(|phrase| phrase.start < sentence.start);
        (self.set_phrases.get(next)).is_some_and(|phrase| phrase.start < sentence.end)
    }
}

impl House {
    pub fn of(model: &Model) -> Self {
        let (style, voice) = (&model.style, Voice::of(model));
        let limit_sentence = style.limit_sentence.as_deref().map(Pattern::new);
        Self {
            vocabulary: Vocabulary::of(model),
            names: CardNames::of(model),
            set_phrases: style.set_phrases.iter().map(|p| Pattern::new(p)).collect(),
            limit_sentence: limit_sentence.filter(|pattern| !pattern.words.is_empty()),
            abbreviations: style.abbreviations.clone(),
            stopless: Stopless::of(model, &voice),
            voice,
            usual_voice: Voice::usual(model),
            lexicon: OnceLock::new(),
        }
    }

    /// It is made for the first text that is compared with its card.
    pub fn lexicon(&self, model: &Model) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::of(model))
    }

    /// `own_name` counts as a card's name even if the game has no such card.
    pub fn read<'t>(&self, written: &'t str, own_name: &str) -> Text<'t> {
        let mut text = Text::without_names(written);
        for token in text.tokens.iter_mut().filter(|t| t.is_free_word()) {
            token.classes = self.vocabulary.classes(&token.lower);
        }
        text.mentions = self.names.find(&text, own_name);
        for mention in &text.mentions {
            for token in &mut text.tokens[mention.tokens.clone()] {
                (token.is_in_name, token.classes) = (true, Classes::NONE);
            }
        }
        let phrases = (0..text.tokens.len()).filter_map(|at| self.set_phrase_at(&text, at));
        text.set_phrases = phrases.collect();
        text.sentences = sentences::split(&text, &self.abbreviations);
        let closing = text.sentences.iter().rev();
        let first = closing
            .take_while(|sentence| self.is_closing(&text, sentence))
            .last();
        text.closing_start = first.map_or(text.tokens.len(), |sentence| sentence.start);
        text
    }

    /// It is a set phrase, or stands upright after flavour and tries to be one.
    fn is_closing(&self, text: &Text<'_>, sentence: &Range<usize>) -> bool {
        let tokens = &text.tokens[sentence.clone()];
        let mut patterns = self.set_phrases.iter().chain(&self.limit_sentence);
        let has = |word: Option<&Token>| {
            tokens
                .iter()
                .any(|t| word.is_some_and(|w| w.lower == t.lower))
        };
        text.has_set_phrase(sentence)
            || (text.tokens[0].is_italic
                && !tokens[0].is_italic
                && tokens.iter().any(Token::is_number)
                && patterns.any(|pattern| has(pattern.words.first()) || has(pattern.words.last())))
    }

    /// A capital is enough to begin one, since the full stop before it may be missing.
    fn set_phrase_at(&self, text: &Text<'_>, start: usize) -> Option<Range<usize>> {
        let mut patterns = self.set_phrases.iter().chain(&self.limit_sentence);
        let (end, _) = patterns.find_map(|pattern| pattern.at(text, start))?;
        let (before, first, next) = (text.before(start), text.token(start), text.token(end));
        let begins = start == 0 || first.is_capitalised() || before.text.ends_with(['.', '!', '?']);
        let has_mark = next.is_one_of(". !");
        let ends = has_mark || end == text.tokens.len() || next.is_capitalised();
        (begins && ends).then_some(start..end + usize::from(has_mark))
    }
}

const _: () = {
    const fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<House>();
};
