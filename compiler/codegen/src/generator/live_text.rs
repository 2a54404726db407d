//! What a view needs to give a card's text as it is in play.

use evc_bytecode::{LiveFace, LiveText, Type, Value};
use evc_model::*;

use super::builder::Val;
use super::{Generator, Signature};

impl Generator<'_> {
    pub(super) fn add_live_text(&mut self) {
        let (model, usage) = (self.model, self.usage);
        let has_shown_holes = model
            .phrases
            .iter()
            .flat_map(|it| &it.holes)
            .any(|hole| hole.shown.is_some());
        let has_changing_keywords =
            (model.attribute_ids()).any(|(id, it)| it.is_keyword() && usage.varies(model, id));
        let can_be_muted =
            model.ability_guard.is_some() || usage.things.uses(Builtin::LoseAbilities);
        if !(has_shown_holes || has_changing_keywords || can_be_muted || usage.things.has_grants) {
            return;
        }
        let signature = |parameters, result| Signature {
            name: "a card's text".into(),
            parameters,
            result: Some(result),
            site: model.game.site,
        };
        let has_abilities = self.function(signature(vec![Type::Card], Type::Number), |emitter| {
            let flag = emitter.code.blank(Type::Number);
            emitter.skippable(|emitter, failed| {
                emitter.require_own_abilities(emitter.code.parameter(0), failed);
                emitter.raise(Some(flag));
            });
            flag.into()
        });
        let host = self.function(
            signature(vec![Type::Card], Type::Card),
            |emitter| match usage.things.has_grants {
                true => emitter.host_of(emitter.code.parameter(0)).value,
                false => Value::Constant(0),
            },
        );
        self.program.live_text = Some(LiveText {
            has_abilities,
            host,
        });

        for (index, card) in model.cards.iter().enumerate() {
            let has_keywords = card
                .printed
                .iter()
                .any(|&(id, _)| model.attribute(id).is_keyword());
            if !(has_keywords || (has_shown_holes && !card.abilities.is_empty())) {
                continue;
            }
            let (template, numbers) = evc_text::live_text(model, self.voice(), card);
            if !has_keywords && numbers.is_empty() {
                continue;
            }
            let numbers = numbers.into_iter().map(|(hole, printed): (&Hole, i64)| {
                let function = self.function(signature(Vec::new(), Type::Number), move |emitter| {
                    emitter.bind(hole.local(), Val::number(printed));
                    hole.shown
                        .as_ref()
                        .map_or(Value::Constant(printed), |shown| emitter.value(shown).value)
                });
                (printed, function)
            });
            let live = LiveFace {
                template,
                numbers: numbers.collect(),
                tells_keywords: card.text.is_some(),
            };
            self.program.designs[index].face.live = Some(live);
        }
    }
}
