//! The menu and the help.

use egui::{Context, Grid, Ui};
use evc_ui::dialog;
use evc_ui::widgets::{self, Icon};
use evc_vm::Rules;

use super::{Exit, Wish, keys};
use crate::Speed;

const ABOUT_THE_TABLE: &str = "Click a lit card or zone to choose it, and a pile to look through it. \
    Drag a card to its target, or click the card and then the target. \
    Point at a card or a counter to see it large, and why its values are what they are.";

#[derive(Clone, Copy)]
pub enum Dialog {
    Menu,
    Help,
}

pub enum Next {
    Stay,
    Close,
    Open(Dialog),
    Wish(Wish),
}

impl Dialog {
    pub fn show(self, context: &Context, speed: &mut Speed, rules: &Rules) -> Next {
        let mut next = Next::Stay;
        let is_closed = match self {
            Self::Menu => dialog::modal(context, "Paused", 300.0, |ui| next = menu(ui, speed)),
            Self::Help => dialog::modal(context, "How to play", 520.0, |ui| help(ui, rules)),
        };
        if is_closed { Next::Close } else { next }
    }
}

fn menu(ui: &mut Ui, speed: &mut Speed) -> Next {
    let mut next = Next::Stay;
    widgets::caption(ui, "Speed");
    widgets::choice(ui, speed, &Speed::NAMED);
    ui.add_space(4.0);
    ui.vertical_centered_justified(|ui| {
        if widgets::button(ui, Icon::BookOpen, "How to play").clicked() {
            next = Next::Open(Dialog::Help);
        }
        if widgets::button(ui, Icon::Bug, "Report a bug").clicked() {
            next = Next::Wish(Wish::Report);
        }
        if widgets::button(ui, Icon::LogOut, "Save and leave").clicked() {
            next = Next::Wish(Wish::Exit(Exit::Left));
        }
    });
    widgets::caption(
        ui,
        "The game is saved after every move, so you can also just close the window.",
    );
    if dialog::buttons(ui, "Back to the game", true, "") {
        ui.close();
    }
    next
}

fn help(ui: &mut Ui, rules: &Rules) {
    egui::ScrollArea::vertical()
        .max_height(420.0)
        .show(ui, |ui| {
            for paragraph in &rules.playmat().how_to_play {
                ui.label(paragraph);
            }
            widgets::section(ui, "The table");
            ui.label(ABOUT_THE_TABLE);
            Grid::new("keys")
                .min_row_height(0.0)
                .spacing([18.0, 4.0])
                .show(ui, |ui| {
                    for (key, meaning) in keys::HELP {
                        ui.label(widgets::strong(key));
                        ui.weak(meaning);
                        ui.end_row();
                    }
                });
        });
    if dialog::buttons(ui, "Close", true, "") {
        ui.close();
    }
}
