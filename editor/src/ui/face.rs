//! The selected card's face.

use egui::{Color32, Id, Rect, Role, Sense, Slider, Ui, WidgetInfo, vec2};
use evc_render::Face;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::desk::Desk;
use crate::project::Game;

#[derive(Default)]
pub struct FacePane {
    /// The selection that the rest is about.
    serial: u64,
    last_good: Option<Face>,
    /// From 1, for a card that has several.
    level: usize,
}

impl FacePane {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, max_height: f32) {
        let project = &desk.project;
        let Some((game, name)) = project.game().zip(project.selected_name()) else {
            return;
        };
        if self.serial != project.selection_serial() {
            (self.serial, self.last_good) = (project.selection_serial(), None);
        }
        let edition = game.renderer_in(desk.language.as_deref());
        // Only the link translates, so another language is a moment behind the keys.
        let newest = match edition.rules().translation() {
            Some(_) => edition.rules().find_card(name).map(|card| (edition, card)),
            None => project.newest_card(name),
        };
        let renderer = newest.map_or(&game.renderer, |(renderer, _)| renderer);
        let first = newest.map(|(_, card)| card);
        let levels: Vec<_> = first.into_iter().flat_map(|card| card.levels()).collect();
        self.level = self.level.clamp(1, levels.len().max(1));
        let is_stale = project.is_held_back(name) || project.selected_card().is_none();
        if let Some(&card) = levels
            .get(self.level - 1)
            .filter(|_| !is_stale || self.last_good.is_none())
        {
            self.last_good = Some(renderer.face(card));
        }
        let ratio = renderer.aspect_ratio();
        let width = (ui.available_width() - 12.0)
            .min(max_height * ratio)
            .floor();
        let size = vec2(width, (width / ratio).round());
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), size.y + 14.0), Sense::hover());
        if let Some(face) = &self.last_good {
            let name = first
                .and_then(|card| card.translated_printed_name())
                .unwrap_or(name);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Image, true, format!("The face of {name}"))
            });
            let tint = if is_stale {
                Color32::from_gray(165)
            } else {
                Color32::WHITE
            };
            let rect = Rect::from_center_size(row.center() - vec2(0.0, 2.0), size);
            desk.faces
                .paint(ui, Id::unique("selected face"), face, rect, tint);
        }
        if is_stale {
            let is_draft =
                first.is_none_or(|card| card.design().standing == evc_bytecode::Standing::Draft);
            let text = match is_draft {
                true => "The face waits until the source is mended.",
                false => "This is the last good face.",
            };
            widgets::notice(ui, Icon::History, palette(ui).warning, text);
        }
        if !game.editions.is_empty() {
            choose_language(ui, game, &mut desk.language);
        }
        if levels.len() > 1 {
            ui.horizontal(|ui| {
                widgets::caption(ui, "Level");
                ui.spacing_mut().slider_width = ui.available_width() - 56.0;
                let slider = Slider::new(&mut self.level, 1..=levels.len());
                ui.name_inputs("Shown level", |ui| ui.add(slider));
            });
        }
    }
}

fn choose_language(ui: &mut Ui, game: &Game, language: &mut Option<String>) {
    let shown = game.renderer_in(language.as_deref()).rules().language();
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "Language");
        let others = game
            .rules
            .languages()
            .filter(|&code| code != game.rules.language());
        for code in [game.rules.language()].into_iter().chain(others) {
            if ui.selectable_label(code == shown, code).clicked() {
                *language = Some(code.to_owned());
            }
        }
    });
}
