//! The deck that is being built: its cards, its curve, and whether it can be played.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, ComboBox, FontId, Frame, Margin, Panel, Popup, Rect, ScrollArea, Sense,
    TextEdit, Ui, Vec2, vec2,
};
use evc_table::window::large_button;
use evc_table::window::paint::TARGET;
use evc_terms::names::counted;
use evc_ui::dialog;
use evc_ui::theme::{self, BODY, palette};
use evc_ui::widgets::{self, Icon};

use super::sieve::cost;
use super::{Builder, DeckWish};
use crate::window::campaign::stage::Stage;
use crate::window::campaign::wishes::Wish;

pub(super) enum Dialog {
    Rename(String),
    Delete,
}

impl Builder {
    pub(super) fn show_deck(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let mut wishes = Vec::new();
        self.heading(ui, stage, &mut wishes);
        let mut rows: BTreeMap<(Option<i64>, &str), usize> = BTreeMap::new();
        let mut curve = BTreeMap::new();
        for card in &self.draft {
            let cost = cost(stage.campaign.rules(), card);
            *rows.entry((cost, card)).or_default() += 1;
            if let Some(cost) = cost {
                *curve.entry(cost).or_default() += 1;
            }
        }
        let foot = Panel::bottom("verdict").frame(Frame::NONE.inner_margin(Margin {
            top: 6,
            ..Margin::ZERO
        }));
        foot.resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                if !curve.is_empty() {
                    evc_ui::curve(ui, &curve, 84.0);
                }
                self.verdict(ui, stage, &mut wishes);
            });
        widgets::section(ui, &counted(self.draft.len(), "card"));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for ((cost, card), copies) in rows {
                if row(ui, stage, card, cost, copies) {
                    wishes.push(DeckWish::Remove(card.to_owned()));
                }
            }
        });
        wishes.extend(self.ask(ui));
        stage.wishes.extend(wishes.into_iter().map(Wish::Deck));
    }

    fn heading(&mut self, ui: &mut Ui, stage: &Stage<'_>, wishes: &mut Vec<DeckWish>) {
        let (campaign, mut opened) = (stage.campaign, None);
        let tools = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            Popup::menu(&widgets::tool(ui, Icon::Ellipsis, "More for this deck")).show(|ui| {
                ui.set_min_width(170.0);
                if ui.button("Rename…").clicked() {
                    self.dialog = Some(Dialog::Rename(self.name.clone()));
                }
                for (label, wish) in [
                    ("Make a copy", DeckWish::New { is_copy: true }),
                    ("Take out all cards", DeckWish::Clear),
                ] {
                    wishes.extend(ui.button(label).clicked().then_some(wish));
                }
                if ui
                    .add_enabled(
                        self.name != campaign.chosen_deck(),
                        egui::Button::new("Delete…"),
                    )
                    .clicked()
                {
                    self.dialog = Some(Dialog::Delete);
                }
            });
            if widgets::tool(ui, Icon::Plus, "New deck").clicked() {
                wishes.push(DeckWish::New { is_copy: false });
            }
        };
        widgets::bar(ui, tools, |ui| {
            let decks = ComboBox::from_id_salt("decks").selected_text(widgets::strong(&self.name));
            let decks = decks.truncate().width(ui.available_width() - 6.0);
            ui.name_inputs("Your decks", |ui| {
                decks.show_ui(ui, |ui| {
                    for name in campaign.decks() {
                        if ui.selectable_label(name == self.name, name).clicked()
                            && name != self.name
                        {
                            opened = Some(DeckWish::Open(name.to_owned()));
                        }
                    }
                })
            });
        });
        wishes.extend(opened);
    }

    fn verdict(&self, ui: &mut Ui, stage: &Stage<'_>, wishes: &mut Vec<DeckWish>) {
        let (campaign, colours) = (stage.campaign, palette(ui));
        let problems = campaign.deck_problems(&self.draft);
        if let Some(problem) = problems.first() {
            widgets::notice(ui, Icon::TriangleAlert, colours.warning, problem);
            ui.horizontal(|ui| {
                if widgets::button(ui, Icon::WandSparkles, "Finish it for me").clicked() {
                    wishes.push(DeckWish::Fill);
                }
                if self.is_unsaved(campaign)
                    && widgets::button(ui, Icon::Undo2, "As it was").clicked()
                {
                    wishes.push(DeckWish::Revert);
                }
            });
        } else if self.name != campaign.chosen_deck() {
            wishes.extend(
                large_button(ui, "Play with this deck", TARGET)
                    .clicked()
                    .then(|| DeckWish::Choose(self.name.clone())),
            );
        } else if let Some(run) = campaign.run() {
            widgets::notice(
                ui,
                Icon::Lock,
                colours.warning,
                &format!("This deck stays as it is during {}.", run.series),
            );
        } else {
            let words = "You play with this deck. Click a line to take a card out and make room.";
            widgets::notice(ui, Icon::CircleCheck, colours.good, words);
        }
    }

    fn ask(&mut self, ui: &Ui) -> Option<DeckWish> {
        let mut wish = None;
        let is_closed = match self.dialog.as_mut()? {
            Dialog::Rename(name) => dialog::modal(ui.ctx(), "Rename the deck", 380.0, |ui| {
                let field = ui.add(
                    TextEdit::singleline(name)
                        .char_limit(40)
                        .desired_width(f32::INFINITY),
                );
                if dialog::buttons(ui, "Rename", !name.trim().is_empty(), "Cancel") {
                    wish = Some(DeckWish::Rename(name.clone()));
                } else if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                field.accessible_name("The deck's name");
            }),
            Dialog::Delete => dialog::modal(
                ui.ctx(),
                &format!("Delete “{}”?", self.name),
                380.0,
                |ui| {
                    ui.label("Its cards stay in your collection.");
                    wish =
                        dialog::buttons(ui, "Delete", true, "Cancel").then_some(DeckWish::Delete);
                },
            ),
        };
        self.dialog.take_if(|_| is_closed || wish.is_some());
        wish
    }
}

/// Says whether it was clicked.
fn row(ui: &mut Ui, stage: &mut Stage<'_>, card: &str, cost: Option<i64>, copies: usize) -> bool {
    let colours = palette(ui);
    let response = widgets::list_row(ui, 27.0, false, &format!("Take out {card}"), Sense::click());
    let (rect, painter) = (response.rect.shrink2(vec2(8.0, 0.0)), ui.painter());
    let cost = cost.map(|cost| cost.to_string()).unwrap_or_default();
    painter.text(
        rect.left_center() + vec2(6.0, 0.0),
        Align2::CENTER_CENTER,
        cost,
        theme::strong(BODY),
        colours.accent,
    );
    let disc = Rect::from_center_size(rect.left_center() + vec2(32.0, 0.0), Vec2::splat(21.0));
    stage.paint_portrait(ui, card, disc, Color32::WHITE, Color32::TRANSPARENT);
    let is_known = stage.campaign.rules().find_card(card).is_some();
    let name = Rect::from_x_y_ranges(disc.right() + 8.0..=rect.right() - 50.0, rect.y_range());
    widgets::paint_line(
        ui,
        name,
        card,
        FontId::proportional(BODY),
        if is_known {
            colours.text
        } else {
            colours.error
        },
    );
    painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        format!("× {copies}"),
        theme::strong(BODY),
        colours.weak,
    );
    if response.hovered() {
        widgets::paint_icon(
            ui,
            rect.right_center() - vec2(36.0, 0.0),
            Icon::Minus,
            colours.error,
        );
    }
    stage.enlarge(response, card, &[]).clicked()
}
