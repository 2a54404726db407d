//! The language that a handle of the rules shows its cards in. Names in moves, views, decks and
//! records stay English, so a language never bears on play.

use std::sync::Arc;

use evc_bytecode::{Attribute, Term, Translation, Zone};
use evc_terms::names;

use crate::Rules;

/// The language of the sources.
const ENGLISH: &str = "en";

impl Rules {
    /// Those that it has a translation for.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        let translations = self.program().translations.iter();
        translations.map(|translation| translation.language.as_str())
    }

    pub fn language(&self) -> &str {
        self.translation().map_or(ENGLISH, |it| &it.language)
    }

    /// None for plain English.
    pub fn translation(&self) -> Option<&Translation> {
        self.1.as_deref()
    }

    /// The same game, shown in a language such as `fr` or `pt_BR`. The error lists the languages.
    pub fn in_language(&self, language: &str) -> Result<Self, String> {
        let wanted = language.trim().replace('_', "-");
        let mut translations = self.program().translations.iter();
        match translations.find(|it| it.language.eq_ignore_ascii_case(&wanted)) {
            Some(translation) => Ok(self.with_translation(translation.clone())),
            None if wanted.eq_ignore_ascii_case(ENGLISH) => Ok(Self(self.0.clone(), None)),
            None => {
                let others = self.languages().filter(|&other| other != ENGLISH);
                let known = Vec::from_iter([ENGLISH].into_iter().chain(others));
                let (title, known) = (self.title(), names::listed(&known, "and"));
                Err(format!(
                    "{title} has no translation for `{language}`; it can be shown in {known}"
                ))
            }
        }
    }

    pub fn with_translation(&self, translation: Translation) -> Self {
        Self(self.0.clone(), Some(Arc::new(translation)))
    }

    /// With the translation that the others are shown in, as far as that fits these.
    pub fn in_language_of(&self, others: &Self) -> Self {
        Self(self.0.clone(), others.1.clone())
    }

    /// Bundles translations with the rules, before those have been shared.
    pub fn add_translations(&mut self, translations: Vec<Translation>) {
        let shared = Arc::get_mut(&mut self.0).expect("the rules have not been shared");
        shared.loaded.program.translations.extend(translations);
    }

    pub fn translated(&self, term: Term<'_>, english: &str) -> Option<&str> {
        self.translation()?.get(term, english)
    }

    /// The translated words, or else the English ones.
    pub fn words<'a>(&'a self, term: Term<'_>, english: &'a str) -> &'a str {
        self.translated(term, english).unwrap_or(english)
    }

    pub fn shown_title(&self) -> &str {
        self.words(Term::Title, self.title())
    }

    pub fn attribute_title<'a>(&'a self, attribute: &'a Attribute) -> &'a str {
        self.words(Term::Attribute(&attribute.name), &attribute.title)
    }

    pub fn zone_title<'a>(&'a self, zone: &'a Zone) -> &'a str {
        self.words(Term::Zone(&zone.name), &zone.title)
    }

    /// Of a tag or a choice's value: the translation of what a face says for it.
    pub fn translated_value(&self, name: &str) -> Option<&str> {
        self.translated(Term::Value(name), self.written(name).unwrap_or(name))
    }

    /// The English words that stand for a name on a face.
    pub fn written(&self, name: &str) -> Option<&str> {
        self.layout().look(name)?.label.as_deref()
    }
}
