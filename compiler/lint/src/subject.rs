//! What a check is given.

use std::ops::Range;

use evc_bytecode::{AttributeId, DesignId};
use evc_model::walk::Node;
use evc_model::{Card, Model, Sources, Style};
use evc_text::gist::Meaning;
use evc_text::prose::Text;
use evc_text::reach::Reach;
use evc_text::skim::Cast;
use evc_text::summary::Summary;
use evc_text::{House, write};

/// What another card prints. It is all that a check may ask of one, beyond its name and its kind.
pub type PrintedBy<'a> = &'a dyn Fn(DesignId, AttributeId) -> Option<i64>;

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
    pub card: Option<&'a Card>,
    pub printed_by: PrintedBy<'a>,
    /// The bytes that are prose: flavour up to its set phrases, or an aside in italics.
    pub prose: Vec<Range<usize>>,
    pub house: &'a House,
    pub model: &'a Model,
    pub sources: &'a Sources,
    pub reader: &'a evc_read::LazyReader,
}

impl<'a> Subject<'a> {
    pub fn style(&self) -> &'a Style {
        &self.model.style
    }

    /// Whether the card's behaviour speaks of such a thing. It does not if there is no card.
    pub fn behaviour_has(&self, is_wanted: impl Fn(&Meaning) -> bool) -> bool {
        self.card.is_some_and(|card| {
            let direct = Reach::direct(self.model, card.abilities.iter().map(Node::Ability));
            let cast = Cast::of(self.model, card, &direct);
            let plan = write::plan(self.model, &self.house.usual_voice, card);
            let summary = Summary::new(
                self.model,
                &self.house.usual_voice,
                self.house.lexicon(self.model),
                &cast,
            );
            summary.of_plan(&plan, None).has(is_wanted)
        })
    }
}
