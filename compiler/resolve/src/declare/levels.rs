//! Cards in several levels. A line such as `power by level: 1, 2, 4` makes one design for each.

use evc_bytecode::{AttributeId, DesignId};
use evc_dsl::{Atom, Line};
use evc_model::*;

use super::attributes::constant;
use super::items::Declaration;
use super::{Declarer, between_commas, site_of, split_at_word, word};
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

impl Declarer<'_> {
    /// Names the further levels of the card that was added last, as in "Knight (level 2)".
    pub(super) fn name_levels(&mut self, declaration: Declaration<'_>, first: DesignId) {
        let Some(row) = declaration
            .line
            .children()
            .iter()
            .find(|line| is_table_row(line))
        else {
            return;
        };
        let counter = split_at_word(&row.atoms, "by").map_or(&[][..], |(_, counter)| counter);
        let counter: Vec<&str> = counter.iter().filter_map(word).collect();
        for level in 2..=cells(row).len().min(MAX_LEVELS) {
            let mut card = self.model.card(first).clone();
            card.name.text = format!("{} ({} {level})", card.name.text, counter.join(" "));
            card.first_level = Some(first);
            let id = DesignId::new(self.model.cards.len());
            self.model.card_names.insert(card.name.text.clone(), id);
            self.model.cards.push(card);
        }
    }

    /// Gives each level all that the first has, and then its own column of the table.
    pub(super) fn fill_levels(&mut self, declaration: Declaration<'_>, first: DesignId) {
        let levels: Vec<DesignId> = self.model.levels(first).collect();
        for &level in &levels[1..] {
            self.model.cards[level.index()] = Card {
                name: self.model.card(level).name.clone(),
                former_names: Vec::new(),
                first_level: Some(first),
                ..self.model.card(first).clone()
            };
        }
        for row in declaration
            .line
            .children()
            .iter()
            .filter(|line| is_table_row(line))
        {
            self.table_row(declaration, row, &levels);
        }
    }

    fn table_row(
        &mut self,
        declaration: Declaration<'_>,
        row: &Line,
        levels: &[DesignId],
    ) -> Option<()> {
        let (attribute, counter): (AttributeId, AttributeId) =
            self.read(declaration, &row.atoms, |parser| {
                let attribute = attribute::name(parser, |_| true)?;
                parser.words("by")?;
                Some((
                    attribute,
                    attribute::name(parser, |counter| counter.ty == Ty::Number)?,
                ))
            })?;
        let (cells, site) = (cells(row), site_of(declaration.file, &row.atoms));
        if cells.len() != levels.len() {
            let message = format!(
                "this row has {} values, and the card has {} levels",
                cells.len(),
                levels.len()
            );
            let help = format!("Every row has one value for each level, up to {MAX_LEVELS}.");
            self.report(Diagnostic::error(Code::UnevenTable, site, message).help(help));
        }
        let ty = self.model.attribute(attribute).ty;
        for ((&level, cell), number) in levels.iter().zip(cells).zip(1..) {
            if self.model.card(level).printed(counter) != Some(number) {
                self.print(level, counter, number, site);
            }
            let value = self.read(declaration, cell, |parser| constant(parser, ty))?;
            self.print(level, attribute, value, site_of(declaration.file, cell));
        }
        Some(())
    }
}
