//! One opponent: who they are, and what can be won from them.

use egui::{Color32, RichText, Ui};
use evc_table::window::paint::TARGET;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::stage::{Stage, title};
use crate::campaign::{Opponent, Standing};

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
            widgets::caption(ui, &score(&standing));
        });
    });
    ui.add_space(2.0);
    ui.label(RichText::new(&opponent.about).size(14.0));
    winnings(ui, stage, opponent);
    goals(ui, stage, opponent, &standing);
    if standing.wins > 0 || standing.losses > 0 {
        widgets::section(ui, "Their deck");
        small_cards(ui, stage, &opponent.deck);
    }
}

pub(super) fn score(standing: &Standing) -> String {
    match (standing.wins, standing.losses) {
        (0, 0) => "You have not played yet".into(),
        (wins, losses) => format!("You have won {wins} and lost {losses}"),
    }
}

/// One of each.
fn small_cards(ui: &mut Ui, stage: &mut Stage<'_>, cards: &[String]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        for (index, card) in cards.iter().enumerate() {
            if !cards[..index].contains(card) {
                stage.card(ui, card, SMALL_CARD - 5.0, Color32::WHITE);
            }
        }
    });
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
        small_cards(ui, stage, &opponent.loot);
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
