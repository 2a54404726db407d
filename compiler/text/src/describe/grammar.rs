//! English phrases: agreement, denial and numbers.

use evc_terms::inflection;
use evc_terms::inflection::{singular, with_s};
use evc_terms::names::capitalised;

/// A noun phrase, and how a verb agrees with it.
#[derive(Clone, Debug)]
pub(super) struct Words {
    pub text: String,
    /// "you" takes the same forms as a plural.
    pub is_plural: bool,
}

impl Words {
    pub fn one(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_plural: false,
        }
    }

    pub fn several(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_plural: true,
        }
    }

    pub fn is_you(&self) -> bool {
        self.text == "you"
    }

    pub fn is_pronoun(&self) -> bool {
        matches!(self.text.as_str(), "it" | "them" | "you")
    }

    pub fn as_subject(&self) -> &str {
        if self.text == "them" {
            "they"
        } else {
            &self.text
        }
    }

    pub fn possessive(&self) -> String {
        match self.text.as_str() {
            "you" => "your".into(),
            "it" => "its".into(),
            "them" => "their".into(),
            text if self.is_plural && text.ends_with('s') => format!("{text}'"),
            text => format!("{text}'s"),
        }
    }

    /// "its Level", "the Level of the strongest unit"
    pub fn owning(&self, thing: &str) -> String {
        match self.text.split(' ').count() {
            0..=3 => format!("{} {thing}", self.possessive()),
            _ => format!("the {thing} of {}", self.text),
        }
    }

    /// "skips its attack" for several is "skips their attack".
    pub fn with_own(&self, predicate: &str) -> String {
        let own = if self.is_you() { "your" } else { "their" };
        match predicate.trim_start().splitn(3, ' ').collect::<Vec<_>>()[..] {
            [verb, "its" | "their", thing] if self.is_plural => format!("{verb} {own} {thing}"),
            _ => predicate.to_owned(),
        }
    }

    /// The subject, and what it does, with the verb in agreement.
    pub fn does(&self, predicate: &str) -> String {
        format!("{} {}", self.as_subject(), self.agreeing(predicate))
    }

    pub fn agreeing(&self, predicate: &str) -> String {
        let (verb, rest) = first_word(predicate);
        let verb = if self.is_plural {
            plain_form(verb)
        } else {
            third_person(verb)
        };
        format!("{verb}{rest}").trim_end().to_owned()
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find([' ', ':', ',']).unwrap_or(text.len()))
}

const IRREGULAR: [(&str, &str); 4] = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
];
const UNCHANGING: [&str; 7] = ["can", "cannot", "may", "must", "will", "would", "did"];

/// The form after "you" or "they".
pub(super) fn plain_form(verb: &str) -> String {
    match IRREGULAR.iter().find(|(third, _)| *third == verb) {
        Some((_, plain)) => (*plain).to_owned(),
        None => singular(verb),
    }
}

/// The form of an order, and after "would".
pub(super) fn infinitive(predicate: &str) -> String {
    let (verb, rest) = first_word(predicate);
    let verb = if matches!(verb, "is" | "are") {
        "be".into()
    } else {
        plain_form(verb)
    };
    format!("{verb}{rest}").trim_end().to_owned()
}

fn third_person(verb: &str) -> String {
    match IRREGULAR
        .iter()
        .find(|&&(third, plain)| verb == third || verb == plain)
    {
        Some((third, _)) => (*third).to_owned(),
        None if UNCHANGING.contains(&verb) || singular(verb) != verb => verb.to_owned(),
        None => with_s(verb),
    }
}

/// "is not", "does not attack"
pub(super) fn denied(predicate: &str) -> String {
    let (verb, rest) = predicate.split_once(' ').unwrap_or((predicate, ""));
    match verb {
        "is" | "are" | "was" | "were" => format!("{verb} not {rest}"),
        "can" => format!("cannot {rest}"),
        "cannot" => format!("can {rest}"),
        _ => format!("does not {}", infinitive(predicate)),
    }
}

/// A noun that is in the plural already stays so.
pub(super) fn plural(noun: &str) -> String {
    if singular(noun) == noun {
        inflection::plural(noun)
    } else {
        noun.to_owned()
    }
}

/// A unit such as "turns" agrees with its number. One such as "Level" never changes.
pub(super) fn measured(number: &str, unit: &str) -> String {
    if number.trim_start_matches(['+', '-']) != "1" {
        return format!("{number} {unit}");
    }
    let mut words: Vec<String> = unit.split(' ').map(str::to_owned).collect();
    let head = words
        .iter()
        .position(|word| word == "per")
        .unwrap_or(words.len())
        .saturating_sub(1);
    words[head] = singular(&words[head]);
    format!("{number} {}", words.join(" "))
}

/// Puts a number in place of each `{}`, and makes the word after it agree.
pub(super) fn with_number(phrase: &str, number: i64) -> String {
    let mut parts = phrase.split("{}");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let word = part.strip_prefix(' ').map(|rest| {
            rest.split(|c: char| !c.is_alphabetic())
                .next()
                .unwrap_or("")
        });
        match word.filter(|word| !word.is_empty()) {
            Some(word) => text += &(measured(&number.to_string(), word) + &part[1 + word.len()..]),
            None => text += &format!("{number}{part}"),
        }
    }
    text
}

pub(super) fn ordinal(number: i64) -> String {
    const NAMES: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    match (
        NAMES.get((number as usize).wrapping_sub(1)),
        number % 10,
        number % 100,
    ) {
        (Some(name), ..) => (*name).to_owned(),
        (_, _, 11..=13) => format!("{number}th"),
        (_, 1, _) => format!("{number}st"),
        (_, 2, _) => format!("{number}nd"),
        (_, 3, _) => format!("{number}rd"),
        _ => format!("{number}th"),
    }
}

/// If all parts end as the last does from `ending_start` on, only the last keeps that ending: "a Fox
/// and an Owl from your hand".
pub(super) fn say_ending_once(parts: &mut [String], ending_start: impl Fn(&str) -> Option<usize>) {
    let Some((last, others)) = parts.split_last_mut() else {
        return;
    };
    let ending = ending_start(last).map_or("", |start| &last[start..]);
    if others.iter().all(|part| part.ends_with(ending)) {
        for part in others {
            part.truncate(part.len() - ending.len());
        }
    }
}

/// With a capital and a full stop.
pub(super) fn sentence(words: &str) -> String {
    match words.ends_with(['.', '!', '?']) || words.is_empty() {
        true => capitalised(words),
        false => capitalised(words) + ".",
    }
}
