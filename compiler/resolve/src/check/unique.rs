//! No two cards share a unique attribute, a level's name or a name that one of them has had.

use std::collections::HashMap;

use evc_model::{Card, Code, Diagnostic, Model, Name};
use evc_terms::names;

pub(super) fn check(model: &Model, diagnostics: &mut Vec<Diagnostic>) {
    for (id, attribute) in model.attribute_ids().filter(|(_, a)| a.is_unique) {
        let mut holders: HashMap<i64, &Card> = HashMap::new();
        let values = || {
            model
                .cards
                .iter()
                .filter_map(|card| Some((&**card, card.printed(id)?)))
        };
        let free = values().map(|(_, value)| value.saturating_add(1)).max();
        for (card, value) in values() {
            let first = *holders.entry(value).or_insert(card);
            if first.site != card.site {
                let (name, other) = (&attribute.name.text, &first.name.text);
                let message = format!("`{}` has the same {name} as `{other}`", card.name.text);
                diagnostics.push(
                    Diagnostic::error(Code::DuplicateId, card.name.site, message)
                        .about_attribute(name)
                        .label(format!("its {name} is {value}"))
                        .related(first.name.site, "and so is this one's")
                        .help(format!("`{name} {}` is free.", free.unwrap_or_default())),
                );
            }
        }
    }
    check_further_names(model, diagnostics);
}

/// The names in the cards' headings are known to differ. These are the others.
fn check_further_names(model: &Model, diagnostics: &mut Vec<Diagnostic>) {
    let levels = model.cards.iter().filter(|card| card.first_level.is_some());
    let former_names = model.cards.iter().flat_map(|card| &card.former_names);
    let mut further = levels.map(|card| &card.name).chain(former_names).peekable();
    if further.peek().is_none() {
        return;
    }
    let mut taken: HashMap<String, &Name> = (model.cards.iter())
        .filter(|card| card.first_level.is_none())
        .map(|card| (names::key(&card.name.text), &card.name))
        .collect();
    for name in further {
        if let Some(first) = taken.insert(names::key(&name.text), name) {
            let message = format!("the name `{}` is taken", name.text);
            let duplicate = Diagnostic::error(Code::DuplicateName, name.site, message);
            diagnostics.push(duplicate.related(first.site, "it is used here"));
        }
    }
}
