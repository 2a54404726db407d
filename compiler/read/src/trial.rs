//! Compiles some lines as the body of a card.

use evc_bytecode::DesignId;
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

    /// The card with these lines in place of what it does, or the first error in them.
    pub fn compile(&mut self, lines: &[String]) -> Result<Card, String> {
        let Setting {
            model,
            design,
            card: real,
            ..
        } = self.setting;
        let (kind, name) = (
            &model.kinds[real.kind].name.text,
            evc_dsl::quoted(&real.name.text),
        );
        // A draft needs no attributes.
        let text = format!("{kind} {name} {{\ndraft\n{}\n}}", lines.join("\n"));
        let mut parsed = evc_dsl::parse_item(&text);
        let line = parsed
            .lines
            .pop()
            .filter(|_| parsed.error.is_none())
            .ok_or("this is no source")?;
        let id = ItemId::numbered(u32::MAX);
        self.sources
            .add_former_item(id, text.into(), Site::in_file(0, 0..0));
        let item = Item {
            id,
            file: 0,
            line: Shared::new(line),
        };
        let first = real.first_level.unwrap_or(design);
        let mut found = Vec::new();
        let mut card =
            declare::card(model, &item, first, &mut found).swap_remove(level(first, design));
        let stated = card.printed.clone();
        let is_kept =
            |id| !model.attribute(id).is_keyword() && stated.iter().all(|(own, _)| *own != id);
        card.printed
            .extend(real.printed.iter().filter(|&&(id, _)| is_kept(id)));
        if found.is_empty() {
            check::alone(model, Portion::Card(&card), &self.sources, &mut found);
        }
        card.printed = stated;
        match found.into_iter().find(|it| it.is_error()) {
            Some(error) => Err(error.message),
            None => Ok(card),
        }
    }
}

fn level(first: DesignId, design: DesignId) -> usize {
    design.index() - first.index()
}
