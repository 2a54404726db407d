//! Whether a translation still says what its English does, as far as that can be told without
//! knowing its language: by its age, its slots, its numbers, its icons and its markup.

use std::collections::HashSet;

use evc_terms::markup::{Piece, TAG_NAMES, pieces};
use evc_terms::names;
use evc_terms::translated::{replace_slots, slots};

use crate::language::Language;
use crate::messages::{Form, Level, Message};
use crate::numbers::{Number, in_digits, in_words, renumbering};

pub(crate) struct Flaw {
    pub message: String,
    pub help: String,
    /// It could be meant, as a number in words is. Any other flaw would show as nonsense.
    pub may_be_meant: bool,
}

impl Flaw {
    fn broken(message: String, help: impl Into<String>) -> Self {
        let (help, may_be_meant) = (help.into(), false);
        Self {
            message,
            help,
            may_be_meant,
        }
    }

    fn differs(message: String, help: impl Into<String>) -> Self {
        let (help, may_be_meant) = (help.into(), true);
        Self {
            message,
            help,
            may_be_meant,
        }
    }
}

impl Message<'_> {
    /// Whether what was translated from that English holds for this.
    pub fn is_told_by(&self, english: &str, translation: &str) -> bool {
        match &self.form {
            _ if english == self.english => true,
            Form::Text(levels) => levels[0].is_told_by(english, translation),
            _ => false,
        }
    }

    pub fn flaw(&self, translation: &str, language: &Language) -> Option<Flaw> {
        let english = &self.english;
        let flaw = match &self.form {
            Form::Words => None,
            Form::Rule => slot_flaw(translation, english, language, &[], |_| false)
                .or_else(|| number_flaw(translation, english)),
            Form::Template { slot, .. } => template_flaw(translation, english, slot, language),
            Form::Text(levels) => {
                (levels.iter()).find_map(|level| level.flaw(english, translation, language))
            }
        };
        let markup = markup_flaw(translation).filter(|_| markup_flaw(english).is_none());
        markup.or(flaw).or_else(|| icon_flaw(translation, english))
    }
}

impl Level {
    pub fn fill(&self, translation: &str, language: &Language) -> String {
        replace_slots(translation, |slot| {
            Some(slot.filled(self.slots.value(slot.name)?, &language.plurals))
        })
    }

    /// It is, if only numbers have changed and a slot stands for each of them.
    fn is_told_by(&self, english: &str, translation: &str) -> bool {
        let Some(pairs) = renumbering(english, &self.english) else {
            return false;
        };
        let said = slots(translation).filter(|slot| slot.says_number());
        let said: HashSet<_> = said.filter_map(|slot| self.slots.find(slot.name)).collect();
        let literal = in_digits(&replace_slots(translation, |_| Some(" ".to_owned())));
        let count_now = |value: i64| pairs.iter().filter(|(_, now)| *now == value).count();
        pairs.iter().all(|&(was, now)| {
            was == now
                || (said.iter().filter(|(value, _)| *value == now).count() >= count_now(now)
                    && literal.iter().filter(|it| it.value == was).count() <= count_now(was))
        })
    }

    fn flaw(&self, english: &str, translation: &str, language: &Language) -> Option<Flaw> {
        let names = Vec::from_iter(self.named_slots().into_iter().map(|(name, ..)| name));
        let is_known = |name: &str| self.slots.value(name).is_some();
        let other_level = || {
            let message = format!("another level of the card says `{}`", self.filled);
            let help = "Write a slot for each number that differs between its levels.";
            (!self.is_told_by(english, translation)).then(|| Flaw::broken(message, help))
        };
        (slot_flaw(translation, &self.english, language, &names, is_known))
            .or_else(other_level)
            .or_else(|| number_flaw(&self.fill(translation, language), &self.filled))
    }
}

fn template_flaw(
    translation: &str,
    english: &str,
    slot: &str,
    language: &Language,
) -> Option<Flaw> {
    let has_slot = |text| slots(text).any(|it| it.says_number());
    let names = Vec::from_iter(has_slot(english).then(|| slot.to_owned()));
    let is_known = |name: &str| names.iter().any(|known| known == name);
    let left_out = || {
        let message = format!("the translation leaves out `{{{slot}}}`");
        let help = "Put it where it belongs in your sentence.";
        (has_slot(english) && !has_slot(translation)).then(|| Flaw::broken(message, help))
    };
    (slot_flaw(translation, english, language, &names, is_known))
        .or_else(left_out)
        .or_else(|| number_flaw(translation, english))
}

fn slot_flaw(
    translation: &str,
    english: &str,
    language: &Language,
    names: &[String],
    is_known: impl Fn(&str) -> bool,
) -> Option<Flaw> {
    for slot in slots(translation) {
        let written = &translation[slot.range.clone()];
        if !is_known(slot.name) && !english.contains(written) {
            let known = Vec::from_iter(names.iter().map(|name| format!("`{{{name}}}`")));
            let help = match known.is_empty() {
                true => "This entry has no slots.".to_owned(),
                false => format!(
                    "Leave a slot's name in English: {}.",
                    names::listed(&known, "or")
                ),
            };
            return Some(Flaw::broken(
                format!("there is no slot `{{{}}}`", slot.name),
                help,
            ));
        }
        if !slot.forms.is_empty() && slot.forms.len() != language.plurals.form_count() {
            let message = format!(
                "`{written}` has {}",
                names::counted(slot.forms.len(), "form")
            );
            return Some(Flaw::broken(
                message,
                format!("{}.", language.forms_in_words()),
            ));
        }
    }
    let has_stray = |text| replace_slots(text, |_| Some(String::new())).contains(['{', '}']);
    let help = "Inside a slot's forms, `#` stands for its number: `{draw|une carte|# cartes}`.";
    (has_stray(translation) && !has_stray(english))
        .then(|| Flaw::broken("a brace belongs to no slot".to_owned(), help))
}

/// Most languages have a word for one that may also be an article, so a 1 may come and go.
fn number_flaw(translation: &str, english: &str) -> Option<Flaw> {
    let (found, wanted, spelt) = (
        in_digits(translation),
        in_digits(english),
        in_words(english),
    );
    let lacks = |numbers: &[Number], number: &Number| {
        number.value != 1 && numbers.iter().all(|other| other.value != number.value)
    };
    let added = (found.iter()).find(|it| lacks(&wanted, it) && !spelt.contains(&it.value));
    let is_replaced =
        |it: &&Number| added.is_some() && found.iter().all(|other| other.value != it.value);
    let dropped = (wanted.iter().find(|it| lacks(&found, it))).or(wanted.iter().find(is_replaced));
    let is_turned = |number: &&Number| {
        let is_opposite = |other: &Number| other.value == number.value && other.sign.is_some();
        number.sign.is_some() && !wanted.contains(number) && wanted.iter().any(is_opposite)
    };
    let message = match (added, dropped) {
        (Some(added), Some(dropped)) => {
            format!(
                "the translation says {}, and the card {}",
                added.value, dropped.value
            )
        }
        (Some(added), _) => format!(
            "the translation says {}, and the card does not",
            added.value
        ),
        (_, Some(dropped)) => format!("the translation leaves out the number {}", dropped.value),
        _ => {
            let turned = found.iter().find(is_turned)?;
            format!("the translation gives {} the other sign", turned.value)
        }
    };
    Some(Flaw::differs(
        message,
        format!("In English it says `{english}`"),
    ))
}

fn icon_flaw(translation: &str, english: &str) -> Option<Flaw> {
    let (found, wanted) = (icons(translation), icons(english));
    let count = |icons: &[&str], name: &str| icons.iter().filter(|it| **it == name).count();
    let mut all = found.iter().chain(&wanted);
    let name = all.find(|name| count(&found, name) != count(&wanted, name))?;
    let message = match (count(&found, name), count(&wanted, name)) {
        (0, _) => format!("the translation leaves out the icon `{name}`"),
        (_, 0) => format!("the translation has the icon `{name}`, and the card does not"),
        (found, wanted) => {
            format!("the translation has {found} of the icon `{name}`, and the card {wanted}")
        }
    };
    Some(Flaw::differs(
        message,
        "Leave what stands in `[icon]…[/icon]` as it is.",
    ))
}

fn icons(text: &str) -> Vec<&str> {
    let icon = |(piece, _)| match piece {
        Piece::Icon(name) => Some(str::trim(name)),
        _ => None,
    };
    pieces(text).filter_map(icon).collect()
}

fn markup_flaw(text: &str) -> Option<Flaw> {
    let flaw = |message| Some(Flaw::broken(message, "Copy the tags from the English."));
    let mut open = Vec::new();
    for (piece, range) in pieces(text) {
        match piece {
            Piece::Tag(tag) if tag.is_broken || tag.name == "icon" => {
                return flaw(format!("`{}` is no whole tag", &text[range]));
            }
            Piece::Tag(tag) if !tag.is_closing => {
                open.extend(TAG_NAMES.iter().find(|it| **it == tag.name))
            }
            Piece::Tag(tag) if open.pop() != Some(&tag.name) => {
                return flaw(format!("`{}` closes no tag that is open", &text[range]));
            }
            _ => {}
        }
    }
    flaw(format!("`[{}]` is never closed", open.pop()?))
}
