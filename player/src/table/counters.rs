//! The values of a seat, or of the game, that the table shows.

use evc_runtime::Rules;
use evc_runtime::bytecode::{Attribute, Exposure, Holder};
use evc_runtime::names::capitalised;
use evc_runtime::stage::Subject;

pub(crate) struct Counter<'a> {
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
    let (attributes, declared) = (
        &rules.program().attributes,
        &rules.program().layout.table.counters,
    );
    let named = (declared.iter())
        .filter_map(|it| Some((attributes.get(it.attribute.index())?, it.label.as_ref())));
    let is_named = |index| declared.iter().any(|it| it.attribute.index() == index);
    let others = (attributes.iter().enumerate())
        .filter(|(index, attribute)| attribute.exposure == Exposure::Shown && !is_named(*index))
        .map(|(_, attribute)| (attribute, None));
    (named.chain(others))
        .filter(|(attribute, _)| attribute.holder == holder)
        .map(|(attribute, label)| Counter {
            attribute,
            label: capitalised(label.unwrap_or(&attribute.title)),
        })
        .collect()
}
