//! What a check is given.

use std::ops::Range;

use evc_bytecode::DesignId;
use evc_model::{Model, Style};

use super::Text;
use super::house::House;

pub struct Subject<'a> {
    pub text: &'a Text<'a>,
    /// Free prose, which says nothing about the game.
    pub is_flavor: bool,
    /// It is all that the card shows. A `flavor "…"` line is not: the compiler puts it in italics
    /// and adds to it.
    pub is_whole: bool,
    /// The most copies in a deck, if the card is limited.
    pub limit: Option<u32>,
    pub name: &'a str,
    /// None for a row of a table that names no card of the game.
    pub design: Option<DesignId>,
    /// The bytes that are prose: flavour up to its set phrases, or an aside in italics.
    pub prose: Vec<Range<usize>>,
    pub house: &'a House<'a>,
    pub model: &'a Model,
}

impl<'a> Subject<'a> {
    pub fn style(&self) -> &'a Style {
        &self.model.style
    }

    /// What the card's behaviour says, in the compiler's words. It is empty if there is no card.
    pub fn described(&self) -> &'a str {
        self.design.map_or("", |id| &self.model.card(id).described)
    }
}
