//! What a check is given.

use evc_runtime::bytecode::DesignId;

use super::Text;
use crate::model::{Model, Style};

pub(crate) struct Subject<'a> {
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
    pub is_generated: bool,
    pub model: &'a Model,
}

impl<'a> Subject<'a> {
    pub fn style(&self) -> &'a Style {
        &self.model.style
    }
}
