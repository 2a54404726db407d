//! The keys under which records and positions give attributes.
//!
//! An attribute goes by its name. Where a zone or one of a card's own fields has that name too, it
//! goes by `NAME (attribute)`, which nothing else can be called.

use serde_json::Value;

use crate::{Position, Rules};

const MARK: &str = " (attribute)";

/// What a card's object holds besides attributes.
pub(crate) const CARD_FIELDS: [&str; 3] = ["card", "owner", "face down"];

pub(crate) fn key(name: &str, is_taken: bool) -> String {
    [name, if is_taken { MARK } else { "" }].concat()
}

pub(crate) fn attribute_name(key: &str) -> &str {
    key.strip_suffix(MARK).unwrap_or(key)
}

/// As it would have been written. A plain name will do for an attribute, if the value is no list.
pub(crate) fn in_full(rules: &Rules, is_shared: bool, given: &str, value: &Value) -> String {
    let name = attribute_name(given);
    let is_attribute = || rules.program().attributes.iter().any(|it| it.name == name);
    match name != given || (!value.is_array() && is_attribute()) {
        true => Position::side_key(rules, is_shared, name),
        false => given.to_owned(),
    }
}

impl Position {
    /// For an attribute of the game, or else of a player.
    pub fn side_key(rules: &Rules, is_shared: bool, attribute: &str) -> String {
        let mut zones = rules.program().zones.iter();
        let is_taken =
            zones.any(|it| it.name == attribute && it.shared == is_shared && !it.internal);
        key(attribute, is_taken)
    }

    pub fn card_key(attribute: &str) -> String {
        key(attribute, CARD_FIELDS.contains(&attribute))
    }
}
