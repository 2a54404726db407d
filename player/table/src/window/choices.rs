//! The question to a player, with a button for each option that is no card.

use egui::{Align, Button, Color32, Id, Layout, Response, RichText, ScrollArea, Ui, vec2};
use evc_terms::names::listed;
use evc_ui::NumberField;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};
use evc_vm::stage::{Picks, Target};

use super::keys;
use super::paint::{HINT, LEGAL, TARGET};
use crate::client::Hint;
use crate::client::offers::{Anchor, Question};

const BUTTON_HEIGHT: f32 = 30.0;
const RANGE_HEIGHT: f32 = 72.0;
const LINE_HEIGHT: f32 = 24.0;
const LARGE_HEIGHT: f32 = 40.0;
/// Beyond this many, buttons stand side by side.
const MAX_STACKED: usize = 6;

pub enum Answer {
    Choose(usize),
    /// An option, and then its target.
    Aim(usize, Target),
    Confirm,
    AskForHint,
    TakeHint,
    /// The last pick, or else the last answer.
    Undo,
    TakeBack,
    ShowCards,
}

pub struct Choices<'a> {
    pub question: &'a Question,
    pub hint: &'a Hint,
}

impl Choices<'_> {
    fn has_tray(&self) -> bool {
        !(self.question.at(|it| matches!(it, Anchor::Tray(..)))).is_empty()
    }

    /// What it needs beyond the room that an ordinary turn takes.
    pub fn extra_height(&self) -> f32 {
        let rows = self.question.buttons().len().min(MAX_STACKED) + usize::from(self.has_tray());
        let text = if self.question.cause.is_some() {
            70.0
        } else {
            0.0
        };
        let lines = self.hint.options().len().min(2)
            + usize::from(self.question.aiming_piece.is_some())
            + 3 * usize::from(self.question.picks.is_some());
        rows as f32 * (BUTTON_HEIGHT + 6.0)
            + self.question.ranges.len() as f32 * RANGE_HEIGHT
            + lines as f32 * LINE_HEIGHT
            + text
            + if self.question.is_about_abilities {
                rows as f32 * LINE_HEIGHT
            } else {
                0.0
            }
    }

    /// `explain` writes what the card that asks does.
    pub fn show(&self, ui: &mut Ui, explain: impl FnOnce(&mut Ui)) -> Option<Answer> {
        let mut answer = None;
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            self.pass_button(ui, &mut answer);
            self.confirm_button(ui, &mut answer);
            ui.horizontal(|ui| self.tools(ui, &mut answer));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let scroll = ScrollArea::vertical().id_salt("choices").auto_shrink(false);
                scroll.min_scrolled_height(0.0).show(ui, |ui| {
                    self.heading(ui, explain);
                    self.ranges(ui, &mut answer);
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
            _ if question.picks.is_some() => {}
            _ if question.aiming_piece.is_some() => {}
            _ if has_cards => drop(widgets::caption(
                ui,
                "Click a lit card, or press its number.",
            )),
            1 if question.is_free => drop(widgets::caption(ui, "There is nothing else to do.")),
            _ => {}
        }
        if question.aiming_piece.is_some() && question.can_take_back && question.picks.is_none() {
            widgets::caption(ui, "Click what is lit. A right click takes the move back.");
        }
        if let Some(picks) = &question.picks {
            widgets::caption(ui, &instruction(picks));
            if !picks.picked().is_empty() {
                ui.label(format!("Picked: {}", self.picks_in_words(picks.picked())));
            }
        }
        if let Hint::Answer(options) = self.hint {
            let words = match (&question.picks, &options[..]) {
                (None, &[option]) => question.offers[option].label.clone(),
                _ => self.picks_in_words(options),
            };
            ui.label(RichText::new(format!("Hint: {words}")).color(HINT));
        }
    }

    fn picks_in_words(&self, options: &[usize]) -> String {
        let names = Vec::from_iter(options.iter().map(|&it| self.question.short_label(it)));
        match self.question.picks.as_ref().is_some_and(Picks::is_order) {
            _ if names.is_empty() => "none".into(),
            true => names.join(", then "),
            false => listed(&names, "and"),
        }
    }

    fn ranges(&self, ui: &mut Ui, answer: &mut Option<Answer>) {
        let question = self.question;
        for (index, range) in question.ranges.iter().enumerate() {
            let field = NumberField {
                id: Id::unique(("range", question.number, index, range.from, range.to)),
                name: &format!("Number to {}", range.action),
                from: range.from,
                to: range.to,
                step: range.step,
                width: ui.available_width(),
                catches_digits: index == 0,
            };
            let label = |number| question.offers[range.option_for(number)].label.clone();
            if let Some(number) = field.show(ui, label) {
                *answer = Some(Answer::Choose(range.option_for(number)));
            }
        }
    }

    fn option_buttons(&self, ui: &mut Ui, answer: &mut Option<Answer>) {
        let options = self.question.buttons();
        let width = if options.len() > MAX_STACKED {
            36.0
        } else {
            ui.available_width()
        };
        ui.horizontal_wrapped(|ui| {
            for option in options {
                let label = self.question.offers[option].label.as_str();
                let mut button = Button::new(label).min_size(vec2(width, BUTTON_HEIGHT));
                if self.question.is_about_abilities {
                    button = button.wrap();
                }
                // A number beside a number would mislead.
                let key = self.question.key_of(option).and_then(keys::name_of);
                if let Some(key) = key.filter(|_| label.parse::<i64>().is_err()) {
                    button = button.shortcut_text(key);
                }
                if let Some(picks) = &self.question.picks {
                    button = button.selected(picks.count_of(option) > 0);
                }
                if self.hint.options().contains(&option) {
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
            Hint::Answer(_) => ("Take the hint", Some(Answer::TakeHint)),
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
            _ if self.hint.options().contains(&option) => HINT,
            1 => LEGAL,
            _ => palette(ui).accent,
        };
        let response = large_button(ui, &self.question.offers[option].label, fill);
        let key = format!("Key: {}", keys::PASS.name());
        self.note(response.on_hover_text(key), option, answer);
    }

    fn confirm_button(&self, ui: &mut Ui, answer: &mut Option<Answer>) {
        let Some(picks) = &self.question.picks else {
            return;
        };
        let whole = self.question.whole_answer();
        let missing = format!("Pick {} more", picks.missing());
        let label = whole
            .as_deref()
            .map_or(missing.as_str(), |it| confirmation(it));
        let button = |ui: &mut Ui| large_button(ui, label, palette(ui).accent);
        let response = ui.add_enabled(whole.is_some(), button);
        let keys = format!("Key: {} or Enter", keys::PASS.name());
        if response.on_hover_text(keys).clicked() {
            *answer = Some(Answer::Confirm);
        }
    }

    fn note(&self, response: Response, option: usize, answer: &mut Option<Answer>) {
        if self.question.order.first() == Some(&option) {
            keys::catch_first_arrow(&response);
        }
        if response.clicked() {
            *answer = Some(Answer::Choose(option));
        }
    }
}

pub fn instruction(picks: &Picks) -> String {
    match picks.is_order() {
        true => "Click them in the order that you want, and confirm. Any that you leave come last."
            .into(),
        false => format!(
            "Pick {}, and confirm. A second click puts one back.",
            picks.wanted()
        ),
    }
}

pub fn confirmation(picks: &[usize]) -> &'static str {
    if picks.is_empty() {
        "Pick none"
    } else {
        "Confirm"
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
