//! The keys under which records and positions give attributes.
//!
//! An attribute goes by its name. Where a zone or one of a card's own fields has that name too, it
//! goes by `NAME (attribute)`, which nothing else can be called.

use serde_json::{Map, Value};

const MARK: &str = " (attribute)";

/// What a card's object holds besides attributes.
pub const CARD_FIELDS: [&str; 3] = ["card", "owner", "face down"];

pub fn key(name: &str, is_taken: bool) -> String {
    [name, if is_taken { MARK } else { "" }].concat()
}

pub fn attribute_name(key: &str) -> &str {
    key.strip_suffix(MARK).unwrap_or(key)
}

/// For an attribute of a card.
pub fn card_key(attribute: &str) -> String {
    key(attribute, CARD_FIELDS.contains(&attribute))
}

/// Whether any key in it, at any depth, has the form `NAME (attribute)`.
pub fn has_marked(fields: &Map<String, Value>) -> bool {
    fn is_within(value: &Value) -> bool {
        match value {
            Value::Object(fields) => has_marked(fields),
            Value::Array(items) => items.iter().any(is_within),
            _ => false,
        }
    }
    (fields.iter()).any(|(key, value)| key.ends_with(MARK) || is_within(value))
}
