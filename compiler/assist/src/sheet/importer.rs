//! Finds the card of each row, and gathers what the rows do.

use std::collections::{HashMap, HashSet};

use evc_bytecode::Standing;
use evc_driver::Compilation;
use evc_load::BUILT_IN;
use evc_model::{Model, Origin, Site};
use evc_terms::names;
use evc_vm::Card;

use super::export::cells_of;
use super::import::{BadCell, Change, Import};
use super::row::{Effect, Row, Target};
use crate::{Vocabulary, quoted};

/// Nobody reads a longer list, so near names are no longer looked for. That is slow in a large set.
const MAX_CHANGES_READ: usize = 200;

pub(super) struct Importer<'a> {
    game: &'a Compilation,
    /// The keys of the names whose rows are left for later.
    waiting: HashSet<String>,
    vocabulary: &'a Vocabulary,
    result: Import,
    /// By the key of each card's name: the first row about it, and that row's fields.
    rows_by_card: HashMap<String, (usize, Vec<String>)>,
    pub edits: Vec<(Site, String)>,
    pub new_cards: String,
    pub bad_cells: Vec<BadCell>,
    kept: usize,
    restyled: usize,
}

impl<'a> Importer<'a> {
    pub fn new(game: &'a Compilation, vocabulary: &'a Vocabulary, notes: Vec<String>) -> Self {
        Self {
            game,
            waiting: match game.rules() {
                Some(_) => HashSet::new(),
                None => name_keys(&game.model),
            },
            vocabulary,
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
        }
    }

    pub fn row(&mut self, row: &Row<'_>) -> Option<()> {
        if row.is_blank() || self.waiting.contains(&names::key(row.cell("name"))) {
            return None;
        }
        let rules = self.game.rules();
        let card = rules.and_then(|rules| rules.find_card(row.cell("name")));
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
        let sources = self.game.sources();
        let family = site
            .filter(|_| self.vocabulary.is_member(&name))
            .map(|site| sources.whole_text(site));
        let mut target = Target {
            vocabulary: self.vocabulary,
            kind: &kind,
            source: match (family, site) {
                (Some(family), _) => self
                    .vocabulary
                    .written_out(family, &name)
                    .unwrap_or_default(),
                (_, Some(site)) => sources.text(site).to_owned(),
                _ => format!("draft {kind} {} {{\n}}", quoted(&name)),
            },
            is_draft: card.is_none_or(|card| card.design().standing == Standing::Draft),
            exported: (rules.zip(card))
                .map(|(rules, card)| cells_of(model, rules, card))
                .unwrap_or_default(),
        };
        let values = self.apply(row, &mut target);
        let is_draft = target.is_draft;
        match site {
            Some(_) if values.is_empty() => return None,
            Some(site) if family.is_some() => self.add_override(site, &target.source),
            Some(site) if sources.file(site).path.starts_with(BUILT_IN) => {
                let message =
                    format!("`{name}` is built in; copy it into your own file, after `override`");
                self.refuse(row, &values.first()?.0, message);
            }
            Some(site) => self.edits.push((site, target.source)),
            None => self.add_card(&name, &target.source),
        }
        self.result.changes.push(Change {
            row: row.number,
            card: name,
            new_kind: site.is_none().then_some(kind),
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

    /// It follows the card's family, unless that is another game's or a library's.
    fn add_override(&mut self, member: Site, source: &str) {
        let sources = self.game.sources();
        if sources.file(member).origin != Origin::Own {
            self.new_cards += &format!("\noverride {source}\n");
            return;
        }
        let end = sources.whole_text(member).len() as u32;
        let after_family = Site {
            start: end,
            end,
            ..member
        };
        self.edits
            .push((after_family, format!("\n\noverride {source}")));
    }

    fn add_card(&mut self, name: &str, source: &str) {
        self.new_cards += &format!("\n{source}\n");
        let known = (self.game.model.cards.iter()).map(|card| card.name.text.as_str());
        if self.result.changes.len() < MAX_CHANGES_READ
            && let Some(near) = names::closest(name, known)
            && !differ_in_digits_only(name, near)
        {
            (self.result.notes).push(format!(
                "the new card `{name}` is called almost like `{near}`"
            ));
        }
    }

    pub fn refuse(&mut self, row: &Row<'_>, column: &str, message: String) {
        self.bad_cells.push(BadCell {
            row: row.number,
            column: column.to_owned(),
            message,
        });
    }

    pub fn finish(mut self) -> Import {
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

/// Of each card's name, and of those that it has had.
fn name_keys(model: &Model) -> HashSet<String> {
    let all = (model.cards.iter()).flat_map(|card| card.former_names.iter().chain([&card.name]));
    all.map(|name| names::key(&name.text)).collect()
}
