//! Writes a card's text from its behaviour, through the `reads` templates of the rules.
//!
//! A [`Writer`] goes through the typed tree in reading order, and remembers what it has mentioned
//! last, so that "it" never means anything else than the behaviour does. It knows English, and
//! takes every word of the game from the model.

mod ability;
mod call;
mod change;
mod choice;
mod condition;
mod grammar;
mod group;
mod noun;
mod selection;
mod slots;
mod step;
mod template;
mod value;
mod writer;

use evc_bytecode::{AttributeId, DesignId, Standing};
use evc_model::*;

use self::grammar::sentence;
pub use self::slots::Slots;
use self::writer::Writer;

/// Fills in what each card's behaviour says, and the text that it shows.
pub fn describe_cards(model: &mut Model, diagnostics: &mut Vec<Diagnostic>) {
    let reminders = reminders(model);
    for id in (0..model.cards.len()).map(DesignId::new) {
        let (described, shown) = texts(model, model.card(id), &reminders, diagnostics);
        let card = &mut model.cards[id.index()];
        (card.described, card.shown) = (described, shown);
    }
}

/// What each keyword does, where that can be said. `{}` stands for its number.
pub fn reminders(model: &Model) -> Vec<(AttributeId, String)> {
    let keywords = model
        .attribute_ids()
        .filter(|(_, attribute)| attribute.is_keyword());
    let reminder = |(id, keyword): (AttributeId, &Attribute)| {
        let text = keyword.reads.clone().unwrap_or_else(|| {
            let (text, _) = Writer::twice(model, None, |writer| {
                writer.parameter = keyword.parameter;
                writer.abilities(&keyword.abilities).join(" ")
            });
            text
        });
        (!text.is_empty()).then_some((id, text))
    };
    keywords.filter_map(reminder).collect()
}

fn texts(
    model: &Model,
    card: &Card,
    reminders: &[(AttributeId, String)],
    diagnostics: &mut Vec<Diagnostic>,
) -> (String, String) {
    let (abilities, numbers) = Writer::twice(model, Some(card), |writer| {
        writer.abilities(&card.abilities)
    });
    let slots = Slots::new(model, card, &numbers);
    let mut fill = |written: &Written| {
        let (text, problems) = slots.fill(written);
        // A draft has no behaviour to take its numbers from.
        if card.standing != Standing::Draft {
            diagnostics.extend(problems);
        }
        text
    };
    let compose = |reminders, abilities: &[String]| {
        let parts = [
            keywords(model, card, reminders),
            abilities.to_vec(),
            closing(model, card),
        ];
        parts
            .concat()
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let described = compose(&[], &abilities);
    let shown = match (&card.text, &card.flavor) {
        (Some(text), _) => fill(text),
        (_, Some(flavor)) if card.behaviour.is_empty() => {
            compose(&[], &[format!("[i]{}[/i]", flavor.text)])
        }
        _ => {
            let own_words = (card.abilities.iter().zip(abilities))
                .map(|(ability, generated)| ability.reads.as_ref().map_or(generated, &mut fill));
            compose(
                if card.has_reminders { reminders } else { &[] },
                &own_words.collect::<Vec<_>>(),
            )
        }
    };
    (described, shown)
}

fn keywords(model: &Model, card: &Card, reminders: &[(AttributeId, String)]) -> Vec<String> {
    let printed = (card.printed.iter())
        .filter(|&&(id, value)| model.attribute(id).is_keyword() && value != 0);
    let write = |&(id, value): &(AttributeId, i64)| {
        let keyword = model.attribute(id);
        let name = match keyword.ty {
            Ty::Flag => sentence(&keyword.title),
            _ => sentence(&format!("{} {value}", keyword.title)),
        };
        match reminders.iter().find(|(other, _)| *other == id) {
            Some((_, reminder)) => format!("{name} ({})", grammar::with_number(reminder, value)),
            None => name,
        }
    };
    printed.map(write).collect()
}

/// The style's set phrases for what the card prints, such as how long it lasts, and its limit.
fn closing(model: &Model, card: &Card) -> Vec<String> {
    let set_phrase = |&(id, value): &(AttributeId, i64)| {
        let (before, after) = model.attribute(id).written.as_ref()?;
        let phrase = sentence(format!("{} {{}} {}", before.text.trim(), after.text.trim()).trim());
        (model.style.set_phrases.contains(&phrase)).then(|| grammar::with_number(&phrase, value))
    };
    let limit = card.limit.map(|limit| {
        let phrase = model
            .style
            .limit_sentence
            .as_deref()
            .unwrap_or("Limit {} per deck.");
        grammar::with_number(phrase, limit.into())
    });
    card.printed
        .iter()
        .filter_map(set_phrase)
        .chain(limit)
        .collect()
}
