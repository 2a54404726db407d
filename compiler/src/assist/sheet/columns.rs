//! Tells from its header what each column holds.

use evc_runtime::bytecode::Holder;
use evc_runtime::names;

use super::export::{GENERATED, draft_column};
use crate::model::Model;
use crate::table::Table;

const OWN: [&str; 7] = ["name", "kind", GENERATED, "text", "flavor", "art", "limit"];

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

/// Also gives a note on each column that means nothing to this game.
pub(super) fn of(table: &Table, model: &Model) -> Result<(Vec<Column>, Vec<String>), String> {
    let attributes =
        || (model.attributes.iter()).filter(|a| a.holder == Holder::Card && !a.is_state);
    let own_names = attributes().map(|a| (a.name.text.as_str(), a.name.text.as_str()));
    let titles = attributes().map(|a| (a.title.as_str(), a.name.text.as_str()));
    let known: Vec<(&str, &str)> = (OWN.map(|name| (name, name)).into_iter())
        .chain(own_names)
        .chain(titles)
        .chain(draft_column(model).map(|name| (name, name)))
        .chain(["flavour", "flavor text", "flavour text"].map(|other| (other, "flavor")))
        .collect();
    let key = |header: &str| names::key(&header.replace('_', " "));
    let (mut columns, mut notes) = (Vec::<Column>::new(), Vec::new());
    for (index, header) in table.columns.iter().enumerate() {
        match known
            .iter()
            .find(|(spelling, _)| key(spelling) == key(header))
        {
            Some((_, name)) if columns.iter().any(|column| column.name == *name) => {
                return Err(format!("there are two columns for `{name}`"));
            }
            Some((_, name)) => columns.push(Column {
                index,
                name: (*name).to_owned(),
                marks_limit: attributes().any(|a| a.marks_deck_limit && a.name.text == *name),
                marks_draft: draft_column(model) == Some(*name),
            }),
            None if header.is_empty() => {}
            None => {
                let meant = names::closest(header, known.iter().map(|(_, name)| *name));
                let hint = meant.map(|meant| format!("; did you mean `{meant}`?"));
                notes.push(format!(
                    "the column `{header}` is no attribute, and is passed over{}",
                    hint.unwrap_or_default()
                ));
            }
        }
    }
    Ok((columns, notes))
}
