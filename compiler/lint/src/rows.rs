//! Checks card texts that live in a table, with the columns `name` and `text`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use evc_bytecode::DesignId;
use evc_model::{Code, Diagnostic, Model, Origin, Site, Sources};
use evc_terms::names;
use evc_text::House;

use super::levels::Levels;
use super::linter::{Linter, Passage};
use super::placement::Placement;
use super::proof::Proof;
use crate::spreadsheet::{Cell, Table, is_failure, yes_or_no};

/// A spreadsheet of card texts, as CSV with any usual delimiter.
#[derive(Clone, Debug)]
pub struct TextTable {
    path: PathBuf,
    file: String,
    table: Table,
}

impl TextTable {
    /// Fails with the reason why the file is no such table.
    pub fn read(path: &Path, file: String) -> Result<Self, String> {
        Ok(Self {
            path: path.to_owned(),
            table: Table::read(&file, &["name", "text"])?,
            file,
        })
    }

    /// Of each row.
    pub fn names_and_texts(&self) -> Vec<(String, String)> {
        let rows = self.table.rows.iter().map(|cells| Row {
            table: &self.table,
            cells,
            file: 0,
        });
        let text = |row: &Row<'_>| {
            row.cell("text")
                .map(|cell| cell.text.clone())
                .unwrap_or_default()
        };
        rows.map(|row| (row.name().to_owned(), text(&row)))
            .collect()
    }

    /// The number of the first row whose cells do not match the header.
    pub fn first_ragged_row(&self) -> Option<usize> {
        let is_ragged = |cells: &Vec<Cell>| self.table.surplus(cells).is_some();
        Some(self.table.row_numbers(&self.file)[self.table.rows.iter().position(is_ragged)?])
    }

    pub fn row_count(&self) -> usize {
        self.table.rows.len()
    }

    /// The model is that of a whole set. The table becomes one of the sources.
    pub fn lint(
        &self,
        model: &Model,
        levels: &Levels,
        proof: Option<&Proof>,
        sources: &mut Sources,
    ) -> Vec<Diagnostic> {
        let (path, text) = (self.path.clone(), self.file.clone());
        let file = sources.add(path, String::new(), text, Origin::Own);
        let designs = designs_by_key(model);
        let mut house = House::of(model);
        let table = &self.table;
        let rows = || table.rows.iter().map(|cells| Row { table, cells, file });
        for name in rows().map(|row| row.name()) {
            if !designs.contains_key(&names::key(name)) {
                house.names.add_stranger(name);
            }
        }
        let reader = evc_read::LazyReader::default();
        let linter = Linter::new((model, sources), (&house, &reader), levels, proof);
        let mut diagnostics = Vec::new();
        for row in rows() {
            let name = row.name();
            let design = designs.get(&names::key(name)).copied();
            let card = design.map(|id| model.card(id));
            let found = row.lint(&linter, name, design).unwrap_or_else(|e| vec![*e]);
            for mut diagnostic in found {
                diagnostic.card = (!name.is_empty()).then(|| name.to_owned());
                diagnostics.extend(levels.apply(diagnostic, card));
            }
        }
        diagnostics
    }
}

fn designs_by_key(model: &Model) -> HashMap<String, DesignId> {
    let cards = || (0..).map(DesignId).zip(&model.cards);
    let former = cards().flat_map(|(id, card)| card.former_names.iter().map(move |n| (n, id)));
    let present = cards().map(|(id, card)| (&card.name, id));
    (former
        .chain(present)
        .map(|(name, id)| (names::key(&name.text), id)))
    .collect()
}

struct Row<'a> {
    table: &'a Table,
    cells: &'a [Cell],
    file: u32,
}

impl<'a> Row<'a> {
    fn name(&self) -> &'a str {
        self.cell("name").map_or("", |cell| cell.text.trim())
    }

    /// Fails if the row itself cannot be understood.
    fn lint(
        &self,
        linter: &Linter<'_>,
        name: &str,
        design: Option<DesignId>,
    ) -> Result<Vec<Diagnostic>, Box<Diagnostic>> {
        if let Some(cell) = self.table.surplus(self.cells) {
            let error = self.error(cell, "this row has more cells than the header");
            return Err(error
                .help("Put quotes around a text that has the delimiter in it.")
                .into());
        }
        let Some(text) = self.cell("text") else {
            let message = "this row has no cell for its text";
            return Err(self.error(&self.cells[0], message).into());
        };
        let flavor = self.cell("flavor");
        let mut read = [self.cell("name"), Some(text), flavor]
            .into_iter()
            .flatten();
        if let Some(cell) = read.find(|cell| is_failure(cell.text.trim())) {
            return Err(self.error(cell, "this is a formula that has failed").into());
        }
        let flavor_words = flavor.filter(|cell| yes_or_no(&cell.text).is_none());
        let printed_by = &|card, attribute| linter.model.card(card).printed(attribute);
        let passage = match design {
            Some(id) => Passage::of_card((id, linter.model.card(id)), &text.text, printed_by),
            None => Passage {
                written: &text.text,
                name,
                design: None,
                card: None,
                printed_by,
                is_flavor: flavor.map(|cell| yes_or_no(&cell.text).unwrap_or(false)),
                is_whole: true,
                limit: self.limit()?,
            },
        };
        let place =
            |cell, found| Placement::of_cell(self.table, cell, self.file).diagnostics(found);
        let mut diagnostics = Vec::new();
        if flavor_words.is_none() || !text.is_blank() {
            diagnostics.extend(place(text, linter.conventions(passage)));
        }
        if passage.is_comparable() {
            diagnostics.extend(place(text, linter.comparisons(passage)));
        }
        if let Some(cell) = flavor_words {
            let found = linter.conventions(Passage {
                written: &cell.text,
                is_flavor: Some(true),
                is_whole: false,
                ..passage
            });
            diagnostics.extend(place(cell, found));
        }
        Ok(diagnostics)
    }

    /// The column says yes or no, or how many copies a deck may have.
    fn limit(&self) -> Result<Option<u32>, Box<Diagnostic>> {
        let Some(cell) = self.cell("limited") else {
            return Ok(None);
        };
        match (yes_or_no(&cell.text), cell.text.trim().parse()) {
            (Some(is_limited), _) => Ok(is_limited.then_some(1)),
            (None, Ok(copies)) => Ok(Some(copies)),
            _ => Err(self.error(cell, "`limited` is yes or no").into()),
        }
    }

    fn cell(&self, column: &str) -> Option<&'a Cell> {
        self.cells.get(self.table.column(column)?)
    }

    fn error(&self, cell: &Cell, message: &str) -> Diagnostic {
        let site = Site::in_file(self.file, cell.range.clone());
        Diagnostic::error(Code::BadRow, site, message)
    }
}
