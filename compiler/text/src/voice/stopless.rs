//! What a voice writes without a full stop: "Overload: (2)", "+1 Card".

use std::ops::Range;

use evc_model::{Model, Ty};
use evc_terms::inflection::is_plural_of;

use super::{Form, Idiom, Part, Voice};
use crate::prose::{Text, Token, TokenKind};

/// The words of each, without marks. A slot stands for any one word or number.
pub struct Stopless(Vec<Vec<Token>>);

impl Stopless {
    pub fn of(model: &Model, voice: &Voice) -> Self {
        let lists = voice
            .forms()
            .iter()
            .filter(|form| form.idiom == Idiom::Keywords);
        let all_are = Vec::from_iter(lists)
            .iter()
            .any(|form| !with_slots(form).contains('.'));
        let own_forms = voice.forms().iter().filter(|form| {
            let is_a_keyword = matches!(form.idiom, Idiom::Keyword(_));
            (form.is_a_line || (is_a_keyword && all_are)) && form.idiom != Idiom::Keywords
        });
        let keywords = model
            .attributes
            .iter()
            .filter(|it| all_are && it.is_keyword());
        let titles = keywords.map(|keyword| match keyword.ty {
            Ty::Flag => keyword.title.clone(),
            _ => format!("{} {{}}", keyword.title),
        });
        let words = own_forms.map(with_slots).chain(titles).map(|written| {
            let tokens = Text::without_names(&written).tokens.into_iter();
            Vec::from_iter(tokens.filter(|token| !token.is_mark()))
        });
        Self(words.filter(|words| !words.is_empty()).collect())
    }

    /// Whether the sentence has nothing else in it.
    pub fn make_up(&self, text: &Text<'_>, sentence: &Range<usize>) -> bool {
        let words = Vec::from_iter(
            text.tokens[sentence.clone()]
                .iter()
                .filter(|it| !it.is_mark()),
        );
        let mut rest = &words[..];
        while !rest.is_empty() {
            let begins = |own: &&Vec<Token>| {
                own.len() <= rest.len() && own.iter().zip(rest).all(|(own, word)| fits(own, word))
            };
            match self.0.iter().filter(begins).map(Vec::len).max() {
                Some(length) => rest = &rest[length..],
                None => return false,
            }
        }
        !words.is_empty()
    }
}

fn fits(own: &Token, word: &Token) -> bool {
    own.kind == TokenKind::Slot
        || own.lower == word.lower
        || is_plural_of(&word.lower, &own.lower)
        || is_plural_of(&own.lower, &word.lower)
}

fn with_slots(form: &Form) -> String {
    let parts = form.template.said(&|_| true).into_iter();
    let written = parts.map(|part| match part {
        Part::Word(word) => word.to_string(),
        Part::Slot(gap) => gap
            .noun
            .as_ref()
            .map_or("{}".to_owned(), |noun| format!("{{}} {noun}")),
        Part::Space | Part::Optional(_) => " ".to_owned(),
    });
    written.collect()
}
