//! The name, the text and the flavour of each card, and the abilities that cards grant.

use std::collections::{HashMap, HashSet};

use evc_bytecode::{DesignId, Term};
use evc_model::{Card, Model};
use evc_text::{Texts, Voice, write};
use evc_vm::Rules;

use super::{Form, Level, Message};
use crate::numbers::{in_digits, in_words, renumbering};

pub(super) fn messages<'a>(model: &'a Model, rules: &'a Rules) -> Vec<Message<'a>> {
    let voice = Voice::of(model);
    let mut messages = Vec::new();
    let cards = (0..).map(DesignId).zip(&model.cards);
    for (id, card) in cards.filter(|(_, card)| card.first_level.is_none()) {
        let (name, drawn) = (card.name.text.as_str(), rules.card_with(id));
        let of_card = |term: fn(&'a str) -> Term<'a>, english: &str, note: String| Message {
            former_contexts: Vec::from_iter(
                (card.former_names.iter()).map(|former| term(&former.text).to_string()),
            ),
            card: Some(id),
            ..Message::new(term(name), english, note)
        };
        let note = format!("The name of a card: {}", drawn.kind());
        messages.push(of_card(Term::CardName, drawn.printed_name(), note));

        let ids = (id.0..).map(DesignId).take(drawn.levels().count());
        for levels in alike(ids.map(|id| level(model, &voice, id))) {
            let first = &levels[0];
            let mut message = of_card(Term::CardText, &first.english, slot_note(first));
            let level = &model.card(first.id).name.text[name.len()..];
            for context in (message.former_contexts.iter_mut()).chain([&mut message.context]) {
                *context += level;
            }
            message.notes.retain(|note| !note.is_empty());
            if levels.len() > 1 {
                let note = "Further levels have other numbers, so write slots.";
                message.notes.push(note.to_owned());
            }
            message.form = Form::Text(levels);
            messages.push(message);
        }
        if let Some(flavor) = &card.flavor {
            let note = "Flavour, which tells no rule".to_owned();
            messages.push(of_card(Term::Flavor, &flavor.text, note));
        }
    }
    messages.extend(abilities(rules));
    messages
}

fn level(model: &Model, voice: &Voice, id: DesignId) -> Level {
    let card = model.card(id);
    let (english, filled) = match &card.text {
        Some(written) => (written.text.clone(), card.shown.clone()),
        None => {
            let text = without_keywords_and_flavor(model, voice, card);
            (text.clone(), text)
        }
    };
    let (_, live) = write::plan_with(model, voice, card, true);
    Level {
        id,
        english,
        filled,
        slots: write::plan(model, voice, card).slots,
        live: live.into_iter().map(|(place, ..)| place).collect(),
    }
}

/// Those have entries of their own, since a card can gain and lose keywords in play.
fn without_keywords_and_flavor(model: &Model, voice: &Voice, card: &Card) -> String {
    let mut bare = card.clone();
    bare.flavor = None;
    (bare.printed).retain(|&(id, _)| !model.attribute(id).is_keyword());
    Texts::of(model, voice, &bare).shown
}

/// The levels in groups whose texts differ only in numbers.
fn alike(levels: impl Iterator<Item = Level>) -> Vec<Vec<Level>> {
    let mut groups: Vec<Vec<Level>> = Vec::new();
    for level in levels {
        let is_alike =
            |group: &&mut Vec<Level>| renumbering(&group[0].english, &level.english).is_some();
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.push(level),
            None => groups.push(vec![level]),
        }
    }
    groups
}

/// "Slots: {draw} = 2", for the numbers that its English says.
fn slot_note(level: &Level) -> String {
    let mut said = in_words(&level.filled);
    said.extend(in_digits(&level.filled).iter().map(|number| number.value));
    let slots = level.named_slots().into_iter();
    let slots = slots.filter(|(_, value, _)| said.contains(value));
    let slots = Vec::from_iter(slots.map(|(name, value, place)| {
        match place.is_some_and(|place| level.live.contains(&place)) {
            true => format!("{{{name}}} = {value} (it changes in play, so write the slot)"),
            false => format!("{{{name}}} = {value}"),
        }
    }));
    match slots.is_empty() {
        true => String::new(),
        false => format!("Slots: {}", slots.join(", ")),
    }
}

impl Level {
    /// The best name for each number of its abilities, with its value and its place. A printed value
    /// is among them only if the text has it in digits and no ability does.
    pub fn named_slots(&self) -> Vec<(String, i64, Option<usize>)> {
        let mut names = Vec::from_iter(
            (1..)
                .zip(&self.slots.in_order)
                .map(|(nth, &value)| (nth.to_string(), value, Some(nth - 1))),
        );
        let digits = in_digits(&self.filled);
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for (index, (key, value)) in self.slots.by_name.iter().enumerate() {
            let nth = counts.entry(key).and_modify(|it| *it += 1).or_insert(1);
            let name = match nth {
                1 => key.clone(),
                nth => format!("{key} {nth}"),
            };
            let is_said = digits.iter().any(|number| number.value == *value);
            match self
                .slots
                .places
                .get(index)
                .and_then(|&place| names.get_mut(place))
            {
                Some(numbered) => numbered.0 = name,
                None if is_said && !self.slots.in_order.contains(value) => {
                    names.push((name, *value, None));
                }
                None => {}
            }
        }
        names
    }
}

/// Those that are shown apart from their card: granted to another, or waiting for their turn.
fn abilities(rules: &Rules) -> Vec<Message<'_>> {
    let (mut seen, mut counts) = (HashSet::new(), HashMap::new());
    let designs = rules.designs().iter();
    let faces = designs
        .filter(|it| !it.standing.is_of_the_set())
        .map(|it| &it.face);
    let faces = faces.filter(|face| !face.text.is_empty() && seen.insert(&face.text));
    let messages = faces.map(|face| {
        let owner = face.printed_name.as_ref().unwrap_or(&face.name);
        let nth = counts.entry(owner).and_modify(|it| *it += 1).or_insert(1);
        let context = |owner: &String| format!("ability {nth}: {owner}");
        let former = rules
            .find_card(owner)
            .map(|card| &card.design().face.former_names);
        let note = "An ability as it is shown by itself in play";
        Message {
            context: context(owner),
            former_contexts: former.into_iter().flatten().map(context).collect(),
            form: Form::Rule,
            ..Message::new(Term::Ability(&face.text), &face.text, note)
        }
    });
    messages.collect()
}
