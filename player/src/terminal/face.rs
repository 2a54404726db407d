//! A card, or a side's values, in words.

use evc_bytecode::{Attribute, Exposure, Sort};
use evc_terms::markup;
use evc_terms::names::capitalised;
use evc_vm::{Card, CardView, Rules};
use serde_json::Value;

use super::style::{HEADING, LOWERED, QUIET, RAISED, hanging, paint, printable};

pub(crate) fn attribute<'a>(rules: &'a Rules, name: &str) -> Option<&'a Attribute> {
    rules
        .attributes()
        .iter()
        .find(|attribute| attribute.name == name)
}

/// "Level 2", "RED BLUE", "asleep". What is absent or off has no words.
pub(crate) fn value_words(attribute: &Attribute, value: &Value) -> Option<String> {
    let words = match value {
        Value::Null | Value::Bool(false) => return None,
        Value::Bool(true) => attribute.title.clone(),
        Value::String(name) if matches!(attribute.sort, Sort::Choice(_)) => name.clone(),
        Value::String(name) => format!("{} {name}", attribute.title),
        Value::Number(seat) if attribute.sort == Sort::Player => {
            format!("{} Player {}", attribute.title, seat.as_u64()? + 1)
        }
        Value::Array(tags) if attribute.exposure == Exposure::Keyword && !tags.is_empty() => {
            let tags = Vec::from_iter(tags.iter().filter_map(Value::as_str));
            format!("{} {}", attribute.title, tags.join(" "))
        }
        Value::Array(tags) => tags
            .iter()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join(" "),
        number => format!("{} {number}", attribute.title),
    };
    (!words.is_empty()).then(|| printable(&words))
}

/// The values that matter now: those that the rules show, keywords, and all that has changed.
pub(crate) fn stats(rules: &Rules, card: &CardView, with_cost: bool) -> String {
    let Some(design) = card.card.as_deref().and_then(|name| rules.card(name).ok()) else {
        return String::new();
    };
    let printed = design.attributes();
    let costs = rules
        .attributes()
        .iter()
        .filter(|a| a.exposure == Exposure::Cost);
    let has_one_cost = costs.count() == 1;
    let words = card.attributes.iter().filter_map(|(name, value)| {
        let attribute = attribute(rules, name)?;
        let before = printed.get(name);
        let is_changed = before.is_some_and(|before| before != value);
        // The first seat is 0 too.
        let is_zero = *value == 0 && attribute.sort != Sort::Player;
        let is_wanted = match attribute.exposure {
            Exposure::Shown => before.is_some() || !is_zero,
            // The text tells of the printed ones, and a live text of all.
            Exposure::Keyword if card.text.is_some() => false,
            Exposure::Keyword => !is_zero && design.keywords().get(name) != Some(value),
            Exposure::Cost => with_cost && (!is_zero || has_one_cost),
            _ => is_changed,
        };
        let words = value_words(attribute, value).filter(|_| is_wanted)?;
        Some(match (before.and_then(Value::as_i64), value.as_i64()) {
            (Some(before), Some(now)) if now > before => paint(RAISED, &words),
            (Some(before), Some(now)) if now < before => paint(LOWERED, &words),
            _ if is_changed => paint(HEADING, &words),
            _ => words,
        })
    });
    words.collect::<Vec<_>>().join(", ")
}

/// What the card does. Flavour is left out.
pub(crate) fn behaviour(card: Card<'_>) -> String {
    match card.design().face.behaviour.is_empty() {
        true => String::new(),
        false => plain_text(card.text()),
    }
}

/// A card as printed, in a few rows with ANSI colours.
pub fn card_details(rules: &Rules, card: Card<'_>, width: usize) -> String {
    let other = card.design().face.other_face.map(|id| rules.card_with(id));
    let other = other.map(|it| format!("\nOther face: {}", face_details(rules, it, width)));
    face_details(rules, card, width) + &other.unwrap_or_default()
}

fn face_details(rules: &Rules, card: Card<'_>, width: usize) -> String {
    let printed = card.attributes();
    let values = printed
        .iter()
        .filter_map(|(name, value)| value_words(attribute(rules, name)?, value));
    let name = match card.translated_name().filter(|it| it != card.name()) {
        Some(translated) => format!("{translated} ({})", card.name()),
        None => card.name().to_owned(),
    };
    let mut rows = vec![
        format!("{}  {}", paint(HEADING, &name), paint(QUIET, card.kind())),
        hanging("  ", &values.collect::<Vec<_>>().join(", "), width),
    ];
    let text = plain_text(card.text());
    rows.extend((!card.text().is_empty()).then(|| hanging("  ", &text, width)));
    for (name, value) in card.keywords() {
        let reminder = attribute(rules, &name)
            .and_then(|it| Some((rules.attribute_title(it), rules.reminder(it, &value)?)));
        rows.extend(reminder.and_then(|(title, reminder)| {
            let reminder = plain_text(&reminder);
            let row = paint(QUIET, &format!("{}: {reminder}", capitalised(title)));
            (!text.contains(&reminder)).then(|| hanging("  ", &row, width))
        }));
    }
    rows.join("\n")
}

/// Card text for a terminal.
pub fn plain_text(text: &str) -> String {
    printable(&markup::plain(text))
}
