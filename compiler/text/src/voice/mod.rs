//! How a game's own verbs, events and values read: its templates, parsed once.

mod idiom;
mod rewording;
mod stopless;
mod template;

use std::cmp::Reverse;

use evc_bytecode::AttributeId;
use evc_model::{
    ANY_KIND, Attribute, Diagnostic, Kinds, Model, Part as WordingPart, Phrase, PhraseId, Ty,
};
use evc_terms::names::sentence;

pub use self::idiom::{Idiom, Shift};
pub use self::rewording::Form;
pub use self::stopless::Stopless;
pub use self::template::{Filler, Gap, Part, Template};
use crate::plan::Word;

/// It depends on the rules and the style alone, and can be kept for as long as they stay the same.
#[derive(Clone, Debug, Default)]
pub struct Voice {
    phrases: Vec<PhraseVoice>,
    aliases: Vec<Template>,
    attributes: Vec<AttributeVoice>,
    forms: Vec<Form>,
}

#[derive(Clone, Debug)]
struct PhraseVoice {
    reading: Template,
    /// One for each wording, if it reads as it is declared.
    declared: Vec<Template>,
}

#[derive(Clone, Debug)]
struct AttributeVoice {
    bonus: Option<Template>,
    set_phrase: Option<Word>,
}

impl Voice {
    pub fn of(model: &Model) -> Self {
        Self::checked(model, &mut Vec::new())
    }

    /// Reports the style's wordings that it cannot use.
    pub fn checked(model: &Model, problems: &mut Vec<Diagnostic>) -> Self {
        Self {
            forms: rewording::forms(model, problems),
            ..Self::usual(model)
        }
    }

    /// With the words of the rules, and none of the style's.
    pub fn usual(model: &Model) -> Self {
        let aliases = (model.aliases.iter())
            .map(|alias| Template::of_words(alias.reads.as_deref().unwrap_or(&alias.name.text)));
        let attributes = model.attributes.iter();
        Self {
            phrases: model.phrases.iter().map(PhraseVoice::of).collect(),
            aliases: aliases.collect(),
            attributes: attributes.map(|it| AttributeVoice::of(model, it)).collect(),
            forms: Vec::new(),
        }
    }

    pub fn forms(&self) -> &[Form] {
        &self.forms
    }

    /// The style's wording for a card of this kind. One for some kinds is not for no card.
    pub fn form(&self, idiom: Idiom, kind: Option<usize>) -> Option<&Form> {
        let holds =
            |kinds: Kinds| kinds == ANY_KIND || kind.is_some_and(|kind| kinds >> kind & 1 != 0);
        (self.forms.iter()).rfind(|form| form.idiom == idiom && holds(form.kinds))
    }

    /// Whether it says "a unit" for "target unit".
    pub fn has_plain_targets(&self) -> bool {
        let is_plain = |form: &Form| form.template.first_word().is_some_and(|it| &**it == "a");
        self.forms
            .iter()
            .any(|form| form.idiom == Idiom::Target && is_plain(form))
    }

    /// The condition that the style gives the same label as this trigger, as with "Combo:".
    pub fn condition_labelled_as(&self, alias: usize, kind: Option<usize>) -> Option<PhraseId> {
        let own = self
            .form(Idiom::Alias(alias), kind)
            .map(|form| &form.template);
        let label = &own.unwrap_or(self.alias(alias)).parts;
        self.forms.iter().find_map(|form| match form.idiom {
            Idiom::If(condition) if !label.is_empty() && form.template.parts.starts_with(label) => {
                Some(condition)
            }
            _ => None,
        })
    }

    /// With all its holes.
    pub fn reading(&self, id: PhraseId) -> &Template {
        &self.phrases[id.0].reading
    }

    /// The template that has the holes which are given. Of the words that may be left out, it
    /// keeps those that say what a number counts.
    pub fn template(
        &self,
        model: &Model,
        id: PhraseId,
        is_given: &dyn Fn(usize) -> bool,
    ) -> &Template {
        let (phrase, voice) = (model.phrase(id), &self.phrases[id.0]);
        let is_needed = |hole: usize| {
            is_given(hole) || phrase.wordings[0].first() == Some(&WordingPart::Hole(hole))
        };
        let is_number = |part: &WordingPart| match part {
            WordingPart::Hole(hole) => phrase.holes[*hole].ty == Ty::Number,
            WordingPart::Word(_) => false,
        };
        let fit = |(_, parts): &(&Template, &Vec<WordingPart>)| {
            let is_misfit =
                |&hole: &usize| parts.contains(&WordingPart::Hole(hole)) != is_needed(hole);
            let misfits = (0..phrase.holes.len()).filter(is_misfit).count();
            let nouns = parts.windows(2).filter(|pair| is_number(&pair[0])).count();
            (misfits, Reverse(nouns), parts.len())
        };
        let best = voice.declared.iter().zip(&phrase.wordings).min_by_key(fit);
        best.map_or(&voice.reading, |(template, _)| template)
    }

    pub fn alias(&self, alias: usize) -> &Template {
        &self.aliases[alias]
    }

    /// The whole clause for a static bonus to it, whose one hole is the amount.
    pub fn bonus(&self, id: AttributeId) -> Option<&Template> {
        self.attributes[id.index()].bonus.as_ref()
    }

    /// The style's sentence for a card that prints it. `{}` stands for the number.
    pub fn set_phrase(&self, id: AttributeId) -> Option<&Word> {
        self.attributes[id.index()].set_phrase.as_ref()
    }
}

impl PhraseVoice {
    fn of(phrase: &Phrase) -> Self {
        let wordings = (phrase.wordings.iter()).filter(|_| phrase.reads_as_declared());
        Self {
            reading: Template::of_reading(phrase),
            declared: (wordings.map(|parts| Template::of_wording(phrase, parts))).collect(),
        }
    }
}

impl AttributeVoice {
    fn of(model: &Model, attribute: &Attribute) -> Self {
        let bonus = (attribute.reads.as_ref()).filter(|reads| reads.contains("{amount"));
        let written = attribute.written.as_ref().map(|(before, after)| {
            sentence(format!("{} {{}} {}", before.text.trim(), after.text.trim()).trim())
        });
        let set_phrase = written.filter(|phrase| model.style.set_phrases.contains(phrase));
        Self {
            bonus: bonus.map(|reads| Template::parse(reads, &|_| Filler::Hole(0, Ty::Number))),
            set_phrase: set_phrase.map(Word::from),
        }
    }
}

/// What card text calls an attribute.
pub fn attribute_name(attribute: &Attribute) -> &str {
    let is_name = |reads: &&str| !reads.contains('{') && !attribute.is_keyword();
    (attribute.reads.as_deref().filter(is_name)).unwrap_or(&attribute.title)
}
