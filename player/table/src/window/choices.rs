//! The question to a player, with a button for each option that is no card.

use egui::{Align, Button, Color32, Layout, Response, RichText, ScrollArea, Ui, vec2};
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};

use super::keys;
use super::paint::{HINT, LEGAL, TARGET};
use crate::client::Hint;
use crate::client::offers::{Anchor, Question};

const BUTTON_HEIGHT: f32 = 30.0;
const LARGE_HEIGHT: f32 = 40.0;
/// Beyond this many, buttons stand side by side.
const MAX_STACKED: usize = 6;

pub enum Answer {
    Choose(usize),
    AskForHint,
    TakeBack,
    ShowCards,
}

pub struct Choices<'a> {
    pub question: &'a Question,
    pub hint: Hint,
}

impl Choices<'_> {
    fn buttons(&self) -> Vec<usize> {
        let mut options = self.question.at(|anchor| !anchor.is_card());
        options.retain(|&option| Some(option) != self.question.pass());
        options
    }

    fn has_tray(&self) -> bool {
        !(self.question.at(|it| matches!(it, Anchor::Tray(..)))).is_empty()
    }

    /// What it needs beyond the room that an ordinary turn takes.
    pub fn extra_height(&self) -> f32 {
        let rows = self.buttons().len().min(MAX_STACKED) + usize::from(self.has_tray());
        let text = if self.question.cause.is_some() {
            70.0
        } else {
            0.0
        };
        let hint = if matches!(self.hint, Hint::Option(_)) {
            24.0
        } else {
            0.0
        };
        rows as f32 * (BUTTON_HEIGHT + 6.0) + text + hint
    }

    /// `explain` writes what the card that asks does.
    pub fn show(&self, ui: &mut Ui, explain: impl FnOnce(&mut Ui)) -> Option<Answer> {
        let mut answer = None;
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            self.pass_button(ui, &mut answer);
            ui.horizontal(|ui| self.tools(ui, &mut answer));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let scroll = ScrollArea::vertical().id_salt("choices").auto_shrink(false);
                scroll.min_scrolled_height(0.0).show(ui, |ui| {
                    self.heading(ui, explain);
                    self.option_buttons(ui, &mut answer);
                });
            });
        });
        answer
    }

    fn heading(&self, ui: &mut Ui, explain: impl FnOnce(&mut Ui)) {
        let question = self.question;
        let colour = if question.is_free {
            palette(ui).text
        } else {
            TARGET
        };
        ui.label(
            RichText::new(&question.prompt)
                .font(theme::strong(15.0))
                .color(colour),
        );
        let has_cards = question.offers.iter().any(|offer| offer.anchor.is_card());
        match question.offers.len() {
            _ if question.cause.is_some() => explain(ui),
            _ if has_cards => drop(widgets::caption(
                ui,
                "Click a lit card, or press its number.",
            )),
            1 if question.is_free => drop(widgets::caption(ui, "There is nothing else to do.")),
            _ => {}
        }
        if let Hint::Option(option) = self.hint {
            let words = format!("Hint: {}", question.offers[option].label);
            ui.label(RichText::new(words).color(HINT));
        }
    }

    fn option_buttons(&self, ui: &mut Ui, answer: &mut Option<Answer>) {
        let options = self.buttons();
        let width = if options.len() > MAX_STACKED {
            36.0
        } else {
            ui.available_width()
        };
        ui.horizontal_wrapped(|ui| {
            for option in options {
                let label = self.question.offers[option].label.as_str();
                let mut button = Button::new(label).min_size(vec2(width, BUTTON_HEIGHT));
                // A number beside a number would mislead.
                if let Some(key) = keys::name_of(option).filter(|_| label.parse::<i64>().is_err()) {
                    button = button.shortcut_text(key);
                }
                if self.hint == Hint::Option(option) {
                    button = button.stroke((2.0, HINT));
                }
                self.note(ui.add(button).accessible_name(label), option, answer);
            }
        });
        if self.has_tray() && widgets::button(ui, Icon::Layers, "Show the cards").clicked() {
            *answer = Some(Answer::ShowCards);
        }
    }

    fn tools(&self, ui: &mut Ui, answer: &mut Option<Answer>) {
        let (label, wish) = match self.hint {
            Hint::NotAsked => ("Hint", Some(Answer::AskForHint)),
            Hint::Thinking => ("Thinking…", None),
            Hint::Option(option) => ("Take the hint", Some(Answer::Choose(option))),
        };
        if widgets::button_if(ui, wish.is_some(), Icon::Lightbulb, label).clicked() {
            *answer = wish;
        }
        if self.question.can_take_back && widgets::button(ui, Icon::Undo2, "Take back").clicked() {
            *answer = Some(Answer::TakeBack);
        }
    }

    /// It lights up when it is all that is left.
    fn pass_button(&self, ui: &mut Ui, answer: &mut Option<Answer>) {
        let Some(option) = self.question.pass() else {
            return;
        };
        let fill = match self.question.offers.len() {
            _ if self.hint == Hint::Option(option) => HINT,
            1 => LEGAL,
            _ => palette(ui).accent,
        };
        let response = large_button(ui, &self.question.offers[option].label, fill);
        let key = format!("Key: {}", keys::PASS.name());
        self.note(response.on_hover_text(key), option, answer);
    }

    fn note(&self, response: Response, option: usize, answer: &mut Option<Answer>) {
        if option == 0 {
            keys::catch_first_arrow(&response);
        }
        if response.clicked() {
            *answer = Some(Answer::Choose(option));
        }
    }
}

/// As wide as the `ui`.
pub fn large_button(ui: &mut Ui, label: &str, fill: Color32) -> Response {
    let words = RichText::new(label).font(theme::strong(15.0));
    let button = Button::new(words.color(palette(ui).on_accent)).fill(fill);
    let button = button
        .stroke(egui::Stroke::NONE)
        .corner_radius(8)
        .truncate();
    let response = ui.add_sized([ui.available_width(), LARGE_HEIGHT], button);
    if response.hovered() || response.has_focus() {
        let stroke = (2.0, Color32::WHITE);
        (ui.painter()).rect_stroke(response.rect, 8, stroke, egui::StrokeKind::Inside);
    }
    response
}
