//! Works out what a playing card has in its corners and in its middle.

use evc_looks::number_key;

use super::Renderer;
use super::front::Values;
use crate::face::{Index, Middle};
use crate::icons::Symbol;

/// Any more could not be counted at a glance.
const MAX_PIPS: i64 = 10;

impl Renderer {
    /// None for a card that has nothing to put there.
    pub(super) fn index(&self, values: &Values) -> Option<Index> {
        let looks = self.looks();
        let (mut marks, mut number, mut suit) = (Vec::new(), None, None);
        for &id in &self.layout().index {
            let Some((attribute, value)) = self.value(id, values) else {
                continue;
            };
            if let Some(value) = value.as_i64() {
                marks.push(Symbol::Letters(looks.digits(&attribute.name, value)));
                number.get_or_insert((number_key(&attribute.name, value), value));
                continue;
            }
            for name in self.names(&[id], values) {
                let written = looks
                    .written(&name)
                    .map(|words| Symbol::Letters(words.to_owned()));
                let icon = looks.icon(&name);
                marks.push(
                    written
                        .or(icon.clone())
                        .unwrap_or_else(|| looks.initial(&name)),
                );
                suit = suit.or(icon);
            }
        }
        let look = number.as_ref().and_then(|(key, _)| looks.declared(key));
        let is_written = look.is_some_and(|look| look.label.is_some());
        let count = number
            .map(|(_, value)| value)
            .filter(|value| !is_written && (1..=MAX_PIPS).contains(value));
        let middle = match (look.and_then(|look| looks.symbol(look)), suit) {
            (Some(figure), suit) => Middle::Court(figure, suit),
            (None, Some(suit)) => Middle::Pips(suit, count.unwrap_or(1) as usize),
            (None, None) => Middle::Pips(marks.first()?.clone(), 1),
        };
        Some(Index { marks, middle })
    }
}
