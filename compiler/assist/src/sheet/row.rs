//! Applies one row to the source of one card.

use std::collections::HashMap;

use evc_bytecode::Standing;
use evc_dsl::tokens;
use evc_lint::spreadsheet::{Cell, yes_or_no};
use evc_model::{Attribute, Model};
use evc_terms::inflection::with_article;
use evc_terms::names;
use evc_vm::Card;
use serde_json::Value;

use super::cells::{self, has_same_words, is_dash};
use super::columns::Column;
use super::export::{DRAFT, GENERATED, words};
use crate::{FieldValue, Form, Splice, Vocabulary, kinds};

pub(super) struct Row<'a> {
    /// As a spreadsheet counts it.
    pub number: usize,
    pub cells: &'a [Cell],
    pub columns: &'a [Column],
}

impl<'a> Row<'a> {
    /// Without the spaces around it. A cell that the row lacks is empty.
    pub fn cell(&self, name: &str) -> &'a str {
        let column = self.columns.iter().find(|column| column.name == name);
        let cell = column.and_then(|column| self.cells.get(column.index));
        cell.map_or("", |cell| cell.text.trim())
    }

    /// Whatever it holds lies in columns that are passed over.
    pub fn is_blank(&self) -> bool {
        (self.columns.iter()).all(|column| self.cell(&column.name).is_empty())
    }

    /// Without a word on it, a new card is of the first kind that has all that the row gives.
    pub fn kind(&self, model: &Model, card: Option<Card<'_>>) -> Result<String, String> {
        let wanted = names::key(self.cell("kind"));
        match (card, kinds::name_called(&wanted, model)) {
            (Some(card), named) if wanted.is_empty() || named.as_deref() == Some(card.kind()) => {
                Ok(card.kind().to_owned())
            }
            (Some(card), Some(_)) => Err(format!(
                "`{}` is of the kind `{}`, and that can be changed only in the source",
                card.name(),
                card.kind()
            )),
            (None, Some(named)) => Ok(named),
            (None, None) if wanted.is_empty() => {
                let is_given = |a: &&Attribute| yes_or_no(self.cell(&a.name.text)) != Some(false);
                let fitting = (model.attributes.iter().filter(is_given))
                    .fold(model.all_kinds(), |kinds, a| kinds & a.kinds);
                let kind = model
                    .kinds
                    .get(fitting.trailing_zeros() as usize)
                    .or(model.kinds.first());
                Ok(kind
                    .ok_or("the game has no kind of card")?
                    .name
                    .text
                    .clone())
            }
            (_, None) => Err(names::unknown(
                "kind",
                &wanted,
                model.kinds.iter().map(|kind| kind.name.text.as_str()),
            )),
        }
    }

    /// Not every row that names no card is meant for a new one.
    pub fn refuse_as_new_card(&self, name: &str) -> Option<String> {
        const SUMS: [&str; 6] = [
            "total",
            "totals",
            "subtotal",
            "grand total",
            "sum",
            "average",
        ];
        let is_sum = SUMS.contains(&names::key(name).trim_end_matches(':'));
        Some(if name.is_empty() {
            "this row has no name".into()
        } else if let Err(failure) = cells::meant(name) {
            failure
        } else if name.contains(char::is_control) {
            "this name has a control character in it".into()
        } else if is_sum && self.cell("kind").is_empty() {
            format!("`{name}` looks like a row of sums; take it away, or give it a `kind`")
        } else if !name.contains(char::is_alphanumeric) && self.cell("kind").is_empty() {
            format!("`{name}` does not look like a card; take it away, or give it a `kind`")
        } else {
            return None;
        })
    }

    pub fn fields(&self) -> impl Iterator<Item = (&'a Column, &'a str)> {
        let columns = self.columns.iter().filter(|column| column.is_field());
        columns.map(|column| (column, self.cell(&column.name)))
    }
}

/// A card while a row is applied to it.
pub(super) struct Target<'a> {
    pub vocabulary: &'a Vocabulary,
    pub kind: &'a str,
    pub source: String,
    pub is_draft: bool,
    /// What an export would say of it before the import.
    pub exported: HashMap<&'a str, Value>,
}

pub(super) enum Effect {
    None,
    /// The cell is empty, and the card keeps its value.
    Kept,
    /// It differs only in the style of its quotes, dashes or spaces.
    Restyled,
    Changed {
        old: String,
        new: String,
    },
}

impl Target<'_> {
    pub fn apply(&mut self, row: &Row<'_>, column: &Column, cell: &str) -> Result<Effect, String> {
        let name = column.name.as_str();
        let old = self.exported(name);
        let is_generated = |text: &str| {
            let generated =
                [row.cell(GENERATED), &self.exported(GENERATED)].map(|g| has_same_words(g, text));
            name == "text" && generated.contains(&true)
        };
        if cell.is_empty() {
            let has_value = !matches!(old.as_str(), "" | "no") && !is_generated(&old);
            return Ok(if has_value {
                Effect::Kept
            } else {
                Effect::None
            });
        }
        if cell == old.trim() || is_generated(cell) {
            return Ok(Effect::None);
        }
        if matches!(name, "text" | "flavor") && has_same_words(cell, &old) {
            return Ok(Effect::Restyled);
        }
        let cell = cells::meant(cell)?;
        if column.marks_draft {
            return self.set_draft(cell, old);
        }
        let form = (self.vocabulary.form(&self.source))
            .ok_or("this card's lines must stand between `{` and `}`")?;
        match column.marks_limit {
            true => self.set_limited(&form, cell, old),
            false => self.set(&form, name, cell, old),
        }
    }

    fn exported(&self, column: &str) -> String {
        self.exported.get(column).map(words).unwrap_or_default()
    }

    fn set(&mut self, form: &Form, name: &str, cell: &str, old: String) -> Result<Effect, String> {
        let Some(field) = form.field(name) else {
            let says_none = yes_or_no(cell) == Some(false) || names::key(cell) == "n/a";
            return match old.is_empty() {
                true if says_none => Ok(Effect::None),
                true => Err(format!("{} has no {name}", with_article(self.kind))),
                false => Err("this can be changed only in the source".into()),
            };
        };
        let (value, new) = cells::read(field, cell)?;
        let source = match value {
            _ if new == old => return Ok(Effect::None),
            FieldValue::ByLevel => (form.with_levels(name, &new))
                .ok_or("this counts the card's levels, and cannot be changed")?,
            _ if value == field.value && (is_dash(cell) || old.is_empty() || name == "text") => {
                return Ok(Effect::None);
            }
            _ => form.with(name, &value),
        };
        self.source = source;
        let old = match &field.value {
            FieldValue::Text(Some(written)) => written.clone(),
            _ => old,
        };
        Ok(Effect::Changed { old, new })
    }

    /// The word may stand in the heading, or among the card's attributes.
    fn set_draft(&mut self, cell: &str, old: String) -> Result<Effect, String> {
        let is_draft = cells::flag(cell)?;
        if is_draft == self.is_draft {
            return Ok(Effect::None);
        }
        let form = self.vocabulary.form(&self.source);
        let is_token = (form.iter()).any(|form| form.has_standing(Standing::Uncollectible));
        let source = form.map_or(self.source.clone(), |form| form.without_draft());
        let heading = tokens(&source).skip_while(|token| token.written == "override");
        let splice = match &Vec::from_iter(heading.take(2))[..] {
            [first, _] if is_draft && (is_token || first.written == "uncollectible") => {
                return Err("an uncollectible card can become a draft only in the source".into());
            }
            [first, _] if is_draft => Some(Splice::insert(first.range.start, format!("{DRAFT} "))),
            [first, second] if first.written == DRAFT => {
                Some(Splice::new(first.range.start..second.range.start, ""))
            }
            _ => None,
        };
        self.source = Splice::apply_all(&source, Vec::from_iter(splice));
        self.is_draft = is_draft;
        let new = words(&is_draft.into());
        Ok(Effect::Changed { old, new })
    }

    fn set_limited(&mut self, form: &Form, cell: &str, old: String) -> Result<Effect, String> {
        let is_limited = cells::flag(cell)?;
        if is_limited == (old == "yes") {
            return Ok(Effect::None);
        }
        let limit = form.field("limit").map(|field| &field.value);
        if !(is_limited && matches!(limit, Some(FieldValue::Number(Some(_))))) {
            self.source = form.with("limit", &FieldValue::Number(is_limited.then_some(1)));
        }
        let new = words(&is_limited.into());
        Ok(Effect::Changed { old, new })
    }
}
