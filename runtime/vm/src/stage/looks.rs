//! The words that a game's `table` block has for its options and counters.

use evc_bytecode::AttributeId;
use evc_looks::playmat::OptionLook;

use crate::Rules;

impl Rules {
    pub(super) fn option_look(&self, action: &str) -> Option<&OptionLook> {
        let mut looks = self.program().layout.table.options.iter();
        looks.find(|look| look.name == action)
    }

    pub(super) fn counter_label(&self, id: AttributeId) -> Option<&str> {
        let mut counters = self.program().layout.table.counters.iter();
        counters.find(|it| it.attribute == id)?.label.as_deref()
    }
}
