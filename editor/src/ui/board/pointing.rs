//! Moves that are made by pointing at the board, and the arrows between its cards.

use egui::{Color32, Id, PointerButton, Popup, Rect, Response, Stroke, StrokeKind, Ui};
use evc_terms::names::capitalised;
use evc_terms::sentence::Voice;
use evc_ui::arrow;
use evc_ui::theme::palette;
use evc_vm::stage::{Place, Target, TieKind};

use super::Board;
use crate::ui::decision::point_at;

impl Board<'_> {
    pub(super) fn options_at(&self, target: &Target) -> Vec<usize> {
        let question = self.stage.and_then(|stage| stage.question.as_ref());
        let targets = question
            .into_iter()
            .flat_map(|it| it.targets.iter().enumerate());
        let there = targets.filter(|(_, it)| it.as_ref() == Some(target));
        there.map(|(option, _)| option).collect()
    }

    /// Lights a card or a seat that has options, and says whether it has any.
    pub(super) fn offer(&mut self, ui: &Ui, response: &Response, target: Target) -> bool {
        let options = self.options_at(&target);
        self.rects.push((target, response.rect));
        let question = self.stage.and_then(|stage| stage.question.as_ref());
        let Some(question) = question.filter(|_| !options.is_empty()) else {
            return false;
        };
        let colour = match question.aiming_card {
            Some(_) => palette(ui).warning,
            None => palette(ui).good,
        };
        (ui.painter()).rect_stroke(response.rect, 5, (2.0, colour), StrokeKind::Outside);
        let (cursor, dragged_id) = (
            self.desk.playtest.cursor(),
            Id::unique("dragged from stage"),
        );
        let dragged_from = ui.data(|data| data.get_temp::<usize>(dragged_id));
        let is_dropped_on = dragged_from.is_some_and(|stage| stage != cursor)
            && response.contains_pointer()
            && ui.input(|input| input.pointer.primary_released());
        match options[..] {
            [only] if response.drag_started_by(PointerButton::Primary) => {
                ui.data_mut(|data| data.insert_temp(dragged_id, cursor));
                point_at(ui, only);
            }
            [only] if response.clicked() || is_dropped_on => point_at(ui, only),
            [_] => {}
            _ => drop(
                Popup::menu(response)
                    .id(response.id.with("options"))
                    .show(|ui| {
                        for option in options {
                            if ui
                                .button(capitalised(&question.options[option].label))
                                .clicked()
                            {
                                point_at(ui, option);
                            }
                        }
                    }),
            ),
        }
        true
    }

    /// In words, what a card is tied to.
    pub(super) fn notes(&self, card: &Target) -> Vec<String> {
        let (rules, Some(stage)) = (&self.game.rules, self.stage) else {
            return Vec::new();
        };
        let cards_in = |place: Place| place.in_view(rules, &stage.view).iter().collect();
        stage.ties.notes(card, (rules, &Voice::default()), cards_in)
    }

    /// It comes after all cards have been drawn.
    pub(super) fn arrows(&self, ui: &Ui) {
        if !ui.input(|input| input.pointer.primary_down()) {
            ui.data_mut(|data| data.remove::<usize>(Id::unique("dragged from stage")));
        }
        let (colours, Some(stage)) = (palette(ui), self.stage) else {
            return;
        };
        let rect = |target: &Target| Some(self.rects.iter().find(|it| it.0 == *target)?.1);
        for tie in &stage.ties.0 {
            let stroke = match tie.kind {
                TieKind::Target => Stroke::new(3.0, colours.error),
                TieKind::Host | TieKind::Value => Stroke::new(2.0, colours.accent),
                TieKind::Source => Stroke::new(1.0, Color32::GRAY),
            };
            if let Some((from, to)) = rect(&tie.from).zip(rect(&tie.to)) {
                arrow(ui.painter(), from, to, stroke);
            }
        }
        let aiming = stage
            .question
            .as_ref()
            .and_then(|it| rect(it.aiming_card.as_ref()?));
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let has_targets = self
            .rects
            .iter()
            .any(|it| !self.options_at(&it.0).is_empty());
        if let Some((from, pointer)) = aiming.zip(pointer)
            && has_targets
            && ui.clip_rect().contains(pointer)
            && !from.contains(pointer)
        {
            arrow(
                ui.painter(),
                from,
                Rect::from_pos(pointer),
                Stroke::new(3.0, colours.warning),
            );
        }
    }
}
