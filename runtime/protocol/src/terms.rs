//! The words that players read for the names in views and cards.

use evc_bytecode::{Exposure, Term};
use evc_vm::Rules;
use serde_json::{Value, json};

pub(crate) fn of(rules: &Rules) -> Value {
    let kinds = (rules.kinds().iter().zip(&rules.layout().kind_titles)).map(|(name, title)| {
        let english = rules.written(name).unwrap_or(title);
        (name, rules.words(Term::Kind(name), english))
    });
    let attributes = (rules.attributes().iter())
        .filter(|attribute| attribute.exposure != Exposure::Internal)
        .map(|attribute| (&attribute.name, rules.attribute_title(attribute)));
    let values = rules.name_sets().iter().flatten().map(|name| {
        let words = rules.translated_value(name).or(rules.written(name));
        (name, words.unwrap_or(name))
    });
    let zones = (rules.zones().iter().filter(|zone| !zone.internal))
        .map(|zone| (&zone.name, rules.zone_title(zone)));
    json!({
        "kinds": Value::from_iter(kinds),
        "attributes": Value::from_iter(attributes),
        "values": Value::from_iter(values),
        "zones": Value::from_iter(zones),
    })
}
