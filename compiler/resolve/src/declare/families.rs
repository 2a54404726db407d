//! Families: `for each suit, rank 2 to 10: pip "{rank} of {suit}"` is a card for each combination.

use std::collections::HashMap;

use evc_bytecode::{AttributeId, Holder};
use evc_dsl::Line;
use evc_model::limits::{MAX_DESIGNS, MAX_SOURCE_BYTES, too_many};
use evc_model::{Code, Diagnostic, Model, Site, Ty};
use evc_terms::names;

use super::items::{Declaration, Sort, duplicate, nothing_to_override};
use super::{Declarer, text, word};
use crate::resolve::{Parser, attribute, member};

/// A card that is yet to be numbered.
#[derive(Clone)]
pub(super) struct Heading<'d> {
    /// For one of a family, its line is that of the card.
    pub declaration: Declaration<'d>,
    /// As [`Card::family_path`](evc_model::Card::family_path).
    pub path: Vec<usize>,
    /// What its family says that it prints.
    pub printed: Vec<(AttributeId, i64)>,
}

pub fn is_family(line: &Line) -> bool {
    let mut words = line
        .atoms
        .iter()
        .map(word)
        .skip(evc_load::overrides(line).into());
    (words.next(), words.next()) == (Some(Some("for")), Some(Some("each")))
        && line.atoms.last().and_then(text).is_none()
}

/// The line of one card of a family.
pub fn member_line<'l>(family: &'l Line, path: &[usize]) -> Option<&'l Line> {
    path.iter()
        .try_fold(family, |line, &index| line.children().get(index))
}

/// Puts what a family says of a card in place of each `{attribute}`.
pub fn filled(model: &Model, template: &str, printed: &[(AttributeId, i64)]) -> String {
    printed
        .iter()
        .fold(template.to_owned(), |text, &(id, value)| {
            let attribute = model.attribute(id);
            let words = match attribute.ty {
                Ty::Choice(set) => model.name_sets[set].members[value as usize - 1]
                    .text
                    .clone(),
                Ty::Tags(set) => model.name_sets[set].members[value.ilog2() as usize]
                    .text
                    .clone(),
                _ => value.to_string(),
            };
            text.replace(&format!("{{{}}}", attribute.name.text), &words)
        })
}

impl Heading<'_> {
    pub fn name(&self, model: &Model) -> Option<String> {
        Some(filled(
            model,
            text(self.declaration.atoms.last()?)?,
            &self.printed,
        ))
    }
}

/// How many more cards a game has room for, and how many bytes of their source.
struct Room(usize, usize);

impl Declarer<'_> {
    /// Each card once, with those of families written out.
    pub(super) fn headings<'d>(&mut self, declarations: &[Declaration<'d>]) -> Vec<Heading<'d>> {
        let mut headings = Vec::with_capacity(declarations.len());
        let mut room = Room(
            MAX_DESIGNS.saturating_sub(declarations.len()),
            MAX_SOURCE_BYTES,
        );
        for &declaration in declarations {
            let heading = Heading {
                declaration,
                path: Vec::new(),
                printed: Vec::new(),
            };
            if declaration.sort == Sort::Card {
                headings.push(heading);
            } else if declaration.line.damaged
                || self.members(heading, &mut headings, &mut room).is_none()
            {
                // Any name may be that of one of its cards.
                self.model.lost.add_everything();
            }
        }
        match declarations.iter().any(|it| it.sort == Sort::Family) {
            true => self.each_name_once(headings),
            false => headings,
        }
    }

    fn members<'d>(
        &mut self,
        family: Heading<'d>,
        found: &mut Vec<Heading<'d>>,
        room: &mut Room,
    ) -> Option<()> {
        let (declaration, line) = (family.declaration, family.declaration.line);
        if !is_family(line) {
            return self.member(family, found, room);
        }
        let atoms = &line.atoms[usize::from(evc_load::overrides(line))..];
        let dimensions = self.read(declaration, atoms, |parser| {
            parser.words("for each")?;
            parser.separated("and", dimension)
        })?;
        if line.children().is_empty() {
            return self.malformed(Declaration {
                sort: Sort::Family,
                ..declaration
            });
        }
        let count = (dimensions.iter()).fold(1usize, |count, (_, values)| {
            count.saturating_mul(values.len())
        });
        for mut number in 0..count {
            let mut printed = family.printed.clone();
            for (id, values) in dimensions.iter().rev() {
                printed.push((*id, values[number % values.len()]));
                number /= values.len();
            }
            for (index, line) in line.children().iter().enumerate() {
                let member = Heading {
                    declaration: Declaration {
                        sort: Sort::Card,
                        line,
                        atoms: &line.atoms,
                        ..declaration
                    },
                    path: [&family.path[..], &[index]].concat(),
                    printed: printed.clone(),
                };
                evc_model::with_room(|| self.members(member, found, room))?;
            }
        }
        Some(())
    }

    fn member<'d>(
        &mut self,
        member: Heading<'d>,
        found: &mut Vec<Heading<'d>>,
        room: &mut Room,
    ) -> Option<()> {
        let (declaration, site) = (member.declaration, member.declaration.site());
        let Some(name) = member
            .name(&self.model)
            .filter(|_| declaration.atoms.len() > 1)
        else {
            return self.malformed(Declaration {
                sort: Sort::Family,
                ..declaration
            });
        };
        if let Some((_, slot)) = name.split_once('{') {
            let known = member
                .printed
                .iter()
                .map(|&(id, _)| self.model.attribute(id).name.text.as_str());
            let message =
                names::unknown("attribute in this family", slot.split('}').next()?, known);
            self.report(Diagnostic::error(Code::BadTemplate, site, message));
            return None;
        }
        let levels = 1 + super::levels::level_names(declaration.line).len();
        let bytes = levels * declaration.line.span.range().len();
        let Some((cards, bytes)) = room.0.checked_sub(levels).zip(room.1.checked_sub(bytes)) else {
            let most = format!(
                "{MAX_DESIGNS} cards or {} MB of them, each of a family counted",
                MAX_SOURCE_BYTES >> 20
            );
            self.report(too_many(&most, site));
            return None;
        };
        *room = Room(cards, bytes);
        found.push(member);
        Some(())
    }

    /// What says `override` takes the place of the card that has its name.
    fn each_name_once<'d>(&mut self, headings: Vec<Heading<'d>>) -> Vec<Heading<'d>> {
        let (overriding, plain): (Vec<_>, Vec<_>) = headings
            .into_iter()
            .partition(|it| it.declaration.overrides_a_member);
        let (mut kept, mut places) = (Vec::<Heading<'d>>::new(), HashMap::new());
        let mut blamed: Vec<Site> = Vec::new();
        for heading in plain.into_iter().chain(overriding) {
            let (name, declaration) = (
                heading.name(&self.model).unwrap_or_default(),
                heading.declaration,
            );
            let error = match (
                places.get(&names::key(&name)),
                declaration.overrides_a_member,
            ) {
                (None, false) => {
                    places.insert(names::key(&name), kept.len());
                    kept.push(heading);
                    continue;
                }
                (Some(&place), true) => {
                    kept[place] = heading;
                    continue;
                }
                (Some(&place), false) => {
                    duplicate(&declaration, &kept[place].declaration, Some(&name))
                }
                (None, true) => nothing_to_override(&declaration),
            };
            if !blamed.contains(&error.site) {
                blamed.push(error.site);
                self.report(error);
            }
        }
        kept
    }
}

/// "suit", "suit Clubs or Spades", "rank 2 to 10", "rank 1 or 3"
fn dimension(parser: &mut Parser<'_>) -> Option<(AttributeId, Vec<i64>)> {
    let id = attribute::name(parser, |attribute| {
        attribute.holder == Holder::Card
            && matches!(attribute.ty, Ty::Number | Ty::Choice(_) | Ty::Tags(_))
    })?;
    let either = |parser: &mut Parser<'_>, item: &dyn Fn(&mut Parser<'_>) -> Option<Vec<i64>>| {
        let mut values = item(parser)?;
        while parser.eat("or") && values.len() <= MAX_DESIGNS {
            values.extend(item(parser)?);
        }
        Some(values)
    };
    let values = match parser.model.attribute(id).ty {
        Ty::Choice(set) | Ty::Tags(set) => {
            let declared = &parser.model.name_sets[set];
            let all = (0..declared.members.len()).map(|index| {
                if declared.is_tags {
                    1 << index
                } else {
                    index as i64 + 1
                }
            });
            let some = parser
                .attempt(|parser| either(parser, &|parser| Some(vec![member::read(parser, set)?])));
            some.unwrap_or_else(|| all.collect())
        }
        _ => either(parser, &numbers)?,
    };
    Some((id, values))
}

fn numbers(parser: &mut Parser<'_>) -> Option<Vec<i64>> {
    let start = parser.at;
    parser.eat("from");
    let low = parser.integer()?;
    let high = if parser.eat("to") {
        parser.integer()?
    } else {
        low
    };
    if high < low {
        return parser.refuse(
            start,
            Code::OutOfRange,
            "this range is empty",
            "Write the lower number first.",
        );
    }
    // One more than fits is enough to be refused.
    Some((low..=high).take(MAX_DESIGNS + 1).collect())
}
