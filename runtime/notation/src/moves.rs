use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A move in a record. A card is told by where it is, so no id lets a hidden one be tracked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct Move {
    /// Who moves, where several seats decide at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// The name of the action, or of the answer.
    pub action: String,
    /// Absent for a card that the seat does not know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The card's place in its zone, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// The card's slot, from 1, in a zone that has slots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<u16>,
    /// Absent for the seat's own hand, unless the move would then be that of an earlier option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// The seat that was chosen, or whose zone it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
    /// A number, or a name from a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

impl Move {
    /// Whether the other move has everything that this one gives. No action fits any action.
    pub fn fits(&self, other: &Self) -> bool {
        fn agrees<T: PartialEq>(given: &Option<T>, real: &Option<T>) -> bool {
            given.is_none() || given == real
        }
        (self.action.is_empty() || self.action == other.action)
            && agrees(&self.card, &other.card)
            && agrees(&self.index, &other.index)
            && agrees(&self.slot, &other.slot)
            && agrees(&self.zone, &other.zone)
            && agrees(&self.player, &other.player)
            && agrees(&self.value, &other.value)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            Some(self.action.clone()).filter(|action| !action.is_empty()),
            self.card.clone(),
            self.value.as_ref().map(in_words),
            self.zone.as_ref().map(|zone| format!("in {zone}")),
            self.player.map(|seat| format!("(seat {seat})")),
            self.index.map(|index| format!("at index {index}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        formatter.write_str(&parts.join(" "))
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::String(name) => name.clone(),
        Value::Bool(is_set) => if *is_set { "yes" } else { "no" }.into(),
        Value::Array(names) if names.is_empty() => "none".into(),
        Value::Array(names) => names.iter().map(in_words).collect::<Vec<_>>().join(" "),
        Value::Null => "nothing".into(),
        other => other.to_string(),
    }
}
