//! The words that a game's `table` block has for its options and counters, and the names that
//! players see.

use evc_bytecode::{AttributeId, Standing};
use evc_looks::playmat::OptionLook;

use evc_terms::names::{capitalised, owned};

use crate::Rules;

impl Rules {
    /// What a player reads for the card of this name.
    pub fn shown_name(&self, name: &str) -> String {
        let design = self.find_card(name).map(|card| card.design());
        match design.and_then(|it| Some((it.standing, it.face.printed_name.as_ref()?))) {
            Some((Standing::Ability, source)) => owned(&capitalised(source), "ability"),
            Some((_, printed)) => printed.clone(),
            None => name.to_owned(),
        }
    }

    pub(super) fn option_look(&self, action: &str) -> Option<&OptionLook> {
        let mut looks = self.program().layout.table.options.iter();
        looks.find(|look| look.name == action)
    }

    pub(super) fn counter_label(&self, id: AttributeId) -> Option<&str> {
        let mut counters = self.program().layout.table.counters.iter();
        counters.find(|it| it.attribute == id)?.label.as_deref()
    }
}
