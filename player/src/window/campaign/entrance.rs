//! Opening the save, and telling what is wrong with it.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, ScrollArea, Ui};
use evc_table::window::paint;
use evc_ui::dialog;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_vm::{Rules, Seed};

use super::{Departure, Journey};
use crate::campaign::{Campaign, Error};
use crate::fresh_seed;
use crate::window::Room;
use crate::window::playing::Playing;

pub struct Entrance {
    rules: Rules,
    save: PathBuf,
    journey: Result<Journey, Trouble>,
}

struct Trouble {
    cause: Error,
    can_restore: bool,
}

impl Entrance {
    pub fn open(rules: &Rules, save: &Path, seed: Seed) -> Self {
        let trouble = |cause| Trouble {
            cause,
            can_restore: Campaign::can_restore(save),
        };
        Self {
            rules: rules.clone(),
            save: save.to_owned(),
            journey: Campaign::open(rules, save, seed)
                .map(Journey::new)
                .map_err(trouble),
        }
    }

    /// Fills the `ui`.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Room) -> Option<Departure> {
        let trouble = match &mut self.journey {
            Ok(journey) => return journey.show(ui, room),
            Err(trouble) => trouble,
        };
        CentralPanel::no_frame().show(ui, |ui| {
            paint::felt(ui.painter(), ui.max_rect(), &self.rules)
        });
        let mut restores = false;
        let is_closed = dialog::modal(ui.ctx(), "Your progress cannot be opened", 520.0, |ui| {
            widgets::callout(ui, Icon::CircleX, palette(ui).error, |ui| {
                ui.label(trouble.cause.to_string());
            });
            if trouble.can_restore {
                ui.label(
                    "The save before it is whole. If you go on from that one, the damaged file \
                     is kept beside it.",
                );
                restores = dialog::buttons(ui, "Go on from the earlier save", true, "Back");
            } else {
                ui.label("To begin anew and keep this file, move it to another folder.");
                if dialog::buttons(ui, "Back", true, "") {
                    ui.close();
                }
            }
        });
        if restores {
            self.restore();
        }
        is_closed.then_some(Departure::ToStartScreen)
    }

    fn restore(&mut self) {
        match Campaign::restore(&self.save) {
            Ok(aside) => {
                *self = Self::open(&self.rules, &self.save, fresh_seed());
                if let Ok(journey) = &mut self.journey {
                    let aside = aside.display();
                    journey
                        .notices
                        .push(format!("The damaged save is kept as {aside}."));
                }
            }
            Err(cause) => {
                self.journey = Err(Trouble {
                    cause,
                    can_restore: false,
                })
            }
        }
    }

    /// That of the duel which is being played.
    pub fn table(&self) -> Option<&Playing> {
        Some(&self.journey.as_ref().ok()?.bout.as_ref()?.table)
    }
}

/// They are forgotten once they have been read.
pub(super) fn notices(context: &Context, notices: &mut Vec<String>) {
    if notices.is_empty() {
        return;
    }
    let is_read = dialog::modal(context, "About your progress", 520.0, |ui| {
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for notice in notices.iter() {
                widgets::notice(ui, Icon::Info, palette(ui).warning, notice);
            }
        });
        if dialog::buttons(ui, "OK", true, "") {
            ui.close();
        }
    });
    if is_read {
        notices.clear();
    }
}
