//! The card whose text is read.

use evc_bytecode::DesignId;
use evc_model::{Card, Model, Sources};

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub model: &'a Model,
    pub sources: &'a Sources,
    pub design: DesignId,
    /// The reader looks at its name, its kind and its attributes alone.
    pub card: &'a Card,
    /// Lines of the card that stay, such as its targets.
    pub kept: &'a [String],
}

impl<'a> Setting<'a> {
    pub fn new(model: &'a Model, sources: &'a Sources, design: DesignId, card: &'a Card) -> Self {
        Self {
            model,
            sources,
            design,
            card,
            kept: &[],
        }
    }
}
