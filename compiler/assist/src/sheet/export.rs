//! One row for each card.

use std::collections::{HashMap, HashSet};

use evc_bytecode::{Holder, Sort, Standing};
use evc_driver::Compilation;
use evc_model::Model;
use evc_vm::{Card, Rules};
use serde_json::Value;

use crate::form::{COPIES, PRINTED_AS, TURNS_INTO};

/// The text again, where the compiler had a part in it. It tells an import that a text was not
/// written by hand, even once the card's behaviour has changed.
pub(super) const GENERATED: &str = "generated text";

/// Whether the card is a draft.
pub(super) const DRAFT: &str = "draft";

/// An attribute of that name keeps the column for itself.
pub(super) fn draft_column(model: &Model) -> Option<&'static str> {
    unless_attribute(model, DRAFT)
}

fn copies_column(model: &Model) -> Option<&'static str> {
    unless_attribute(model, COPIES)
}

fn unless_attribute(model: &Model, name: &'static str) -> Option<&'static str> {
    let mut of_cards = model.attributes.iter().filter(|a| a.holder == Holder::Card);
    of_cards.all(|a| a.name.text != name).then_some(name)
}

pub struct CardSheet {
    pub columns: Vec<String>,
    /// A cell is a number, a string or null.
    pub rows: Vec<Vec<Value>>,
}

impl CardSheet {
    /// Adds columns in the language of the rules, unless that is plain English. The others stay, so
    /// that the sheet can still be imported.
    pub fn add_translation(&mut self, rules: &Rules) {
        if rules.translation().is_none() {
            return;
        }
        let titles = ["name", "text", "flavor"].map(|it| format!("{it} ({})", rules.language()));
        self.columns.extend(titles);
        for row in &mut self.rows {
            let card = row[0].as_str().and_then(|name| rules.find_card(name));
            let cells = card.map_or([None; 3], |card| {
                let name = card
                    .translated_printed_name()
                    .unwrap_or(card.printed_name());
                [Some(name), Some(card.text()), card.flavor()]
            });
            row.extend(cells.map(Value::from));
        }
    }
}

/// None if the game has errors.
pub fn card_sheet(game: &Compilation, is_wanted: impl Fn(&str) -> bool) -> Option<CardSheet> {
    let rules = game.rules()?;
    let cards = rules.cards().filter(|card| is_wanted(card.name()));
    let cards: Vec<_> = cards
        .map(|card| cells_of(&game.model, rules, card))
        .collect();
    let all = cards.iter().flatten();
    let given: HashSet<&str> =
        (all.filter(|(_, cell)| *cell != "no").map(|(name, _)| *name)).collect();
    let attributes = rules
        .attributes()
        .iter()
        .filter(|a| a.holder == Holder::Card);
    let optional = attributes
        .map(|attribute| attribute.name.as_str())
        .chain(["limit", PRINTED_AS, TURNS_INTO])
        .chain(copies_column(&game.model))
        .chain(draft_column(&game.model));
    let columns: Vec<&str> = (["name", "kind"].into_iter())
        .chain(optional.filter(|name| given.contains(name)))
        .chain(["text", "flavor", GENERATED])
        .collect();
    let row = |cells: &HashMap<&str, Value>| {
        let cell = |column| cells.get(column).cloned().unwrap_or_default();
        columns.iter().map(cell).collect()
    };
    Some(CardSheet {
        rows: cards.iter().map(row).collect(),
        columns: columns.into_iter().map(str::to_owned).collect(),
    })
}

/// By column. What differs between a card's levels is a list with a value for each.
pub(super) fn cells_of<'a>(
    model: &Model,
    rules: &'a Rules,
    card: Card<'_>,
) -> HashMap<&'a str, Value> {
    let (design, face) = (card.design(), &card.design().face);
    let levels: Vec<HashMap<String, Value>> = card
        .levels()
        .map(|level| {
            level
                .attributes()
                .into_iter()
                .chain(level.keywords())
                .collect()
        })
        .collect();
    let mut cells = HashMap::new();
    for attribute in rules.attributes() {
        let applies = attribute.holder == Holder::Card && attribute.kinds >> design.kind & 1 != 0;
        let values: Vec<&Value> =
            (levels.iter().filter_map(|level| level.get(&attribute.name))).collect();
        let cell = match values[..] {
            _ if !applies => continue,
            [] if attribute.sort == Sort::Flag => "no".into(),
            [] => continue,
            [first, ..] if values.iter().any(|other| *other != first) => values
                .into_iter()
                .map(words)
                .collect::<Vec<_>>()
                .join(", ")
                .into(),
            [number @ Value::Number(_), ..] => number.clone(),
            [other, ..] => words(other).into(),
        };
        cells.insert(attribute.name.as_str(), cell);
    }
    let source = model.card_names.get(card.name()).map(|&id| model.card(id));
    // As the card states them, whatever the game then makes of its pack.
    if let Some((column, source)) = copies_column(model).zip(source)
        && card.copies().is_some()
    {
        let copies = source.copies.or(model.kinds[source.kind].copies);
        cells.insert(column, copies.unwrap_or(1).into());
    }
    let written = source.and_then(|source| source.text.as_ref());
    let is_as_written = written.is_some_and(|written| written.text == face.text);
    let generated = if is_as_written { "" } else { card.text() };
    let texts = [
        ("name", card.name()),
        ("kind", card.kind()),
        ("text", card.text()),
        (GENERATED, generated),
    ];
    cells.extend(texts.map(|(column, text)| (column, text.into())));
    cells.extend(
        face.flavor
            .as_deref()
            .map(|flavor| ("flavor", flavor.into())),
    );
    cells.extend(design.limit.map(|limit| ("limit", limit.into())));
    cells.extend(
        face.printed_name
            .as_deref()
            .map(|name| (PRINTED_AS, name.into())),
    );
    let back = source.and_then(|source| source.back);
    cells.extend(back.map(|(back, _)| (TURNS_INTO, rules.card_with(back).name().into())));
    let is_draft = words(&(design.standing == Standing::Draft).into());
    cells.extend(draft_column(model).map(|column| (column, is_draft.into())));
    cells
}

pub(super) fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(is_set) => if *is_set { "yes" } else { "no" }.to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(tags) => tags.iter().map(words).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    }
}
