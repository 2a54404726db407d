//! The game's name, some of its cards, and how it is played.

use std::cmp::Reverse;

use egui::{Color32, Id, Rect, RichText, Ui, UiBuilder, vec2};
use evc_bytecode::Standing;
use evc_render::Renderer;
use evc_table::window::paint;
use evc_ui::{Faces, theme};
use evc_vm::{Card, Rules};

use crate::dealer::lineup::Lineup;

const SHOWN_CARDS: usize = 5;

pub fn show(ui: &mut Ui, faces: &mut Faces, renderer: &Renderer, lineup: &Lineup) {
    let (area, rules) = (ui.max_rect(), renderer.rules());
    paint::felt(ui.painter(), area, rules);
    let column = area.shrink2(vec2(
        ((area.width() - 600.0) / 2.0).max(30.0),
        area.height() * 0.07,
    ));
    ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
        ui.vertical_centered(|ui| {
            let title = RichText::new(rules.title()).font(theme::strong(46.0));
            ui.label(title.color(Color32::WHITE));
            ui.add_space(area.height() * 0.035);
            let height = (area.height() * 0.39).min(area.width() * 0.3 / renderer.aspect_ratio());
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
            fan(ui, faces, renderer, &cards(rules, lineup), rect);
            ui.add_space(area.height() * 0.045);
            egui::ScrollArea::vertical().show(ui, |ui| {
                for paragraph in &rules.playmat().how_to_play {
                    ui.label(
                        RichText::new(paragraph)
                            .size(14.5)
                            .color(Color32::from_gray(215)),
                    );
                    ui.add_space(4.0);
                }
            });
        });
    });
}

/// Those of the first person's deck that do the most, or else some of the set.
fn cards<'a>(rules: &'a Rules, lineup: &Lineup) -> Vec<Card<'a>> {
    let person = lineup.seats.iter().find(|seat| seat.strength.is_none());
    let deck = person.and_then(|seat| lineup.decks.get(seat.deck?));
    let mut designs = deck.map(|deck| deck.designs().to_vec()).unwrap_or_default();
    designs.sort_unstable();
    designs.dedup();
    let mut cards: Vec<Card<'_>> = designs.into_iter().map(|id| rules.card_with(id)).collect();
    if cards.is_empty() {
        let set = || (rules.cards()).filter(|card| card.design().standing == Standing::Collectible);
        cards.extend(set().step_by(set().count() / SHOWN_CARDS + 1));
    }
    cards.sort_by_key(|card| Reverse(card.design().face.behaviour.len()));
    cards.truncate(SHOWN_CARDS);
    cards
}

/// The first card is in front, and the others behind it on either side.
fn fan(ui: &Ui, faces: &mut Faces, renderer: &Renderer, cards: &[Card<'_>], rect: Rect) {
    let size = vec2(rect.height() * renderer.aspect_ratio(), rect.height());
    for (index, &card) in cards.iter().enumerate().rev() {
        let (rank, side) = (
            index.div_ceil(2) as f32,
            if index % 2 == 0 { 1.0 } else { -1.0 },
        );
        let centre = rect.center() + vec2(side * size.x * (0.76 * rank - 0.07 * rank * rank), 0.0);
        let at = Rect::from_center_size(centre, size * (1.0 - 0.13 * rank));
        let tint = Color32::from_gray(255 - 35 * rank as u8);
        faces.paint(
            ui,
            Id::unique(("cover", index)),
            &renderer.face(card),
            at,
            tint,
        );
    }
}
