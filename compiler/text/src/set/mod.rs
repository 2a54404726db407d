//! Sets a plan in English. It is the last step, and only joins words: it never reads what it has set.

mod ability;
mod cards;
mod change;
mod idiom;
mod noun;
mod prompt;
mod statement;
mod step;
mod thing;

use evc_bytecode::AttributeId;
use evc_model::{Model, Reading, Ty};
use evc_terms::inflection::with_number;
use evc_terms::names::sentence;

use self::idiom::capitalised;
use crate::plan::{Effect, Plan, Thing};
use crate::voice::{Idiom, Voice, attribute_name};

#[derive(Clone, Copy)]
pub struct English<'a> {
    model: &'a Model,
    voice: &'a Voice,
    /// That of the card whose text it is.
    kind: Option<usize>,
    flow: Flow,
    /// The noun that the relative clause which is being set belongs to is a plural.
    is_of_several: bool,
    /// That clause is one of several, each of which needs its verb.
    is_one_of_clauses: bool,
}

/// A part of a card's text.
#[derive(Clone)]
pub struct Passage {
    pub words: String,
    /// Nothing shares its first line, or its last.
    pub is_apart: (bool, bool),
    /// It stands after the abilities.
    pub is_last: bool,
    /// It takes a full stop only if more follows on its line.
    pub is_open: bool,
}

impl From<String> for Passage {
    fn from(words: String) -> Self {
        Self {
            words,
            is_apart: (false, false),
            is_last: false,
            is_open: false,
        }
    }
}

impl Passage {
    /// With a space or a new line between them.
    pub fn joined(passages: impl IntoIterator<Item = Self>) -> Self {
        let mut all = passages.into_iter().filter(|it| !it.words.is_empty());
        let first = all.next().unwrap_or_else(|| String::new().into());
        all.fold(first, |mut whole, next| {
            whole.words += match whole.is_apart.1 || next.is_apart.0 {
                true => "\n",
                false if whole.is_open => ". ",
                false => " ",
            };
            whole.is_open = next.is_open;
            whole.words += &next.words;
            whole.is_apart.1 = next.is_apart.1;
            whole
        })
    }
}

/// How tightly steps are joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    Sentences,
    /// They are inside a sentence that goes on.
    InLine,
    /// They are one of several alternatives.
    InList,
}

impl<'a> English<'a> {
    pub fn new(model: &'a Model, voice: &'a Voice) -> Self {
        Self {
            model,
            voice,
            kind: None,
            flow: Flow::Sentences,
            is_of_several: false,
            is_one_of_clauses: false,
        }
    }

    /// For the text of a card of this kind.
    pub fn on(self, kind: Option<usize>) -> Self {
        Self { kind, ..self }
    }

    pub fn sentences(self, effect: &Effect) -> String {
        self.passage(effect).words
    }

    pub fn passage(self, effect: &Effect) -> Passage {
        match effect {
            Effect::Reaction(reaction) if reaction.is_bare() => self.free_steps(&reaction.steps),
            _ => sentence(&capitalised(&self.effect(effect))).into(),
        }
    }

    /// What stands around a card's abilities.
    pub fn whole(self, abilities: Passage) -> Passage {
        let lead = (!abilities.words.is_empty())
            .then(|| self.idiom(Idiom::Text, &[("text", &abilities.words)]));
        let words = lead.flatten().unwrap_or(abilities.words);
        Passage { words, ..abilities }
    }

    /// "Armour 2.", and then its reminder.
    pub fn keyword(self, id: AttributeId, value: i64, reminder: Option<String>) -> Passage {
        let words = capitalised(&self.keyword_words(id, value));
        let forms = [Idiom::Keyword(id), Idiom::Keywords].map(|idiom| self.form(idiom));
        let is_a_line = forms.iter().flatten().any(|form| form.is_a_line);
        let listed = self.idiom(Idiom::Keywords, &[("keyword", &words)]);
        let words = listed.unwrap_or_else(|| {
            if is_a_line {
                words.clone()
            } else {
                sentence(&words)
            }
        });
        Passage {
            is_open: reminder.is_none() && !evc_terms::markup::plain(&words).ends_with('.'),
            words: spaced(
                [words]
                    .into_iter()
                    .chain(reminder.map(|it| format!("({it})"))),
            ),
            is_apart: (is_a_line, is_a_line),
            is_last: forms.iter().flatten().any(|form| form.is_last),
        }
    }

    fn keyword_words(self, id: AttributeId, value: i64) -> String {
        let ty = self.model.attribute(id).ty;
        let amount = (ty != Ty::Flag).then(|| self.thing(&Thing::constant(ty, value)));
        self.keyword_with(id, &amount.unwrap_or_default())
    }

    fn keyword_with(self, id: AttributeId, amount: &str) -> String {
        let own = self.idiom(Idiom::Keyword(id), &[("amount", amount)]);
        own.unwrap_or_else(|| spaced([&*self.model.attribute(id).title, amount]))
    }

    /// The style's set phrases, and the limit.
    pub fn closing(self, plan: &Plan) -> Vec<String> {
        let limit = self.model.style.limit_sentence.as_deref();
        let limit =
            (plan.limit).map(|n| with_number(limit.unwrap_or("Limit {} per deck."), n.into()));
        let phrases = plan.set_phrases.iter();
        let phrases = phrases.map(|(phrase, value)| with_number(phrase, *value));
        phrases.chain(limit).collect()
    }

    pub fn attribute(self, id: AttributeId, reading: Reading) -> String {
        let attribute = self.model.attribute(id);
        let qualifier = match reading {
            Reading::Current => "",
            Reading::Stored => "unmodified ",
            Reading::Printed if attribute.holder_type() == Some(Ty::Card) => "printed ",
            Reading::Printed => "starting ",
            Reading::Last => "last ",
        };
        let own = match attribute.is_keyword() {
            true if attribute.ty == Ty::Flag => self.idiom(Idiom::Keyword(id), &[]),
            _ => self.idiom(Idiom::Title(id), &[]),
        };
        format!(
            "{qualifier}{}",
            own.as_deref().unwrap_or(attribute_name(attribute))
        )
    }

    /// The words with the capitals that the style gives them.
    fn term(self, words: &str) -> String {
        let mut terms = self.model.style.terms.iter();
        let term = terms.find(|term| term.words.eq_ignore_ascii_case(words));
        term.map_or(words, |term| &term.words).to_owned()
    }
}

/// With a space between those that are not empty.
pub fn spaced<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    joined(parts, " ")
}

fn joined<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, joint: &str) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        text += if text.is_empty() { "" } else { joint };
        text += part.as_ref();
    }
    text
}

/// The items in words, as a list.
fn list<T>(items: &[T], conjunction: &str, set: impl FnMut(&T) -> String) -> String {
    evc_terms::names::listed(&Vec::from_iter(items.iter().map(set)), conjunction)
}

/// The words, or none.
fn only_if(is_said: bool, words: &str) -> &str {
    if is_said { words } else { "" }
}
