//! The options of one card, on that card: its moves, or its activated abilities.

use egui::{Align, Area, Button, Frame, Id, Layout, Order, TextWrapMode, Ui};
use evc_ui::widgets;

use super::pointing::Map;
use super::{Board, Gesture, Showing};

/// The text of an ability is wrapped at this width.
const WIDTH: f32 = 270.0;

impl Board {
    pub(super) fn show_menu(
        &mut self,
        ui: &Ui,
        showing: &Showing<'_>,
        map: &Map<'_>,
        gesture: &mut Gesture,
    ) {
        let Some(question) = showing.question else {
            return self.menu = None;
        };
        if question.is_about_abilities && self.menu_opened_for != Some(question.number) {
            let card = question.asking_piece.and_then(|id| map.sprite(id));
            self.menu = card.map(|card| (card.home, question.order.clone()));
            self.menu_opened_for = Some(question.number);
        }
        match gesture.clicked.take() {
            Some((_, options)) if options.len() == 1 => gesture.chosen = Some(options[0]),
            Some(menu) => self.menu = Some(menu),
            None if gesture.has_clicked_felt => self.menu = None,
            None => {}
        }
        let Some((rect, options)) = &self.menu else {
            return;
        };
        let has_texts = question.is_about_abilities || !abilities(showing, options).is_empty();
        let area = Area::new(Id::unique(("options of a card", options))).order(Order::Foreground);
        let area = area.constrain_to(ui.max_rect()).fixed_pos(rect.center());
        area.show(ui.ctx(), |ui| {
            Frame::menu(ui.style()).show(ui, |ui| {
                let (mode, layout) = match has_texts {
                    true => (TextWrapMode::Wrap, Layout::top_down_justified(Align::Min)),
                    false => (TextWrapMode::Extend, Layout::top_down(Align::Min)),
                };
                ui.set_max_width(WIDTH);
                ui.with_layout(layout, |ui| {
                    for &option in options {
                        if ui
                            .add(Button::new(showing.label(option)).wrap_mode(mode))
                            .clicked()
                        {
                            gesture.chosen = Some(option);
                        }
                    }
                    list_abilities(ui, showing, options);
                });
            });
        });
        if gesture.chosen.is_some() {
            self.menu = None;
        }
    }
}

fn abilities<'a>(showing: &Showing<'a>, options: &[usize]) -> &'a [String] {
    let preview = showing.question.and_then(|it| it.previews(options).next());
    preview.map_or(&[], |preview| &preview.abilities)
}

/// Those that can be used now, of the card that has these options.
pub fn list_abilities(ui: &mut Ui, showing: &Showing<'_>, options: &[usize]) {
    ui.set_max_width(WIDTH);
    for text in abilities(showing, options) {
        widgets::caption(ui, text);
    }
}
