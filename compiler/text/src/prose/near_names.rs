//! Finds words that were meant for a card's name, and tells them from everyday words.
//!
//! Names are compared by their letters alone. One that is misspelt still has its first or its
//! last few letters right, and is looked up by them.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::card_names::{Mention, NameForm, Slip};
use super::vocabulary::Class;
use super::{Text, Token, TokenKind};

const END_LENGTH: usize = 3;

/// Among more names than this that begin or end alike, a guess would be worth nothing.
const MAX_RIVALS: usize = 40;

/// They take a card as their object.
const CARD_VERBS: &str = "create creates play plays summon summons destroy destroys exile exiles \
    discard discards control controls named called copy copies draw reveal return shuffle";

/// The letters at one end of a name, and which end that is.
type End = (bool, [char; END_LENGTH]);

#[derive(Default)]
pub struct NearNames {
    by_letters: FxHashMap<String, usize>,
    by_end: FxHashMap<End, Vec<(String, usize)>>,
    words: FxHashSet<String>,
    most_tokens: usize,
}

/// Some tokens of a text, as a candidate.
struct Window<'a> {
    text: &'a Text<'a>,
    tokens: Range<usize>,
}

impl NearNames {
    pub fn add(&mut self, form: &NameForm, index: usize) {
        let letters = letters_of(&form.tokens);
        for end in ends(&letters) {
            let rivals = self.by_end.entry(end).or_default();
            rivals.push((letters.clone(), index));
        }
        self.by_letters.entry(letters).or_insert(index);
        self.words
            .extend(form.tokens.iter().map(|token| token.lower.clone()));
        self.most_tokens = self.most_tokens.max(form.tokens.len());
    }

    /// `exact` gives for each token the rightly written name that it is part of.
    pub fn at(
        &self,
        text: &Text<'_>,
        start: usize,
        forms: &[NameForm],
        exact: &[Option<Range<usize>>],
    ) -> Option<Mention> {
        let (first, before) = (text.token(start), text.before(start));
        let is_tag = before.kind == TokenKind::Icon && before.lower == first.lower;
        if first.kind != TokenKind::Word || first.is_italic || is_tag {
            return None;
        }
        let (mut written, mut best) = (String::new(), None);
        let tokens = text.tokens[start..].iter().take(self.most_tokens + 1);
        for (token, end) in tokens
            .take_while(|t| self.can_be_in_name(t))
            .zip(start + 1..)
        {
            written.extend(letters(token));
            let inner = [&exact[start], &exact[end - 1]].into_iter().flatten();
            let cuts_name = |name: &Range<usize>| name.start < start || name.end > end;
            let is_name = exact[start] == Some(start..end);
            if token.is_mark() || is_name || inner.clone().any(cuts_name) {
                continue;
            }
            let tokens = start..end;
            let window = Window { text, tokens };
            let Some((distance, index)) = self.closest(&written, &window, forms) else {
                continue;
            };
            let is_right = |name: &Range<usize>| {
                letters_of(&text.tokens[name.clone()]) == letters_of(&forms[index].tokens)
            };
            let is_better = best.as_ref().is_none_or(|&(least, _)| distance <= least);
            if is_better && !inner.into_iter().any(is_right) {
                best = Some((distance, window.mention(&forms[index], distance)));
            }
        }
        best.map(|(_, mention)| mention)
    }

    fn can_be_in_name(&self, token: &Token) -> bool {
        match token.kind {
            TokenKind::Word if token.is(Class::Known) && !token.is_capitalised() => {
                self.words.contains(&token.lower)
            }
            TokenKind::Word | TokenKind::Number | TokenKind::Possessive => true,
            TokenKind::Mark => matches!(&*token.text, "-" | "." | "'" | "&"),
            TokenKind::Slot | TokenKind::Icon => false,
        }
    }

    fn closest(
        &self,
        written: &str,
        window: &Window<'_>,
        forms: &[NameForm],
    ) -> Option<(usize, usize)> {
        if let Some(&index) = self.by_letters.get(written) {
            return window.means_name(&forms[index]).then_some((0, index));
        }
        let allowed = window.allowed_distance(written.len());
        if allowed == 0 {
            return None;
        }
        let rivals = ends(written).filter_map(|end| self.by_end.get(&end));
        let rivals = rivals.filter(|rivals| rivals.len() <= MAX_RIVALS).flatten();
        rivals
            .filter(|(name, _)| name.len().abs_diff(written.len()) <= allowed)
            .filter(|(_, index)| window.misspells(&forms[*index]))
            .map(|(name, index)| (strsim::osa_distance(written, name), *index))
            .filter(|&(distance, _)| distance <= allowed)
            .min()
    }
}

impl Window<'_> {
    fn words(&self) -> impl Iterator<Item = &Token> {
        let tokens = self.text.tokens[self.tokens.clone()].iter();
        tokens.filter(|token| token.kind == TokenKind::Word)
    }

    /// Whether it has a capital that no sentence's beginning explains.
    fn has_telling_capital(&self) -> bool {
        let before = self.text.before(self.tokens.start);
        let is_first = before.is_mark() && !before.is_one_of(", ;");
        (self.words().skip(is_first.into())).any(Token::is_capitalised)
    }

    /// The word before it and its adjectives.
    fn lead(&self) -> usize {
        self.text.back_over(self.tokens.start, Token::is_modifier)
    }

    /// It has the name's very letters. They may still be everyday words.
    fn means_name(&self, form: &NameForm) -> bool {
        let is_possessive = |token: &Token| token.kind == TokenKind::Possessive;
        let last = self.text.before(self.tokens.end);
        if is_possessive(last) && !form.tokens.last().is_some_and(is_possessive) {
            return false;
        }
        match self.tokens.len() == 1 && form.tokens.len() == 1 {
            true => self.word_means_name(),
            false => self.has_telling_capital() || !self.is_everyday_phrase(),
        }
    }

    /// "draw two", "red elf Units", "counts as a wild card"
    fn is_everyday_phrase(&self) -> bool {
        let (text, start) = (self.text, self.tokens.start);
        let is_of_sentence =
            |word: &Token| word.is_function_word() || word.is_any(&[Class::Verb, Class::Singular]);
        let next = text.token(self.tokens.end);
        let describes_cards = next.is(Class::CardNoun) && !next.is_one_of("token tokens card");
        let is_likeness = text.before(start).is_one_of("a an")
            && text.token(start.wrapping_sub(2)).is_one_of("as like");
        match self.words().all(|word| word.is(Class::Known)) {
            true => describes_cards || self.words().any(is_of_sentence),
            false => is_likeness && self.words().any(|word| word.is(Class::CardNoun)),
        }
    }

    fn word_means_name(&self) -> bool {
        let (text, at) = (self.text, self.tokens.start);
        let (before, word, next) = (text.before(at), text.token(at), text.token(at + 1));
        if word.is(Class::Known) && !word.is(Class::Abstract) {
            return false;
        }
        let is_lead = |token: &Token| token.begins_noun_phrase() || token.is_one_of("of");
        let governor = text.before(text.back_over(self.lead(), is_lead));
        let is_taken = governor.is_one_of(CARD_VERBS) || next.is(Class::CardNoun);
        let is_subject = before.is_one_of("when whenever if while") && next.is(Class::VerbInS);
        let is_verb = before.is(Class::Auxiliary) || next.is_one_of("a an the your");
        is_taken || is_subject || !(word.is(Class::Abstract) || is_verb || next.is_one_of("of"))
    }

    /// How many letters may be wrong. The longer it is and the more it looks like a name, the more.
    fn allowed_distance(&self, length: usize) -> usize {
        let is_name_like = self.has_telling_capital();
        let is_counted = self.text.before(self.lead()).begins_noun_phrase();
        let is_first_word = self.words().next().is_some_and(Token::is_capitalised);
        match length {
            _ if self.words().all(|word| word.is(Class::Known)) && !is_name_like => 0,
            9.. if is_name_like => 2,
            5.. if is_name_like => 1,
            4 if is_name_like && is_counted => 1,
            7.. if is_counted || is_first_word || self.words().count() > 1 => 1,
            _ => 0,
        }
    }

    /// A word of the game or of plain English is never a slip of the pen.
    fn misspells(&self, form: &NameForm) -> bool {
        let is_of_name = |word: &Token| form.tokens.iter().any(|own| own.lower == word.lower);
        let is_meant = |word: &Token| {
            let is_odd = word.is(Class::Auxiliary) && word.is_capitalised();
            (word.is(Class::Known) && !is_odd) || word.is_participle()
        };
        let last = self.text.before(self.tokens.end);
        let has_stray_end = last.kind != TokenKind::Word && !is_of_name(last);
        let is_singular = |word: &Token| {
            form.text
                .strip_suffix('s')
                .is_some_and(|stem| stem.ends_with(&word.text) && stem.len() == word.text.len())
        };
        !has_stray_end
            && !self.words().any(is_singular)
            && self.words().all(|word| is_of_name(word) || !is_meant(word))
    }

    /// It takes in the marks that end the name, if they are there.
    fn mention(&self, form: &NameForm, distance: usize) -> Mention {
        let marks = form.tokens.iter().rev().take_while(|token| token.is_mark());
        let marks = &form.tokens[form.tokens.len() - marks.count()..];
        let follows = |(mark, at): &(&Token, usize)| self.text.token(*at).text == mark.text;
        let mut present = marks
            .iter()
            .zip(self.tokens.end..)
            .take_while(follows)
            .count();
        // A full stop has no place after "Go!".
        let is_stop = !marks.is_empty() && self.text.token(self.tokens.end).text == ".";
        present += usize::from(present == 0 && is_stop);
        let slip = Slip {
            right: form.text.clone(),
            is_misspelt: distance > 0,
        };
        form.mention(self.tokens.start..self.tokens.end + present, Some(slip))
    }
}

fn letters(token: &Token) -> impl Iterator<Item = char> {
    token
        .lower
        .chars()
        .filter(|letter| letter.is_alphanumeric())
}

fn letters_of(tokens: &[Token]) -> String {
    tokens.iter().flat_map(letters).collect()
}

fn ends(letters: &str) -> impl Iterator<Item = End> {
    let (mut forward, mut backward) = (letters.chars(), letters.chars().rev());
    let first = std::array::from_fn(|_| forward.next().unwrap_or_default());
    let last = std::array::from_fn(|_| backward.next().unwrap_or_default());
    [(true, first), (false, last)].into_iter()
}
