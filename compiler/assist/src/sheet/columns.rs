//! Tells from its header what each column holds.

use evc_bytecode::Holder;
use evc_lint::spreadsheet::{Table, is_same_title, titles_of};
use evc_model::Model;

use evc_terms::names;

use super::export::{GENERATED, draft_column};
use crate::form::{COPIES, PRINTED_AS, TURNS_INTO};
use crate::kinds;

const OWN: [&str; 10] = [
    "name", "kind", GENERATED, "text", "flavor", "art", "limit", COPIES, PRINTED_AS, TURNS_INTO,
];

pub(super) struct Column {
    pub index: usize,
    /// As an export calls it.
    pub name: String,
    /// It stands for whether the card has a limit.
    pub marks_limit: bool,
    /// It stands for whether the card is a draft.
    pub marks_draft: bool,
}

impl Column {
    /// The others only say which card a row is about.
    pub fn is_field(&self) -> bool {
        !OWN[..3].contains(&self.name.as_str())
    }
}

/// Also gives a note on each column that means nothing to this game, or goes by another title.
pub(super) fn of(table: &Table, model: &Model) -> Result<(Vec<Column>, Vec<String>), String> {
    let attributes =
        || (model.attributes.iter()).filter(|a| a.holder == Holder::Card && !a.is_state);
    let own_names = attributes().map(|a| (a.name.text.as_str(), a.name.text.as_str()));
    let titles = attributes().map(|a| (a.title.as_str(), a.name.text.as_str()));
    let known: Vec<(String, &str)> = (OWN.map(|name| (name, name)).into_iter())
        .chain(own_names)
        .chain(titles)
        .chain(draft_column(model).map(|name| (name, name)))
        .map(|(spelling, name)| (names::key(spelling), name))
        .collect();
    let meaning = |header: &String| {
        let exact = known.iter().find(|(spelling, _)| spelling == header);
        let found = exact.or_else(|| known.iter().find(|(it, _)| is_same_title(it, header)));
        found.map(|(_, name)| *name)
    };
    let mut meanings: Vec<Option<&str>> = table.columns.iter().map(meaning).collect();
    let mut notes = take_usual_titles(table, model, &mut meanings);
    let mut columns = Vec::<Column>::new();
    for (index, (header, meaning)) in table.columns.iter().zip(meanings).enumerate() {
        match meaning {
            Some(name) if columns.iter().any(|column| column.name == name) => {
                return Err(format!("there are two columns for `{name}`"));
            }
            Some(name) => columns.push(Column {
                index,
                name: name.to_owned(),
                marks_limit: attributes().any(|a| a.marks_deck_limit && a.name.text == name),
                marks_draft: draft_column(model) == Some(name),
            }),
            None if header.is_empty() => {}
            None => notes.push(passed_over(header, known.iter().map(|(_, name)| *name))),
        }
    }
    match columns.iter().any(|column| column.name == "name") {
        true => Ok((columns, notes)),
        false => Err("the table needs a header row with the column `name`".into()),
    }
}

/// A usual title serves for a column that is missing, unless the game has an attribute called so.
fn take_usual_titles(table: &Table, model: &Model, meanings: &mut [Option<&str>]) -> Vec<String> {
    let mut notes = Vec::new();
    for name in OWN {
        if meanings.contains(&Some(name)) {
            continue;
        }
        let fits = |title: &str, index: usize| {
            meanings[index].is_none()
                && is_same_title(&table.columns[index], title)
                && (name != "kind" || holds_kinds(table, index, model))
        };
        let found =
            titles_of(name).find_map(|title| (0..meanings.len()).find(|&index| fits(title, index)));
        if let Some(index) = found {
            meanings[index] = Some(name);
            let header = &table.columns[index];
            notes.push(format!("the column `{header}` is read as `{name}`"));
        }
    }
    notes
}

/// `Type` may as well hold tribes or elements. Half its cells are enough, so that a slip is reported.
fn holds_kinds(table: &Table, column: usize, model: &Model) -> bool {
    let cells = table.rows.iter().filter_map(|row| row.get(column));
    let (kinds, others): (Vec<_>, Vec<_>) = (cells.filter(|cell| !cell.is_blank()))
        .partition(|cell| kinds::name_called(&cell.text, model).is_some());
    kinds.len() >= others.len()
}

fn passed_over<'a>(header: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let is_in_header = |name: &&str| header.split([' ', '_', '(', ')']).any(|it| it == *name);
    let meant = names::closest(header, known.clone()).or(known.into_iter().find(is_in_header));
    let hint = match (header, meant) {
        ("description", _) => "; to import it, call it `text` or `flavor`".to_owned(),
        ("image" | "picture" | "artwork", _) => "; to import it, call it `art`".to_owned(),
        (_, Some(meant)) => format!("; did you mean `{meant}`?"),
        (_, None) => String::new(),
    };
    format!("the column `{header}` is no attribute, and is passed over{hint}")
}
