//! What covers the table between two people's turns, and when the game is over.

use egui::{Align2, Area, Color32, Frame, Id, Key, Label, Order, RichText, Ui};
use evc_terms::names::{capitalised, counted};
use evc_terms::sentence::Voice;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};
use evc_vm::stage::{Results, Verdict};

use super::choices::large_button;
use super::keys;
use super::paint::TARGET;
use super::{Exit, Wish};
use crate::client::projector::Projector;

/// A box in the middle of the table, which is darkened.
fn announcement(
    ui: &Ui,
    (title, colour): (&str, Color32),
    darkness: u8,
    contents: impl FnOnce(&mut Ui),
) {
    let table = ui.max_rect();
    (ui.painter()).rect_filled(table, 0, Color32::from_black_alpha(darkness));
    let area = Area::new(Id::unique(("announcement", title))).order(Order::Middle);
    let area = area.pivot(Align2::CENTER_CENTER).fixed_pos(table.center());
    area.show(ui.ctx(), |ui| {
        let frame = Frame::popup(ui.style()).inner_margin(26).corner_radius(14);
        frame
            .stroke((1.5, colour.gamma_multiply(0.6)))
            .show(ui, |ui| {
                ui.set_width(340.0);
                ui.vertical_centered_justified(|ui| {
                    ui.spacing_mut().item_spacing.y = 9.0;
                    ui.label(RichText::new(title).font(theme::strong(30.0)).color(colour));
                    contents(ui);
                });
            });
    });
}

/// Says whether the person has taken the screen.
pub fn curtain(ui: &Ui, name: &str, listens: bool) -> bool {
    let mut is_ready = listens && keys::is_pressed(ui.ctx(), Key::Enter);
    announcement(ui, (name, Color32::WHITE), 140, |ui| {
        ui.label("All hands are hidden. Pass the screen on.");
        is_ready |= large_button(ui, &format!("I am {name}"), palette(ui).accent).clicked();
    });
    is_ready
}

pub enum Afterwards {
    Wish(Wish),
    Look,
}

/// Says how the game has ended, and asks what is to come now.
pub fn result(
    ui: &Ui,
    projector: &Projector,
    results: &Results,
    is_embedded: bool,
) -> Option<Afterwards> {
    let (title, summary) = (
        results.headline(&projector.voice),
        results.summary(&projector.voice),
    );
    let rounds = counted(projector.scene.round as usize, "round");
    let words = match &results.verdict {
        Verdict::Faulty(fault) => format!("{}.", capitalised(fault)),
        Verdict::Won(_) | Verdict::Shared(_)
            if summary != title && projector.scene.seats.len() > 2 =>
        {
            format!("{summary}, after {rounds}")
        }
        _ => format!("After {rounds}"),
    };
    let is_person = |&seat: &usize| projector.seating.participants[seat].is_person();
    let colour = match results.verdict {
        Verdict::Faulty(_) => palette(ui).error,
        _ if results.winners().iter().any(is_person) => TARGET,
        _ => Color32::WHITE,
    };
    let leaving = |exit| Afterwards::Wish(Wish::Exit(exit));
    let (label, exit) = match is_embedded {
        true => ("Continue", Exit::Finished),
        false => ("Play again", Exit::Again),
    };
    let others = [
        (
            matches!(results.verdict, Verdict::Faulty(_)),
            "Report a bug",
            Afterwards::Wish(Wish::Report),
        ),
        (true, "Look at the table", Afterwards::Look),
        (!is_embedded, "Watch it again", leaving(Exit::Watch)),
        (!is_embedded, "Back to the start", leaving(Exit::Finished)),
    ];
    let mut wish = None;
    announcement(ui, (&title, colour), 90, |ui| {
        ui.label(words);
        standings(ui, results, &projector.voice);
        if large_button(ui, label, palette(ui).accent).clicked() {
            wish = Some(leaving(exit));
        }
        for (is_offered, label, other) in others {
            if is_offered && ui.button(label).clicked() {
                wish = Some(other);
            }
        }
    });
    wish
}

fn standings(ui: &mut Ui, results: &Results, voice: &Voice) {
    for standing in results.standings.iter().filter(|_| results.has_table()) {
        let colour = if standing.has_won {
            TARGET
        } else {
            palette(ui).text
        };
        let score = |ui: &mut Ui| {
            if let Some(score) = standing.score {
                ui.label(
                    RichText::new(score.to_string())
                        .font(theme::strong(18.0))
                        .color(colour),
                );
            }
        };
        widgets::bar(ui, score, |ui| {
            ui.add_visible(
                standing.has_won,
                Label::new(widgets::glyph(Icon::Trophy).color(colour)),
            );
            ui.add(Label::new(RichText::new(standing.who(voice)).color(colour)).wrap());
        });
    }
    if let Some(tie_break) = &results.tie_break {
        widgets::caption(ui, &tie_break.words(voice));
    }
}
