//! Words of the style, ready to be found in a text in any letter case and any form.

use evc_terms::inflection::{plural, with_ending, with_s, without_s};

use super::{Text, Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// A plural, or a verb after "it".
    InS,
    InEd,
    InIng,
}

pub struct Pattern {
    /// Without marks.
    pub words: Vec<Token>,
    /// The forms of the last word, in lower case.
    endings: Vec<(Form, String)>,
}

impl Form {
    pub fn of(self, word: &str) -> String {
        match self {
            Self::Plain => word.to_owned(),
            Self::InS => plural(word),
            Self::InEd => with_ending(word, "ed"),
            Self::InIng => with_ending(word, "ing"),
        }
    }
}

impl Pattern {
    /// `{}` stands for a number.
    pub fn new(phrase: &str) -> Self {
        let mut words = Text::without_names(phrase).tokens;
        words.retain(|word| !word.is_mark());
        let last = words.last().map_or("", |word| &word.lower);
        let mut endings = vec![
            (Form::Plain, last.to_owned()),
            (Form::InS, plural(last)),
            (Form::InS, with_s(last)),
        ];
        if phrase.contains("{}") {
            endings.push((Form::Plain, without_s(last)));
        }
        Self { words, endings }
    }

    /// Finds its forms in -ed and -ing too.
    pub fn of_verb(phrase: &str) -> Self {
        let mut pattern = Self::new(phrase);
        let verb = pattern.endings[0].1.clone();
        (pattern.endings).extend([Form::InEd, Form::InIng].map(|form| (form, form.of(&verb))));
        pattern
    }

    /// Where it ends, if it begins at this token. A hyphen may stand for a space.
    pub fn at(&self, text: &Text<'_>, start: usize) -> Option<(usize, Form)> {
        let (last, others) = self.words.split_last()?;
        let mut at = start;
        for word in others {
            if !fits(word, &word.lower, text.token(at)) {
                return None;
            }
            at += 1 + usize::from(text.token(at + 1).is_one_of("-"));
        }
        let mut endings = self.endings.iter();
        let (form, _) = endings.find(|(_, lower)| fits(last, lower, text.token(at)))?;
        Some((at + 1, *form))
    }
}

/// The pattern that goes on longest from this token, with where it ends and in what form.
pub fn longest<'a, T>(
    patterns: &'a [(Pattern, T)],
    text: &Text<'_>,
    start: usize,
) -> impl Iterator<Item = (&'a (Pattern, T), usize, Form)> + use<'a, T> {
    let found = patterns.iter().filter_map(|entry| {
        let (end, form) = entry.0.at(text, start)?;
        Some((entry, end, form))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|&(_, end, _)| std::cmp::Reverse(end));
    found.into_iter()
}

fn fits(word: &Token, lower: &str, token: &Token) -> bool {
    match word.kind {
        TokenKind::Slot => token.is_number() || token.is_one_of("x"),
        kind => token.lower == lower && token.kind == kind && !token.is_in_name,
    }
}
