//! The achievements with their rewards, and the endings.

use egui::{CentralPanel, Color32, Layout, RichText, Ui};
use evc_table::window::paint::TARGET;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};

use super::stage::{DIMMED, Stage, grid, title};
use super::wishes::Wish;
use crate::campaign::{Achievement, AchievementState};

const HEIGHT: f32 = 122.0;

pub(super) fn show(ui: &mut Ui, stage: &mut Stage<'_>) {
    let campaign = stage.campaign;
    let state = |it: &Achievement| campaign.achievement(&it.name);
    let mut all: Vec<&Achievement> = stage.story().achievements.iter().collect();
    all.sort_by_key(|it| state(it) != AchievementState::Earned);
    let earned = all
        .iter()
        .filter(|it| state(it) != AchievementState::Open)
        .count();
    CentralPanel::default()
        .frame(palette(ui).middle())
        .show(ui, |ui| {
            widgets::bar(
                ui,
                |ui| endings(ui, stage),
                |ui| {
                    ui.add_space(7.0);
                    ui.label(title(&format!("{earned} of {} earned", all.len()), 19.0));
                    widgets::progress_bar(ui, earned as f32 / all.len() as f32, 120.0);
                    ui.weak("Any duel of the campaign counts.");
                },
            );
            grid(
                ui,
                &all,
                350.0,
                |_| HEIGHT,
                |ui, it, _| tile(ui, stage, it, state(it)),
            );
        });
}

/// From right to left.
fn endings(ui: &mut Ui, stage: &Stage<'_>) {
    let (seen, all) = (stage.campaign.endings_seen(), stage.story().endings.len());
    if all > 0 {
        ui.add_space(20.0);
        let response = ui.weak(format!("Endings seen: {} of {all}", seen.len()));
        if !seen.is_empty() {
            response.on_hover_text(seen.join("\n"));
        }
    }
}

fn tile(ui: &mut Ui, stage: &mut Stage<'_>, achievement: &Achievement, state: AchievementState) {
    let (colours, reward) = (palette(ui), &achievement.reward);
    let (icon, colour, border) = match state {
        AchievementState::Open => (Icon::Trophy, colours.weak, colours.border),
        AchievementState::Earned => (Icon::Trophy, TARGET, TARGET),
        AchievementState::Redeemed => (Icon::CircleCheck, colours.good, colours.border),
    };
    colours.sheet().stroke((1.0, border)).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        ui.with_layout(Layout::right_to_left(egui::Align::Min), |ui| {
            let width = ui.available_height() * stage.renderer.aspect_ratio();
            let tint = if state == AchievementState::Redeemed {
                DIMMED
            } else {
                Color32::WHITE
            };
            for card in reward.cards.iter().take(2) {
                stage.card(ui, card, width.floor(), tint);
            }
            ui.with_layout(Layout::top_down(egui::Align::Min), |ui| {
                widgets::with_icon(ui, icon, colour, |ui| {
                    ui.label(RichText::new(&achievement.name).font(theme::strong(15.0)));
                    ui.weak(&achievement.about);
                });
                ui.with_layout(Layout::bottom_up(egui::Align::Min), |ui| {
                    foot(ui, stage, achievement, state)
                });
            });
        });
    });
}

fn foot(ui: &mut Ui, stage: &mut Stage<'_>, achievement: &Achievement, state: AchievementState) {
    let (name, money) = (&achievement.name, achievement.reward.money);
    match state {
        AchievementState::Open if money > 0 => stage.money(ui, money, 12.5),
        AchievementState::Open => {}
        AchievementState::Redeemed => drop(widgets::caption(ui, "You have had the reward.")),
        AchievementState::Earned => {
            let button = widgets::primary(ui, true, "Take the reward");
            if button
                .accessible_name(format!("Take the reward for {name}"))
                .clicked()
            {
                stage.ask(Wish::Redeem(name.clone()));
            }
        }
    }
}
