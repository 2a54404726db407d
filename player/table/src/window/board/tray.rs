//! Cards spread out over the table: a pile that was opened, or those that there are to choose from.

use egui::{Area, Color32, Frame, Id, Order, RichText, ScrollArea, Sense, Ui, vec2};
use evc_terms::names::counted;
use evc_ui::{Faces, theme, widgets};
use evc_vm::stage::{Piece, Place};

use super::{Board, Gesture, Showing, cards, clues, wells};
use crate::client::offers::Anchor;
use crate::window::choices;

const CARD_WIDTH: f32 = 156.0;
const GAP: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tray {
    Pile(Place),
    Offers,
}

struct Contents<'a> {
    title: String,
    note: String,
    /// Each with its option.
    cards: Vec<(&'a Piece, Option<usize>)>,
}

impl Tray {
    fn contents<'a>(self, showing: &Showing<'a>) -> Option<Contents<'a>> {
        let Self::Pile(place) = self else {
            let question = showing.question?;
            let cards = (question.order.iter()).filter_map(|&option| {
                match &question.offers[option].anchor {
                    Anchor::Tray(piece, _) => Some((&**piece, Some(option))),
                    _ => None,
                }
            });
            return Some(Contents {
                title: showing.status.to_owned(),
                note: question
                    .picks
                    .as_ref()
                    .map_or("Click a card.".into(), choices::instruction),
                cards: cards.collect(),
            });
        };
        let pieces = showing.projector.scene.pieces(place);
        let known = pieces
            .iter()
            .rev()
            .filter(|it| it.id.is_some() || !it.card.facts.is_empty());
        let cards: Vec<_> = known.map(|piece| (piece, None)).collect();
        let note = match pieces.iter().filter(|piece| piece.id.is_none()).count() {
            0 => format!("{}, from the top down", counted(cards.len(), "card")),
            hidden => format!(
                "{}, of which {hidden} cannot be seen",
                counted(pieces.len(), "card")
            ),
        };
        let title = wells::full_title(showing.projector, place);
        Some(Contents { title, note, cards })
    }
}

impl Board {
    pub(super) fn show_tray(
        &mut self,
        ui: &Ui,
        faces: &mut Faces,
        showing: &Showing<'_>,
        gesture: &mut Gesture,
    ) {
        let contents = self.tray.and_then(|tray| tray.contents(showing));
        let is_wanted = |it: &Contents<'_>| !it.cards.is_empty() && !gesture.has_clicked_felt;
        let Some(contents) = contents.filter(is_wanted) else {
            return self.tray = None;
        };
        let table = ui.max_rect();
        ui.painter()
            .rect_filled(table, 0, Color32::from_black_alpha(120));
        let size = vec2(CARD_WIDTH, CARD_WIDTH / self.renderer.aspect_ratio());
        let most = (((table.width() - 90.0) / (CARD_WIDTH + GAP)) as usize).max(1);
        let columns = contents.cards.len().clamp(2.min(most), most);
        let rows = contents.cards.len().div_ceil(columns) as f32;
        let height = (rows * (size.y + GAP) + GAP).min(table.height() - 150.0);
        let area = Area::new(Id::unique("tray")).order(Order::Middle);
        let area = area
            .pivot(egui::Align2::CENTER_CENTER)
            .fixed_pos(table.center());
        area.show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style()).inner_margin(14).corner_radius(12);
            frame.show(ui, |ui| {
                ui.set_width(columns as f32 * (CARD_WIDTH + GAP) + GAP + 6.0);
                self.tray_heading(ui, &contents);
                let scroll = ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height);
                scroll.show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
                    ui.add_space(GAP);
                    for row in contents.cards.chunks(columns) {
                        ui.horizontal(|ui| {
                            ui.add_space(GAP);
                            for &(piece, option) in row {
                                let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                                let (id, options) = (response.id, option.into_iter().collect());
                                let named =
                                    (piece, &*cards::name_of(self.renderer.rules(), &piece.card));
                                let emphasis =
                                    cards::respond(response, showing, named, options, gesture);
                                let face = self.renderer.face_in_play(&piece.card);
                                emphasis.paint_under(ui, rect);
                                faces.paint(
                                    ui,
                                    id.with(&piece.card.card),
                                    &face,
                                    rect,
                                    Color32::WHITE,
                                );
                                if piece.card.card.is_none() {
                                    clues::paint(ui, &self.renderer, &piece.card, rect);
                                }
                                emphasis.paint_over(ui, rect);
                            }
                        });
                    }
                });
            });
        });
    }

    fn tray_heading(&mut self, ui: &mut Ui, contents: &Contents<'_>) {
        let close = |ui: &mut Ui| {
            if widgets::tool(ui, widgets::Icon::X, "Back to the table").clicked() {
                self.tray = None;
            }
        };
        widgets::bar(ui, close, |ui| {
            let title = RichText::new(&contents.title).font(theme::strong(16.0));
            ui.add(egui::Label::new(title).truncate());
        });
        widgets::caption(ui, &contents.note);
    }
}
