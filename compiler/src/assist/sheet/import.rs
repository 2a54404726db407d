//! Works out what a table changes in a game. It writes nothing.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use evc_dsl::Span;
use evc_runtime::{Card, Rules, names};

use super::columns;
use super::export::cells_of;
use super::row::{Effect, Row, Target};
use super::trial::try_out;
use crate::assist::references::is_deck;
use crate::assist::{Edited, Vocabulary, outline, quoted};
use crate::table::Table;
use crate::{BUILT_IN, Compilation, Files, Site};

/// Nobody reads a longer list, so near names are no longer looked for. That is slow in a large set.
const MAX_CHANGES_READ: usize = 200;

#[derive(Default)]
#[non_exhaustive]
pub struct Import {
    /// The new text of each file that changes.
    pub texts: BTreeMap<PathBuf, String>,
    /// In the order of the rows.
    pub changes: Vec<Change>,
    pub notes: Vec<String>,
}

/// What a row does to its card.
#[non_exhaustive]
pub struct Change {
    pub row: usize,
    pub card: String,
    /// The kind of a card that is added.
    pub new_kind: Option<String>,
    /// Whether the card is a draft afterwards.
    pub is_draft: bool,
    /// A column, what it was, and what it becomes. What is not there is empty.
    pub values: Vec<(String, String, String)>,
}

#[non_exhaustive]
pub struct BadCell {
    /// As a spreadsheet counts it.
    pub row: usize,
    pub column: String,
    pub message: String,
}

pub enum ImportError {
    /// Why the table, or the game, is of no use as a whole.
    Unusable(String),
    BadCells(Vec<BadCell>),
}

pub fn is_card_table(table: &str) -> bool {
    Table::read(table, &["name"]).is_ok()
}

/// `game` is what the path `root` compiles to. New cards go into the file `into`, or where that is
/// a folder, into its file with the most cards.
pub fn import(
    files: &dyn Files,
    (root, game): (&Path, &Compilation),
    into: &Path,
    text: &str,
) -> Result<Import, ImportError> {
    let unusable = |cause: &str| ImportError::Unusable(cause.to_owned());
    let table = Table::read(text, &["name"]).map_err(ImportError::Unusable)?;
    let (columns, notes) = columns::of(&table, &game.model).map_err(ImportError::Unusable)?;
    let vocabulary = Vocabulary::new(game.model.clone(), game.sources());
    let mut importer = Importer {
        game,
        rules: game.rules().ok_or(unusable("the game has errors"))?,
        vocabulary: &vocabulary,
        result: Import {
            notes,
            ..Import::default()
        },
        rows_by_card: HashMap::new(),
        edits: Vec::new(),
        new_cards: String::new(),
        bad_cells: Vec::new(),
        kept: 0,
        restyled: 0,
    };
    for (cells, number) in table.rows.iter().zip(table.row_numbers(text)) {
        let row = Row {
            number,
            cells,
            columns: &columns,
        };
        if table.surplus(cells).is_some() {
            let message = "this row has more cells than the header; \
                           put quotes around a text that has the delimiter in it";
            importer.refuse(&row, &(table.columns.len() + 1).to_string(), message.into());
            continue;
        }
        importer.row(&row);
    }
    if !importer.bad_cells.is_empty() {
        return Err(ImportError::BadCells(importer.bad_cells));
    }
    if !importer.new_cards.is_empty() {
        let end = end_for_new_cards(files, game, into)
            .ok_or(unusable("the game has no file of its own for new cards"))?;
        let has_line_end = game.sources().whole_text(end).ends_with('\n');
        let gap = if has_line_end { "" } else { "\n" };
        importer
            .edits
            .push((end, format!("{gap}{}", importer.new_cards)));
    }
    let edited = Edited::new(files, game.sources(), &importer.edits);
    let mut result = importer.finish();
    if !edited.texts.is_empty() {
        result
            .notes
            .extend(try_out(&edited, root, game, &result.changes)?);
    }
    result.texts = edited.texts;
    Ok(result)
}

fn end_for_new_cards(files: &dyn Files, game: &Compilation, into: &Path) -> Option<Site> {
    let (into, folder) = (files.identity(into), files.identity(&into.join(".")));
    let sources = (0..).zip(&game.sources().files).filter(|(_, source)| {
        let path = files.identity(&source.path);
        path == into || (path.starts_with(&folder) && !is_deck(&path))
    });
    let (file, source) = sources.max_by_key(|(_, source)| {
        (
            outline(&source.text).len(),
            source.path.ends_with("cards.evc"),
        )
    })?;
    Some(Site::new(
        file,
        Span::new(source.text.len(), source.text.len()),
    ))
}

struct Importer<'a> {
    game: &'a Compilation,
    rules: &'a Rules,
    vocabulary: &'a Vocabulary,
    result: Import,
    /// By the key of each card's name: the first row about it, and that row's fields.
    rows_by_card: HashMap<String, (usize, Vec<String>)>,
    edits: Vec<(Site, String)>,
    new_cards: String,
    bad_cells: Vec<BadCell>,
    kept: usize,
    restyled: usize,
}

impl<'a> Importer<'a> {
    fn row(&mut self, row: &Row<'_>) -> Option<()> {
        let card = self.rules.find_card(row.cell("name"));
        let name = card.map_or(names::tidy(row.cell("name")), |card| card.name().to_owned());
        match self.is_first_row_for(row, &name, card) {
            Ok(is_first) => is_first.then_some(())?,
            Err(message) => {
                self.refuse(row, "name", message);
                return None;
            }
        }
        let kind = row
            .kind(&self.game.model, card)
            .map_err(|message| self.refuse(row, "kind", message))
            .ok()?;
        let model = &self.game.model;
        let site = card.and_then(|_| Some(model.card(*model.card_names.get(&name)?).site));
        let mut target = Target {
            vocabulary: self.vocabulary,
            kind,
            source: match site {
                Some(site) => self.game.sources().text(site).to_owned(),
                None => format!("draft {kind} {} {{\n}}", quoted(&name)),
            },
            exported: card
                .map(|card| cells_of(model, self.rules, card))
                .unwrap_or_default(),
        };
        let values = self.apply(row, &mut target);
        let is_draft = target.is_draft();
        match site {
            Some(site) if self.game.sources().start(site).path.starts_with(BUILT_IN) => {
                let message =
                    format!("`{name}` is built in; copy it into your own file, after `override`");
                self.refuse(row, &values.first()?.0, message);
            }
            Some(_) if values.is_empty() => return None,
            Some(site) => self.edits.push((site, target.source)),
            None => self.add_card(&name, &target.source),
        }
        self.result.changes.push(Change {
            row: row.number,
            card: name,
            new_kind: site.is_none().then(|| kind.to_owned()),
            is_draft,
            values,
        });
        Some(())
    }

    /// A row may come twice, if it says the same.
    fn is_first_row_for(
        &mut self,
        row: &Row<'_>,
        name: &str,
        card: Option<Card<'_>>,
    ) -> Result<bool, String> {
        if card.is_none() {
            row.refuse_as_new_card(name).map_or(Ok(()), Err)?;
        }
        if let Some(family) = card.map(Card::family_name).filter(|family| *family != name) {
            return Err(format!(
                "all levels go into the row of `{family}`, as lists such as `1, 2, 4`"
            ));
        }
        let fields: Vec<String> = row.fields().map(|(_, cell)| cell.to_owned()).collect();
        let (first, said) =
            (self.rows_by_card.entry(names::key(name))).or_insert((row.number, fields.clone()));
        match *said == fields {
            true => Ok(*first == row.number),
            false => Err(format!(
                "row {first} is about `{name}` too, and says something else"
            )),
        }
    }

    fn apply(&mut self, row: &Row<'_>, target: &mut Target<'_>) -> Vec<(String, String, String)> {
        let mut values = Vec::new();
        for (column, cell) in row.fields() {
            match target.apply(row, column, cell) {
                Ok(Effect::None) => {}
                Ok(Effect::Kept) => self.kept += 1,
                Ok(Effect::Restyled) => self.restyled += 1,
                Ok(Effect::Changed { old, new }) => values.push((column.name.clone(), old, new)),
                Err(message) => self.refuse(row, &column.name, message),
            }
        }
        values
    }

    fn add_card(&mut self, name: &str, source: &str) {
        self.new_cards += &format!("\n{source}\n");
        let known = self.rules.cards().map(Card::name);
        if self.result.changes.len() < MAX_CHANGES_READ
            && let Some(near) = names::closest(name, known)
            && !differ_in_digits_only(name, near)
        {
            (self.result.notes).push(format!(
                "the new card `{name}` is called almost like `{near}`"
            ));
        }
    }

    fn refuse(&mut self, row: &Row<'_>, column: &str, message: String) {
        self.bad_cells.push(BadCell {
            row: row.number,
            column: column.to_owned(),
            message,
        });
    }

    fn finish(mut self) -> Import {
        if self.kept > 0 {
            let cells = names::counted(self.kept, "empty cell");
            (self.result.notes).push(format!(
                "the cards keep their values for {cells}; a `-` takes a value away"
            ));
        }
        if self.restyled > 0 {
            let texts = names::counted(self.restyled, "text");
            (self.result.notes).push(format!(
                "other styles of quotes, dashes or spaces are passed over in {texts}"
            ));
        }
        self.result
    }
}

/// As the cards of a series do, which is no slip.
fn differ_in_digits_only(one: &str, other: &str) -> bool {
    one.replace(char::is_numeric, "") == other.replace(char::is_numeric, "")
}
