//! The words that a game's `table` block has for its options and counters, and the names that
//! players see.

use evc_bytecode::{AttributeId, Standing, Term};
use evc_looks::playmat::OptionLook;

use evc_terms::names::{capitalised, owned};

use crate::{Card, Rules};

impl Rules {
    /// What a player reads for the card of this name.
    pub fn shown_name(&self, name: &str) -> String {
        let card = self.find_card(name);
        if let Some(translated) = card.and_then(|card| self.translated_shown_name(card)) {
            return translated;
        }
        let design = card.map(|card| card.design());
        match design.and_then(|it| Some((it.standing, it.face.printed_name.as_ref()?))) {
            Some((Standing::Ability, source)) => owned(&capitalised(source), "ability"),
            Some((_, printed)) => printed.clone(),
            None => name.to_owned(),
        }
    }

    fn translated_shown_name(&self, card: Card<'_>) -> Option<String> {
        if card.design().standing != Standing::Ability {
            return card.translated_name();
        }
        let template = self.translated(Term::WaitingAbility, Term::WAITING_ABILITY)?;
        let source = self.find_card(card.printed_name())?.translated_name()?;
        Some(template.replace("{0}", &source))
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
