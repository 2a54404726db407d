//! A program with just enough in it to draw the faces of a few cards, made without the rest of the set.

use evc_bytecode::{AttributeId, Design, DesignId, Face, Program, Standing, Type, Value};
use evc_load::Assets;
use evc_model::{Card, Model, Sources, Ty, Usage};

use super::{Generator, Signature};
use crate::faces;

/// The levels of a card come together. `printed` is what any card of the set prints, since that
/// decides what a face shows where the game does not say.
pub fn proof_sheet(
    model: &Model,
    cards: &[&Card],
    printed: &[AttributeId],
    assets: &Assets,
    sources: &Sources,
) -> Program {
    let (usage, mut unheeded) = (Usage::default(), Vec::new());
    let layout = faces::layout_of(model, cards.iter().copied(), assets, &mut unheeded);
    let mut generator = Generator::new(model, &usage, sources, &mut unheeded);
    generator.declare_vocabulary();
    let main = Signature {
        name: "the game".into(),
        parameters: vec![Type::Number],
        result: None,
        site: Default::default(),
    };
    generator.program.main = generator.function(main, |_| Value::Constant(0));
    generator.run_jobs();
    let mut program = Program {
        layout,
        ..generator.program
    };
    (program.attributes.iter_mut()).for_each(|attribute| attribute.start.clear());
    let mut first = None;
    for card in cards {
        if card.first_level.is_none() {
            first = Some(DesignId::new(program.designs.len()));
        }
        let first_level = card.first_level.and(first);
        program.designs.push(design(model, card, first_level));
    }
    let specimen = Card {
        printed: printed.iter().map(|&id| (id, 0)).collect(),
        standing: Standing::Internal,
        ..Card::default()
    };
    program.designs.push(design(model, &specimen, None));
    program
}

fn design(model: &Model, card: &Card, first_level: Option<DesignId>) -> Design {
    // The other cards of the set are not here.
    let stands_alone = |(id, _): &&(AttributeId, i64)| model.attribute(*id).ty != Ty::Design;
    Design {
        kind: card.kind,
        printed: card.printed.iter().filter(stands_alone).copied().collect(),
        handlers: Vec::new(),
        standing: card.standing,
        limit: card.limit,
        face: Face {
            name: card.name.text.clone(),
            text: card.shown.clone(),
            described: card.described.clone(),
            first_level,
            ..Face::default()
        },
    }
}
