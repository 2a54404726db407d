//! The values of a seat, or of the game, that the table shows.

use evc_bytecode::{Attribute, AttributeId, Exposure, Holder, Term};
use evc_terms::names::capitalised;
use evc_vm::Rules;
use evc_vm::stage::Subject;

pub(crate) struct Counter<'a> {
    pub id: AttributeId,
    pub attribute: &'a Attribute,
    pub label: String,
}

/// Those that the game's table names, and then the others that its rules show.
pub(crate) fn of(rules: &Rules, subject: Subject) -> Vec<Counter<'_>> {
    let holder = match subject {
        Subject::Card(_) => return Vec::new(),
        Subject::Seat(_) => Holder::Player,
        Subject::Game => Holder::Game,
    };
    let (attributes, declared) = (rules.attributes(), &rules.playmat().counters);
    let named = declared.iter().map(|it| (it.attribute, it.label.as_ref()));
    let is_named = |id| declared.iter().any(|it| it.attribute == id);
    let others = ((0..).map(AttributeId).zip(attributes))
        .filter(|(id, attribute)| attribute.exposure == Exposure::Shown && !is_named(*id))
        .map(|(id, _)| (id, None));
    let counter = |(id, label): (AttributeId, Option<&String>)| {
        let attribute = attributes
            .get(id.index())
            .filter(|it| it.holder == holder)?;
        Some(Counter {
            id,
            attribute,
            label: capitalised(match label {
                Some(label) => rules.words(Term::Badge(&attribute.name), label),
                None => rules.attribute_title(attribute),
            }),
        })
    };
    named.chain(others).filter_map(counter).collect()
}
