//! The ways to say one of the game's phrases.

use evc_model::{Part as WordingPart, Phrase, PhraseId, Role, Ty};
use evc_terms::inflection::{infinitive, participle};
use evc_text::skim::english::{VERBS, phrases};
use evc_text::voice::{Filler, Idiom, Part, Template};

use super::templates::{self, either_number};
use super::{Builder, literal};
use crate::grammar::Item;

/// One way to say a phrase, with none of its parts left open.
pub(super) struct Saying {
    pub items: Vec<Item>,
    /// The holes that it has.
    pub holes: Vec<usize>,
    pub cost: u32,
}

impl Builder<'_> {
    /// With and without each part that may be left out.
    pub(super) fn sayings(&mut self, id: PhraseId, template: &Template, cost: u32) -> Vec<Saying> {
        let phrase = self.model.phrase(id);
        let optional =
            Vec::from_iter((0..phrase.holes.len()).filter(|&hole| template.can_leave_out(hole)));
        let mut all = Vec::new();
        for left_out in 0..1_u32 << optional.len() {
            let is_given = |hole| {
                optional
                    .iter()
                    .position(|&it| it == hole)
                    .is_none_or(|at| left_out >> at & 1 == 0)
            };
            all.extend(self.spelt_out(phrase, &template.said(&is_given), cost));
        }
        all
    }

    /// A number with its unit may also be "damage equal to …", there or at the end.
    pub(super) fn spelt_out(&self, phrase: &Phrase, parts: &[&Part], cost: u32) -> Vec<Saying> {
        let parts = Vec::from_iter(parts.iter().copied().filter(|part| **part != Part::Space));
        let (mut items, mut holes, mut postponed) = (Vec::new(), Vec::new(), None);
        let (mut words, mut rest) = (String::new(), &parts[..]);
        while let Some((part, later)) = rest.split_first() {
            rest = later;
            let Part::Slot(gap) = part else {
                if let Part::Word(word) = part {
                    words += &format!("{word} ");
                }
                continue;
            };
            items.extend(own_words(&std::mem::take(&mut words)));
            let Filler::Hole(hole, ty) = gap.filler else {
                templates::add_gap(gap, &|_| Default::default(), &mut items);
                continue;
            };
            let (name, category) = (format!("h{hole}"), category(phrase, hole));
            let unit = match (&gap.noun, later.first()) {
                (Some(noun), _) => Some(noun),
                (_, Some(Part::Word(unit)))
                    if unit.len() > 3 && ty == Ty::Number && !is_a_preposition(unit) =>
                {
                    rest = &later[1..];
                    Some(unit)
                }
                _ => None,
            };
            match (ty, unit) {
                _ if holes.contains(&hole) => items.extend(Item::pattern("their|your|its")),
                (Ty::Number, Some(unit)) if phrase.role == Role::Verb => {
                    postponed = Some((items.len(), either_number(unit), name.clone()));
                    items.push(quantity(&name, &either_number(unit)));
                }
                (Ty::Number, _) if phrase.role == Role::Event => {
                    items.push(Item::optional(vec![Item::hole(category, &name)]));
                    items.extend(unit.iter().flat_map(|unit| either_number(unit)));
                }
                (Ty::Design | Ty::Designs | Ty::Choice(_) | Ty::Tags(_), _) => {
                    items.pop_if(|last| matches!(last, Item::Word(forms) if matches!(&*forms[0], "a" | "an")));
                    items.push(Item::hole(category, &name));
                    items.extend(unit.map(|unit| {
                        Item::optional([Item::pattern("[ as a|an ]"), either_number(unit)].concat())
                    }));
                }
                _ => {
                    let gap = evc_text::voice::Gap {
                        noun: unit.cloned(),
                        ..gap.clone()
                    };
                    templates::add_gap(&gap, &|_| (category.to_owned(), name.clone()), &mut items);
                }
            }
            holes.push(hole);
        }
        items.extend(own_words(&words));
        let late = postponed
            .filter(|(at, ..)| at + 1 < items.len())
            .map(|(at, unit, name)| {
                let end = Item::pattern(&format!("equal to {{formula:{name}}}"));
                [&items[..at], &unit, &items[at + 1..], &end].concat()
            });
        let saying = |items| Saying {
            items,
            holes: holes.clone(),
            cost,
        };
        [items.clone()]
            .into_iter()
            .chain(late)
            .map(saying)
            .collect()
    }

    /// The same words, and those with another verb at `at` that the game has no use for.
    pub(super) fn with_synonyms(&self, items: &[Item], at: usize) -> Vec<(Vec<Item>, u32)> {
        let words = items[at.min(items.len())..]
            .iter()
            .map_while(|item| match item {
                Item::Word(forms) => Some(infinitive(&forms[0])),
                _ => None,
            });
        let words = Vec::from_iter(words);
        let inflected = |mut items: Vec<Item>| {
            if let Some(Item::Word(forms)) = items.get(at) {
                items[at] = Item::verb(&forms[0]);
            }
            items
        };
        let mut all = vec![(inflected(items.to_vec()), 0)];
        // "is destroyed" may be "dies".
        let is_passive = words.first().is_some_and(|it| it == "be") && words.len() > 1;
        for (head, others) in VERBS {
            let group = || phrases(others).chain([*head]);
            let length = group().find_map(|verb| match is_passive {
                true => (participle(verb) == words[1] && ["destroy", "expire"].contains(head))
                    .then_some(2),
                false => (verb == *head
                    && words.starts_with(&Vec::from_iter(verb.split(' ').map(str::to_owned))))
                .then(|| verb.split(' ').count()),
            });
            let Some(length) = length else {
                continue;
            };
            let is_free = |other: &&str| {
                !self.has_verb(other) && (!is_passive || ["die", "perish"].contains(other))
            };
            let other = |words| {
                (
                    inflected([&items[..at], &literal(words), &items[at + length..]].concat()),
                    3 + u32::from(is_passive),
                )
            };
            all.extend(phrases(others).filter(is_free).map(other));
        }
        all
    }

    /// Whether the game has a verb of its own that begins so.
    pub(super) fn has_verb(&self, word: &str) -> bool {
        self.verbs.contains(word)
    }

    /// The source of the holes that a saying leaves out, or none if it cannot do without one.
    pub(super) fn filling(&self, id: PhraseId, saying: &Saying) -> Option<Vec<Option<String>>> {
        let phrase = self.model.phrase(id);
        let hole = |(index, hole): (usize, &evc_model::Hole)| match (
            saying.holes.contains(&index),
            hole.ty,
        ) {
            (true, _) => Some(Some(format!("{{h{index}}}"))),
            _ if hole.ty == Ty::Steps
                || phrase
                    .wordings
                    .iter()
                    .any(|it| !it.contains(&WordingPart::Hole(index))) =>
            {
                Some(None)
            }
            (_, Ty::Card | Ty::Cards) if phrase.role == Role::Event => Some(Some(format!(
                "a {}",
                crate::sense::in_number(&self.noun_for(hole.kinds), false)
            ))),
            _ if phrase.role == Role::Event => Some(None),
            (_, Ty::Player) if index == 0 => Some(Some("you".to_owned())),
            _ => self.usual_target(hole.kinds).map(Some),
        };
        phrase.holes.iter().enumerate().map(hole).collect()
    }

    pub(super) fn usual_target(&self, kinds: evc_model::Kinds) -> Option<String> {
        self.voice.forms().iter().find_map(|form| match form.idiom {
            Idiom::UsualTarget(own) if own & kinds == own => Some(format!(
                "@=[a {}]",
                crate::sense::in_number(&self.noun_for(own), false)
            )),
            _ => None,
        })
    }
}

/// What may fill the hole.
pub(super) fn category(phrase: &Phrase, hole: usize) -> &'static str {
    match (phrase.holes[hole].ty, phrase.role) {
        (Ty::Number, Role::Event) => "event-number",
        (Ty::Number, _) => "amount",
        (Ty::Card | Ty::Cards, Role::Event) => "some-card",
        (Ty::Card | Ty::Cards, Role::Verb) => "cards",
        (Ty::Card, _) => "one-card",
        (Ty::Cards, _) => "all-cards",
        (Ty::Player | Ty::Players, Role::Event) => "some-player",
        (Ty::Player | Ty::Players, _) => "player",
        (Ty::Design, _) => "designs",
        (Ty::Designs, _) => "pool",
        (Ty::Zone, _) => "zone",
        (Ty::Steps, _) => "line",
        (Ty::Flag, _) => "condition",
        (Ty::Choice(_) | Ty::Tags(_), _) => "thing",
    }
}

/// "2 cards", "a card", "cards equal to its Cost", "that many cards plus 1"
pub(super) fn quantity(name: &str, unit: &[Item]) -> Item {
    let around = |before: &str, after: &str| {
        let part = |written: &str| Item::pattern(&written.replace("NAME", name));
        [part(before), unit.to_vec(), part(after)].concat()
    };
    Item::Either(vec![
        around("{count:NAME}", ""),
        vec![Item::hole("figure", name)],
        around("", "equal to {formula:NAME}"),
        around("as many", "as {formula:NAME}"),
        around("that many", "{more:NAME}"),
    ])
}

pub(super) fn own_words(words: &str) -> Vec<Item> {
    own_pronouns(literal(words))
}

/// "its" and "their" go with the subject, whatever that is.
pub(super) fn own_pronouns(items: Vec<Item>) -> Vec<Item> {
    let widened = |item| match item {
        Item::Word(forms) if matches!(&*forms[0], "its" | "their") => {
            Item::Word(["its", "their", "your"].map(str::to_owned).to_vec())
        }
        Item::Word(forms) if matches!(&*forms[0], "into" | "onto") => {
            let word = Item::Word([&*forms[0], "to", "on"].map(str::to_owned).to_vec());
            Item::Either(vec![
                vec![word.clone()],
                [literal("back"), vec![word]].concat(),
            ])
        }
        other => other,
    };
    items.into_iter().map(widened).collect()
}

pub(super) fn is_a_preposition(word: &str) -> bool {
    ["from", "into", "onto", "with", "begins", "ends"].contains(&word)
}
