//! A card's text as it is in play: with the keywords, the abilities and the numbers that it has now.

use evc_bytecode::{Exposure, LiveFace, Standing, Term};
use evc_terms::ids::{AttributeId, DesignId};
use evc_terms::inflection::with_number;
use evc_terms::translated::{slots, with_numbers};

use super::Game;
use crate::Card;
use crate::rules::values;

/// A card, and the design of an effect that has granted it an ability.
pub(super) type Grant = (usize, DesignId);

impl Game {
    pub(super) fn grants(&mut self) -> Vec<Grant> {
        let rules = self.rules.clone();
        let Some(live) = &rules.program().live_text else {
            return Vec::new();
        };
        let mut grants = Vec::new();
        for effect in 0..self.machine.board.cards.len() {
            let state = self.machine.board.cards[effect];
            let Some(id) = DesignId::from_value(state.design.into()) else {
                continue;
            };
            let design = &rules.program().designs[id.index()];
            let is_lasting = rules.loaded().piles[usize::from(state.pile)].in_play;
            if design.standing == Standing::Internal && is_lasting && !design.face.text.is_empty() {
                grants.push((
                    self.evaluate(live.host, &[0, 0, effect as i64]) as usize,
                    id,
                ));
            }
        }
        grants
    }

    /// None if it is the printed one.
    pub(super) fn live_text(&mut self, card: usize, grants: &[Grant]) -> Option<String> {
        let (rules, state) = (self.rules.clone(), self.machine.board.cards[card]);
        let live = rules.program().live_text.as_ref()?;
        let printed_card = rules.card_with(DesignId::from_value(state.design.into())?);
        let design = printed_card.design();
        let own = [card as i64, state.controller.into()];
        let has_abilities = self.evaluate(live.has_abilities, &[0, own[1], own[0]]) != 0;
        let face = design.face.live.as_ref();
        let printed = rules.loaded().printed_row(state.design as usize);

        let (mut parts, mut has_changed) = (Vec::new(), !has_abilities);
        let is_told = has_abilities && face.is_some_and(|face| face.tells_keywords);
        for (id, keyword) in (0..).map(AttributeId).zip(&rules.program().attributes) {
            if keyword.exposure == Exposure::Keyword && keyword.kinds >> state.kind & 1 != 0 {
                let value = self.current(id, card);
                let is_new = value != printed[rules.loaded().layout.column(id)];
                has_changed |= is_new;
                if value != 0 && (is_new || !is_told) {
                    let value = values::to_json(&rules, keyword.sort, value);
                    parts.push(rules.keyword_text(keyword, &value));
                }
            }
        }
        match face {
            _ if !has_abilities && !design.face.behaviour.is_empty() => {}
            Some(face) => {
                let numbers =
                    Vec::from_iter(face.numbers.iter().map(|&(_, it)| self.evaluate(it, &own)));
                has_changed |= !numbers
                    .iter()
                    .eq(face.numbers.iter().map(|(printed, _)| printed));
                parts.push(filled(printed_card, face, &numbers));
            }
            None => parts.push(printed_card.text().to_owned()),
        }
        for &(_, effect) in grants.iter().filter(|(host, _)| *host == card) {
            parts.push(rules.card_with(effect).text().to_owned());
            has_changed = true;
        }
        parts.retain(|part| !part.is_empty());
        Some(parts.join(" ")).filter(|text| has_changed && text != printed_card.text())
    }
}

/// A translation that has no slot for a number which has changed would be wrong, and is not used.
fn filled(card: Card<'_>, face: &LiveFace, numbers: &[i64]) -> String {
    let translated = card.rules.translation().and_then(|translation| {
        let template = translation.get(Term::LiveText(card.name()), &face.template)?;
        let has_slot = |text, index| {
            slots(text).any(|slot| slot.says_number() && slot.name.parse() == Ok(index))
        };
        let is_told = |index: usize| {
            numbers[index] == face.numbers[index].0
                || has_slot(template, index)
                || !has_slot(&face.template, index)
        };
        ((0..numbers.len()).all(is_told))
            .then(|| with_numbers(template, numbers, &translation.plurals))
    });
    translated.unwrap_or_else(|| {
        let slots = numbers.iter().enumerate();
        slots.fold(face.template.clone(), |text, (index, &number)| {
            with_number(&text.replace(&format!("{{{index}}}"), "{}"), number)
        })
    })
}
