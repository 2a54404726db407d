//! One opponent: who they are, what can be won from them, and the challenge.

use egui::{Color32, Popup, RichText, Ui};
use evc_runtime::names::counted;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::Tab;
use super::stage::{Stage, title};
use super::wishes::Wish;
use crate::campaign::{Opponent, Standing};
use crate::window::choices::large_button;
use crate::window::paint::TARGET;

const SMALL_CARD: f32 = 44.0;

pub(super) fn describe(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &Opponent) {
    let standing = stage.campaign.standing(&opponent.name);
    ui.horizontal(|ui| {
        ui.add_space(3.0);
        stage.portrait(ui, &opponent.name, 76.0);
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add_space(8.0);
            ui.label(title(&opponent.name, 19.0));
            widgets::caption(ui, &opponent.room);
            widgets::caption(
                ui,
                &match (standing.wins as usize, standing.losses as usize) {
                    (0, 0) => "You have not played yet".into(),
                    (wins, losses) => format!("{}, {losses} lost", counted(wins, "win")),
                },
            );
        });
    });
    ui.add_space(2.0);
    ui.label(RichText::new(&opponent.about).size(14.0));
    winnings(ui, stage, opponent);
    goals(ui, stage, opponent, &standing);
}

fn winnings(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &Opponent) {
    widgets::section(ui, "For a win");
    ui.horizontal_wrapped(|ui| {
        stage.money(ui, opponent.money, 13.5);
        let is_new = |stamp: &&str| !stage.campaign.stamps().contains(stamp);
        if let Some(stamp) = opponent.stamp.as_deref().filter(is_new) {
            let (_, rect) = ui.allocate_space(egui::Vec2::splat(22.0));
            stage.paint_stamp(ui, &opponent.name, rect, true);
            ui.label(widgets::strong(&format!("The {stamp} stamp")).color(TARGET));
        }
    });
    if !opponent.loot.is_empty() {
        widgets::caption(ui, "And one of these:");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut loot = opponent.loot.clone();
            loot.dedup();
            loot.iter()
                .for_each(|card| drop(stage.card(ui, card, SMALL_CARD - 5.0, Color32::WHITE)));
        });
    }
}

fn goals(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &Opponent, standing: &Standing) {
    if opponent.goals.is_empty() {
        return;
    }
    widgets::section(ui, "Goals, in a game that you win");
    for (goal, &is_met) in opponent.goals.iter().zip(&standing.goals_met) {
        goal_row(ui, stage, &goal.words, (&goal.card, "every time"), is_met);
    }
    if let Some(prize) = &opponent.prize {
        let words = "Meet them all, in any number of games";
        goal_row(ui, stage, words, (prize, "once"), standing.has_prize);
    }
}

fn goal_row(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    words: &str,
    (card, how_often): (&str, &str),
    is_met: bool,
) {
    let (icon, colour) = match is_met {
        true => (Icon::CircleCheck, palette(ui).good),
        false => (Icon::Circle, palette(ui).weak),
    };
    ui.horizontal_top(|ui| {
        stage.card(ui, card, SMALL_CARD, Color32::WHITE);
        widgets::with_icon(ui, icon, colour, |ui| {
            ui.label(words);
            widgets::caption(ui, &format!("{card}, {how_often}"));
        });
    });
}

/// The buttons under the description.
pub(super) fn challenge(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &Opponent) {
    let (campaign, name) = (stage.campaign, &opponent.name);
    let standing = campaign.standing(name);
    if let Some(obstacle) = &standing.obstacle {
        return widgets::notice(ui, Icon::Lock, palette(ui).weak, obstacle);
    }
    let deck = campaign.chosen_deck();
    if let Some(problem) = campaign
        .deck_problems(campaign.deck(deck).unwrap_or_default())
        .first()
    {
        widgets::notice(ui, Icon::TriangleAlert, palette(ui).warning, problem);
        if large_button(ui, "Mend your deck", TARGET).clicked() {
            stage.ask(Wish::Show(Tab::Cards));
        }
        return;
    }
    if let Some((series, 0)) = stage.story().series_of(name)
        && series
            .opponents
            .last()
            .is_some_and(|last| campaign.standing(last).wins == 0)
    {
        let words = format!(
            "{}: win {} duels in a row, with one deck.",
            series.name,
            series.opponents.len()
        );
        widgets::notice(ui, Icon::Swords, palette(ui).warning, &words);
    }
    let has_variants = standing.wins > 0 && campaign.rules().variants().next().is_some();
    widgets::bar(
        ui,
        |ui| {
            if has_variants {
                variants(ui, stage, name)
            }
        },
        |ui| {
            ui.add(
                egui::Label::new(
                    RichText::new(format!("Your deck: {deck}"))
                        .size(12.0)
                        .weak(),
                )
                .truncate(),
            );
        },
    );
    if large_button(ui, "Challenge", TARGET).clicked() {
        stage.ask(Wish::Greet(name.clone()));
    }
}

fn variants(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &str) {
    Popup::menu(&widgets::button(ui, Icon::Dices, "Play a variant")).show(|ui| {
        ui.set_width(270.0);
        widgets::caption(ui, "Just for fun: no winnings, goals or achievements.");
        for variant in stage.campaign.rules().variants() {
            ui.separator();
            if ui.button(widgets::strong(&variant.name)).clicked() {
                stage.ask(Wish::PlayVariant {
                    variant: variant.name.clone(),
                    opponent: opponent.to_owned(),
                });
            }
            widgets::caption(ui, &variant.about);
        }
    });
}
