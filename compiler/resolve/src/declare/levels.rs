//! Cards in several levels. A line such as `power by level: 1, 2, 4` makes one design for each.

use evc_bytecode::AttributeId;
use evc_dsl::{Atom, Line};
use evc_model::*;

use super::attributes::constant;
use super::cards::CardReader;
use super::{between_commas, site_of, split_at_word, word};
use crate::attribute;

const MAX_LEVELS: usize = 100;

pub fn is_table_row(line: &Line) -> bool {
    let is_heading = |atoms: &[Atom]| {
        let first = atoms.first().and_then(word);
        !matches!(first, None | Some("when" | "whenever" | "while" | "at"))
            && atoms.iter().all(|atom| word(atom).is_some())
    };
    line.body.is_some()
        && split_at_word(&line.atoms, "by").is_some_and(|(name, _)| is_heading(name))
}

fn cells(row: &Line) -> Vec<&[Atom]> {
    (row.children()
        .iter()
        .flat_map(|line| between_commas(&line.atoms)))
    .collect()
}

fn rows(card: &Line) -> impl Iterator<Item = &Line> {
    card.children().iter().filter(|line| is_table_row(line))
}

/// What the levels after the first are called, as in "level 2".
pub(super) fn level_names(card: &Line) -> Vec<String> {
    let salvaged = card.salvaged.iter().filter(|line| is_table_row(line));
    let Some(row) = rows(card).chain(salvaged).next() else {
        return Vec::new();
    };
    let counter = split_at_word(&row.atoms, "by").map_or(&[][..], |(_, counter)| counter);
    let counter = Vec::from_iter(counter.iter().filter_map(word)).join(" ");
    let later = 2..=cells(row).len().min(MAX_LEVELS);
    later.map(|level| format!("{counter} {level}")).collect()
}

impl CardReader<'_> {
    /// Gives each level all that the first has, and then its own column of the table. Says
    /// whether every row could be read.
    pub fn fill_levels(&mut self, card: &Line) -> bool {
        let (first, later) = self.levels.split_at_mut(1);
        for level in later {
            *level = Card {
                name: level.name.clone(),
                former_names: Vec::new(),
                first_level: level.first_level,
                ..first[0].clone()
            };
        }
        let mut is_whole = true;
        for row in rows(card) {
            is_whole &= self.table_row(row).is_some();
        }
        is_whole
    }

    fn table_row(&mut self, row: &Line) -> Option<()> {
        let (item, levels) = (self.resolver.item, self.levels.len());
        let (attribute, counter): (AttributeId, AttributeId) = self.read(&row.atoms, |parser| {
            let attribute = attribute::name(parser, |_| true)?;
            parser.words("by")?;
            Some((
                attribute,
                attribute::name(parser, |counter| counter.ty == Ty::Number)?,
            ))
        })?;
        let (cells, site) = (cells(row), site_of(item, &row.atoms));
        if cells.len() != levels {
            let message = format!(
                "this row has {} values, and the card has {} levels",
                cells.len(),
                levels
            );
            let help = format!("Every row has one value for each level, up to {MAX_LEVELS}.");
            self.resolver
                .report(Diagnostic::error(Code::UnevenTable, site, message).help(help));
        }
        let ty = self.resolver.model.attribute(attribute).ty;
        for ((level, cell), number) in (0..levels).zip(cells).zip(1..) {
            if self.levels[level].printed(counter) != Some(number) {
                self.print(level, counter, number, site);
            }
            let value = self.read(cell, |parser| constant(parser, ty))?;
            self.print(level, attribute, value, site_of(item, cell));
        }
        Some(())
    }
}
