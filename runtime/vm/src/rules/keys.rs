//! The [keys](evc_notation::keys) of the attributes of players and of the game.

use evc_notation::keys;
use serde_json::Value;

use crate::Rules;

impl Rules {
    /// For an attribute of the game, or else of a player.
    pub fn side_key(&self, is_shared: bool, attribute: &str) -> String {
        let mut zones = self.zones().iter();
        let is_taken =
            zones.any(|it| it.name == attribute && it.shared == is_shared && !it.internal);
        keys::key(attribute, is_taken)
    }

    /// As it would have been written. A plain name will do for an attribute, if the value is no
    /// list.
    pub(crate) fn key_in_full(&self, is_shared: bool, given: &str, value: &Value) -> String {
        let name = keys::attribute_name(given);
        let is_attribute = || self.attributes().iter().any(|it| it.name == name);
        match name != given || (!value.is_array() && is_attribute()) {
            true => self.side_key(is_shared, name),
            false => given.to_owned(),
        }
    }
}
