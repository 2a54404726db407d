//! Compiles some lines as the body of a card.

use evc_load::{Item, Shared};
use evc_model::walk::Portion;
use evc_model::{Card, ItemId, Site, Sources};
use evc_resolve::{check, declare};

use crate::Setting;

pub struct Trial<'a> {
    setting: Setting<'a>,
    /// The game's, and the lines that were tried last.
    sources: Sources,
}

impl<'a> Trial<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        let sources = setting.sources.clone();
        Self { setting, sources }
    }

    /// The card with these lines in place of what it does, or the first error in them. It prints
    /// only what they say.
    pub fn compile(&mut self, lines: &[String]) -> Result<Card, String> {
        compile(self.setting, lines, &mut self.sources)
    }
}

/// The lines become an item of the `sources`, which no other card's trial takes the place of.
pub fn compile(
    setting: Setting<'_>,
    lines: &[String],
    sources: &mut Sources,
) -> Result<Card, String> {
    let Setting {
        model,
        design,
        card: real,
        kept,
        ..
    } = setting;
    let (kind, name) = (
        &model.kinds[real.kind].name.text,
        evc_dsl::quoted(&real.name.text),
    );
    // A draft needs no attributes.
    let text = format!(
        "{kind} {name} {{\ndraft\n{}\n}}",
        [kept, lines].concat().join("\n")
    );
    let mut parsed = evc_dsl::parse_item(&text);
    let line = parsed
        .lines
        .pop()
        .filter(|_| parsed.error.is_none())
        .ok_or("this is no source")?;
    let id = ItemId::numbered(u32::MAX - design.0);
    sources.add_former_item(id, text.into(), Site::in_file(0, 0..0));
    let item = Item {
        id,
        file: 0,
        line: Shared::new(line),
    };
    let (first, mut found) = (real.first_level.unwrap_or(design), Vec::new());
    let card = declare::card(model, &item, first, &mut found).swap_remove(0);
    if found.is_empty() {
        check::alone(
            model,
            Portion::Card(&as_printed(setting, &card)),
            sources,
            &mut found,
        );
    }
    match found.into_iter().find(|it| it.is_error()) {
        Some(error) => Err(error.message),
        None => Ok(card),
    }
}

/// The card of a trial, with the attributes of the real one too.
pub fn as_printed(setting: Setting<'_>, tried: &Card) -> Card {
    let (model, real) = (setting.model, setting.card);
    let is_told = |id| model.attribute(id).is_keyword();
    let of_real = real.printed.iter().filter(|&&(id, _)| !is_told(id));
    let of_trial = tried
        .printed
        .iter()
        .filter(|&&(id, _)| is_told(id) || real.printed(id).is_none());
    let mut printed = Vec::from_iter(of_real.chain(of_trial).copied());
    printed.sort_unstable();
    Card {
        printed,
        standing: real.standing,
        ..tried.clone()
    }
}
