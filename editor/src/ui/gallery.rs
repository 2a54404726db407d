//! All the faces that the query leaves. Only those in view are drawn.

use egui::{
    CentralPanel, Color32, FontId, Id, Rect, Role, ScrollArea, Sense, Slider, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};
use evc_ui::theme::{BODY, palette};
use evc_ui::widgets;

use super::card_list::{self, Follower};
use super::desk::{Desk, View};
use super::marks;
use super::query;
use crate::project::listing::Row;

const GAP: f32 = 18.0;

pub struct Gallery {
    /// The cards grow from this to fill their row.
    least_width: f32,
    follower: Follower,
}

impl Default for Gallery {
    fn default() -> Self {
        Self {
            least_width: 210.0,
            follower: Follower::default(),
        }
    }
}

impl Gallery {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        CentralPanel::default()
            .frame(palette(ui).middle())
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.add_space(GAP / 2.0);
                    query::search(ui, desk, 280.0);
                    widgets::caption(ui, &query::count(desk));
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        query::tools(ui, desk);
                        ui.add_space(16.0);
                        let slider =
                            Slider::new(&mut self.least_width, 120.0..=400.0).show_value(false);
                        ui.name_inputs("Size", |ui| ui.add(slider));
                        ui.add_space(8.0);
                        widgets::caption(ui, "Size");
                    });
                });
                query::active_filters(ui, &mut desk.listing.query);
                desk.listing.refresh(&desk.project);
                match desk.listing.rows().len() {
                    0 => query::nothing_found(ui, desk),
                    count => self.grid(ui, desk, count),
                }
            });
    }

    fn grid(&mut self, ui: &mut Ui, desk: &mut Desk, count: usize) {
        let columns = ((ui.available_width() / (self.least_width + GAP)) as usize).max(1);
        let width = (ui.available_width() / columns as f32 - GAP).floor();
        let ratio = desk
            .project
            .game()
            .map_or(0.72, |game| game.renderer.aspect_ratio());
        let cell = vec2(width, (width / ratio).round()) + Vec2::splat(GAP);
        let selected = desk.listing.selected(&desk.project);
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, cell.y, count.div_ceil(columns), |ui, shown| {
            let top = ui.max_rect().top() - shown.start as f32 * cell.y;
            self.follower.follow(ui, desk, top, cell.y, columns);
            for first in shown.map(|row| row * columns) {
                ui.horizontal(|ui| {
                    for index in first..count.min(first + columns) {
                        let rect = ui.allocate_space(cell).1.shrink(GAP / 2.0);
                        let row = desk.listing.rows()[index];
                        tile(ui, desk, row, rect, selected == Some(index));
                    }
                });
            }
        });
    }
}

fn tile(ui: &mut Ui, desk: &mut Desk, row: Row, rect: Rect, is_selected: bool) {
    let Some(card) = row.card(&desk.project) else {
        return;
    };
    let (id, colours) = (
        Id::unique((&card.document.path, card.start, card.name)),
        palette(ui),
    );
    let response = ui.interact(rect, id, Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_selected, card.name));
    let game = desk.project.game();
    let renderer = game.map(|game| game.renderer_in(desk.language.as_deref()));
    match renderer.and_then(|it| Some(it.face(it.rules().find_card(card.name)?))) {
        Some(face) => desk
            .faces
            .paint(ui, Id::unique(card.name), &face, rect, Color32::WHITE),
        None => {
            ui.painter().rect_filled(rect, 10, colours.raised);
            widgets::paint_line(
                ui,
                rect.shrink(14.0),
                card.name,
                FontId::proportional(BODY),
                colours.weak,
            );
        }
    }
    if is_selected || response.hovered() {
        let stroke = Stroke::new(
            2.0,
            if is_selected {
                colours.accent
            } else {
                colours.hovered
            },
        );
        ui.painter().rect_stroke(
            rect.expand(2.0),
            rect.width() * 0.05 + 2.0,
            stroke,
            StrokeKind::Outside,
        );
    }
    if let Some(severity) = row.mark {
        let centre = rect.right_top() + vec2(-4.0, 4.0);
        ui.painter()
            .circle_filled(centre, 12.0, marks::severity_colour(colours, severity));
        widgets::paint_icon(ui, centre, marks::severity_icon(severity), colours.panel);
    }
    card_list::react(&response, desk, row);
    if response.double_clicked() {
        desk.view = View::Cards;
    }
}
