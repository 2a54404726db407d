//! A card's text as it is in play: with the keywords, the abilities and the numbers that it has now.

use evc_bytecode::{Exposure, LiveFace, Sort, Standing};
use evc_terms::ids::{AttributeId, DesignId};
use evc_terms::inflection::with_number;
use evc_terms::names::sentence;

use super::Game;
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
        let design = rules
            .card_with(DesignId::from_value(state.design.into())?)
            .design();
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
                    parts.push(self.keyword_text(id, value));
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
                parts.push(filled(face, &numbers));
            }
            None => parts.push(design.face.text.clone()),
        }
        for &(_, effect) in grants.iter().filter(|(host, _)| *host == card) {
            parts.push(rules.card_with(effect).text().to_owned());
            has_changed = true;
        }
        parts.retain(|part| !part.is_empty());
        Some(parts.join(" ")).filter(|text| has_changed && *text != design.face.text)
    }

    fn keyword_text(&self, id: AttributeId, value: i64) -> String {
        let keyword = &self.rules.program().attributes[id.index()];
        // A card in it may be one that the viewer does not know.
        if matches!(keyword.sort, Sort::Flag | Sort::Card) {
            return sentence(&keyword.title);
        }
        let value = values::to_json(&self.rules, keyword.sort, value);
        sentence(&format!(
            "{} {}",
            keyword.title,
            values::to_words(keyword.sort, &value)
        ))
    }
}

fn filled(face: &LiveFace, numbers: &[i64]) -> String {
    let slots = numbers.iter().enumerate();
    slots.fold(face.template.clone(), |text, (index, &number)| {
        with_number(&text.replace(&format!("{{{index}}}"), "{}"), number)
    })
}
