//! Makes the words of a rule from a template, and its source from a phrase.

use evc_model::{Part as WordingPart, Phrase, Role, Ty};
use evc_terms::inflection::{pluralised, singular};
use evc_text::voice::{Filler, Gap, Part, Template};

use super::literal;
use crate::grammar::Item;

/// The category and the name of each hole.
pub type Holes<'f> = &'f dyn Fn(usize) -> (String, String);

pub fn items(template: &Template, holes: Holes<'_>) -> Vec<Item> {
    of_parts(&template.parts, holes)
}

fn of_parts(parts: &[Part], holes: Holes<'_>) -> Vec<Item> {
    let (mut items, mut words) = (Vec::new(), String::new());
    for part in parts {
        match part {
            Part::Word(word) => words += word,
            Part::Space => words.push(' '),
            Part::Optional(inner) => {
                items.extend(literal(&std::mem::take(&mut words)));
                items.push(Item::optional(of_parts(inner, holes)));
            }
            Part::Slot(gap) => {
                items.extend(literal(&std::mem::take(&mut words)));
                add_gap(gap, holes, &mut items);
            }
        }
    }
    items.extend(literal(&words));
    items
}

pub fn add_gap(gap: &Gap, holes: Holes<'_>, items: &mut Vec<Item>) {
    let (category, name) = match gap.filler {
        Filler::Hole(hole, _) => holes(hole),
        _ => ("this".to_owned(), "this".to_owned()),
    };
    match (&*category, gap.is_owner) {
        ("player" | "some-player", true) => items.push(Item::hole("whose", &name)),
        ("this", true) => items.push(Item::hole("this's", &name)),
        (_, true) => items.push(Item::hole("card's", &name)),
        _ => items.push(Item::hole(&category, &name)),
    }
    items.extend(gap.noun.iter().flat_map(|noun| either_number(noun)));
}

pub fn either_number(noun: &str) -> Vec<Item> {
    let mut items = literal(noun);
    if let Some(Item::Word(forms)) = items.last_mut() {
        forms.extend([singular(&forms[0]), pluralised(&forms[0])]);
        forms.sort();
        forms.dedup();
    }
    items
}

/// The source for a phrase. `filling` gives that of each hole, or none if it is left out.
pub fn source(phrase: &Phrase, filling: &dyn Fn(usize) -> Option<String>) -> String {
    source_in(phrase, filling, false)
}

/// `is_past` asks for the last form of each word, as in `plays/played`.
pub fn source_in(
    phrase: &Phrase,
    filling: &dyn Fn(usize) -> Option<String>,
    is_past: bool,
) -> String {
    let misfits = |parts: &&Vec<WordingPart>| {
        let is_misfit =
            |&hole: &usize| parts.contains(&WordingPart::Hole(hole)) != filling(hole).is_some();
        // Of the words that may be left out, it keeps those that say what a number counts.
        let counts = |pair: &&[WordingPart]| {
            matches!(pair[0], WordingPart::Hole(hole) if phrase.holes[hole].ty == Ty::Number)
                && phrase.wordings[0]
                    .windows(2)
                    .any(|fullest| fullest == *pair)
        };
        let units = std::cmp::Reverse(parts.windows(2).filter(counts).count());
        (
            (0..phrase.holes.len()).filter(is_misfit).count(),
            units,
            parts.len(),
        )
    };
    let Some(wording) = phrase.wordings.iter().min_by_key(misfits) else {
        return phrase.name.clone();
    };
    let has_subject = matches!(phrase.wordings[0].first(), Some(WordingPart::Hole(_)));
    let verb = wording
        .iter()
        .position(|part| matches!(part, WordingPart::Word(_)))
        .filter(|_| has_subject);
    let words = wording.iter().enumerate().map(|(at, part)| match *part {
        WordingPart::Word(ref forms) if is_past => forms[forms.len() - 1].clone(),
        WordingPart::Word(ref forms)
            if Some(at) == verb
                && forms[0].ends_with('s')
                && !matches!(&*forms[0], "is" | "'s") =>
        {
            format!("{}~", forms[0])
        }
        WordingPart::Word(ref forms) => forms[0].clone(),
        WordingPart::Hole(hole) if phrase.holes[hole].ty == Ty::Steps => {
            format!("{{ {} }}", filling(hole).unwrap_or_default())
        }
        WordingPart::Hole(hole) => filling(hole).unwrap_or_else(|| match phrase.holes[hole].ty {
            Ty::Player if phrase.role != Role::Event => "you".to_owned(),
            _ => String::new(),
        }),
    });
    Vec::from_iter(words).join(" ")
}
