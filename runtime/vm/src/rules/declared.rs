//! What a game declares, for those who show or measure it. An id must be one of these rules.

use std::sync::Arc;

use evc_bytecode::{
    Attribute, AttributeId, DeckRules, Design, DesignId, FunctionId, Hook, Label, PoolId,
    SourcePart, Sweep, Zone, ZoneId,
};
use evc_looks::Layout;
use evc_looks::playmat::TableLayout;

use crate::Rules;
use crate::deck_limits::DeckLimits;

impl Rules {
    /// In the order of their ids.
    pub fn attributes(&self) -> &[Attribute] {
        &self.program().attributes
    }

    pub fn attribute(&self, id: AttributeId) -> &Attribute {
        &self.attributes()[id.index()]
    }

    /// In the order of their ids.
    pub fn zones(&self) -> &[Zone] {
        &self.program().zones
    }

    pub fn zone(&self, id: ZoneId) -> &Zone {
        &self.zones()[id.index()]
    }

    /// Every level of every card, and the compiler's own, in the order of their ids.
    #[inline]
    pub fn designs(&self) -> &[Design] {
        &self.program().designs
    }

    #[inline]
    pub fn design(&self, id: DesignId) -> &Design {
        &self.designs()[id.index()]
    }

    /// The names of the kinds of card.
    pub fn kinds(&self) -> &[String] {
        &self.program().kinds
    }

    /// The names in each set of tags and each choice.
    pub fn name_sets(&self) -> &[Vec<String>] {
        &self.program().name_sets
    }

    /// The events, and the layers of modifiers.
    pub fn hooks(&self) -> &[Hook] {
        &self.program().hooks
    }

    /// The sorts of option.
    pub fn labels(&self) -> &[Label] {
        &self.program().labels
    }

    pub fn pool(&self, id: PoolId) -> &[DesignId] {
        &self.program().pools[id.index()]
    }

    pub fn deck_rules(&self) -> &DeckRules {
        &self.program().deck_rules
    }

    /// The deck rules in the form for making up decks.
    pub fn deck_limits(&self) -> Arc<DeckLimits> {
        self.loaded().deck_limits()
    }

    /// The collectible cards that go with this one in a deck.
    pub fn cards_like(&self, model: DesignId) -> Vec<DesignId> {
        self.loaded().cards_like(model).to_vec()
    }

    pub fn sweep(&self) -> Option<&Sweep> {
        self.program().sweep.as_ref()
    }

    /// Whether only the first seat takes turns, and the rules play the others.
    pub fn is_solo(&self) -> bool {
        self.program().turns.first_seat_only
    }

    /// How the cards look.
    pub fn layout(&self) -> &Layout {
        &self.program().layout
    }

    /// How the game lies on the table.
    pub fn playmat(&self) -> &TableLayout {
        &self.layout().table
    }

    /// The declarations that it was compiled from, if its bundle has them.
    pub fn source(&self) -> &[SourcePart] {
        &self.program().source
    }

    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        (0..self.program().functions.len()).map(FunctionId::new)
    }

    /// A function's bytecode, for a person to read.
    pub fn disassemble(&self, function: FunctionId) -> String {
        evc_bytecode::disassemble(self.program(), function)
    }
}
