//! One zone of the board, with its cards.

use egui::{Color32, FontId, Frame, Id, Margin, Popup, Rect, Response, RichText, Sense, Ui, vec2};
use evc_bytecode::Zone;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_vm::CardView;

use super::arrangement::{Spot, ZONE_FRAME};
use super::{Board, has_faces, placing, seat_name};
use crate::playtest::{Pile, takes};
use crate::ui::card_list::DraggedCard;

/// A pile shows no more of its top than this, until it is opened.
const TOP_OF_PILE: usize = 1;
const MAX_SHOWN: usize = 200;

impl Board<'_> {
    pub(super) fn zone(
        &mut self,
        ui: &mut Ui,
        pile: &Pile,
        zone: &Zone,
        spots: &[Spot<'_>],
        size: egui::Vec2,
    ) {
        let colours = palette(ui);
        let dragged = egui::DragAndDrop::payload::<DraggedCard>(ui.ctx());
        let is_target = dragged.is_some_and(|card| takes(&self.game.rules, zone, &card.0));
        let frame = Frame::NONE
            .fill(if is_target {
                colours.selected
            } else {
                colours.desk
            })
            .corner_radius(6);
        let shown = frame.inner_margin(Margin::symmetric(7, 4)).show(ui, |ui| {
            ui.vertical(|ui| {
                ui.set_width(size.x - ZONE_FRAME.x);
                ui.set_min_height(size.y);
                ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
                ui.spacing_mut().interact_size.y = 20.0;
                ui.spacing_mut().button_padding.y = 1.0;
                self.zone_heading(
                    ui,
                    pile,
                    zone,
                    spots.iter().flat_map(|spot| spot.name).count(),
                );
                if !spots.is_empty() {
                    ui.horizontal_wrapped(|ui| self.cards(ui, pile, zone, spots));
                }
            });
        });
        if is_target && let Some(card) = shown.response.dnd_release_payload::<DraggedCard>() {
            self.desk
                .playtest
                .change_start(|start| start.add(pile, &card.0));
        }
    }

    fn zone_heading(&mut self, ui: &mut Ui, pile: &Pile, zone: &Zone, count: usize) {
        let title = evc_terms::names::capitalised(&zone.title);
        let owner = pile
            .owner
            .map_or("the".into(), |seat| format!("{}'s", seat_name(seat)));
        let add = |ui: &mut Ui| {
            let button = widgets::tool(
                ui,
                Icon::Plus,
                &format!("Put a card in {owner} {}", zone.title),
            );
            let popup = Popup::from_toggle_button_response(&button);
            let popup = popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            popup.show(|ui| placing::picker(ui, self.desk, self.game, pile, zone));
        };
        let text = if count > 0 {
            format!("{title} · {count}")
        } else {
            title
        };
        widgets::bar(ui, add, |ui| {
            drop(ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).truncate()))
        });
    }

    fn cards(&mut self, ui: &mut Ui, pile: &Pile, zone: &Zone, spots: &[Spot<'_>]) {
        let most = if has_faces(zone) {
            MAX_SHOWN
        } else {
            TOP_OF_PILE
        };
        let is_open_id = ui.scope_id().with("all");
        let is_open = ui.data(|data| data.get_temp(is_open_id).unwrap_or(false));
        let hidden = spots
            .len()
            .saturating_sub(if is_open { MAX_SHOWN } else { most });
        if spots.len() > most {
            let label = if is_open {
                "fewer".into()
            } else {
                format!("{hidden} more")
            };
            if widgets::chip(ui, true, &label).clicked() {
                ui.data_mut(|data| data.insert_temp(is_open_id, !is_open));
            }
        }
        for (index, spot) in spots.iter().enumerate().skip(hidden) {
            let response = match has_faces(zone) {
                true => self.face(
                    ui,
                    spot,
                    Id::unique((pile.owner, &pile.zone, index, spot.name)),
                ),
                false => widgets::chip(ui, false, spot.name.unwrap_or_default()),
            };
            let Some(name) = spot.name else {
                continue;
            };
            let has_options = (spot.target.clone()).is_some_and(|it| self.offer(ui, &response, it));
            if response.clicked() && !has_options {
                self.desk.project.select_named(name);
            }
            if self.is_at_start {
                Popup::context_menu(&response)
                    .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| {
                        placing::card_menu(ui, self.desk, self.game, (pile, zone, index), spot.view)
                    });
            }
            if let Some(view) = spot.view {
                response.on_hover_ui(|ui| self.large_faces(ui, spot, view));
            }
        }
    }

    /// With its other face, and what it is tied to.
    fn large_faces(&mut self, ui: &mut Ui, spot: &Spot<'_>, view: &CardView) {
        let (rules, renderer) = (&self.game.rules, &self.game.renderer);
        let card = spot.name.and_then(|name| rules.find_card(name));
        let other = card.and_then(|card| card.design().face.other_face);
        let other = other.map(|id| renderer.face(rules.card_with(id)));
        ui.horizontal(|ui| {
            for (side, face) in [renderer.face_in_play(view)]
                .into_iter()
                .chain(other)
                .enumerate()
            {
                let (_, rect) = ui.allocate_space(vec2(280.0, 280.0 / renderer.aspect_ratio()));
                let id = Id::unique(("large", spot.name, side));
                self.desk.faces.paint(ui, id, &face, rect, Color32::WHITE);
            }
        });
        for note in spot.target.iter().flat_map(|card| self.notes(card)) {
            ui.label(note);
        }
    }

    pub(super) fn card_size(&self) -> egui::Vec2 {
        vec2(
            self.card_width,
            (self.card_width / self.game.renderer.aspect_ratio()).round(),
        )
    }

    fn face(&mut self, ui: &mut Ui, spot: &Spot<'_>, id: Id) -> Response {
        let sense = match spot
            .target
            .as_ref()
            .is_some_and(|it| !self.options_at(it).is_empty())
        {
            true => Sense::CLICK | Sense::DRAG,
            false => Sense::CLICK,
        };
        let (rect, response) = ui.allocate_exact_size(self.card_size(), sense);
        let colours = palette(ui);
        match spot.view {
            Some(view) => self.paint_face(ui, view, id, rect),
            None => {
                ui.painter()
                    .rect_stroke(rect, 5, (1.0, colours.border), egui::StrokeKind::Inside);
                let name = spot.name.unwrap_or_default();
                widgets::paint_line(
                    ui,
                    rect.shrink(5.0),
                    name,
                    FontId::proportional(11.0),
                    colours.error,
                );
            }
        }
        if let Some(name) = spot.name {
            response.widget_info(|| {
                let notes = spot.target.iter().flat_map(|card| self.notes(card));
                let name = notes.fold(format!("{name} on the board"), |it, note| {
                    format!("{it}. {note}")
                });
                egui::WidgetInfo::labeled(egui::Role::Image, true, name)
            });
        }
        response
    }

    fn paint_face(&mut self, ui: &Ui, view: &CardView, id: Id, rect: Rect) {
        self.desk.faces.paint(
            ui,
            id,
            &self.game.renderer.face_in_play(view),
            rect,
            Color32::WHITE,
        );
    }
}
