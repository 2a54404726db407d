//! The buttons beside the map: starting a duel, going back to one, and giving up.

use egui::{Align, ComboBox, Layout, Popup, Ui};
use evc_table::window::large_button;
use evc_table::window::paint::TARGET;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::Tab;
use super::cards::DeckWish;
use super::stage::Stage;
use super::wishes::Wish;
use crate::campaign::Opponent;
use crate::window::lobby;

pub(super) fn show(ui: &mut Ui, stage: &mut Stage<'_>, picked: Option<&Opponent>) {
    if let Some(duel) = stage.campaign.duel() {
        let words = format!("Your duel with {} is not over.", duel.opponent);
        under_way(ui, stage, &words, "Concede…", Wish::Concede);
        if large_button(ui, "Back to the duel", TARGET).clicked() {
            stage.ask(Wish::Resume);
        }
        return;
    }
    if let Some(run) = stage.campaign.run() {
        let words = format!(
            "{}: {} of {} won. {} is next.",
            run.series, run.wins, run.length, run.next
        );
        under_way(ui, stage, &words, "Give up…", Wish::GiveUpRun);
    }
    if let Some(opponent) = picked {
        challenge(ui, stage, opponent);
    }
}

/// Ending it takes two clicks.
fn under_way(ui: &mut Ui, stage: &mut Stage<'_>, words: &str, way_out: &str, wish: Wish) {
    let consequence = match stage.campaign.run() {
        Some(run) => format!("Yes, and start {} again later", run.series),
        None => "Yes, it costs nothing".into(),
    };
    widgets::callout(ui, Icon::Swords, palette(ui).warning, |ui| {
        ui.label(words);
        ui.menu_button(way_out, |ui| {
            if ui.button(consequence).clicked() {
                stage.ask(wish);
            }
        });
    });
}

fn challenge(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &Opponent) {
    let (campaign, name) = (stage.campaign, &opponent.name);
    let standing = campaign.standing(name);
    if let Some(obstacle) = &standing.obstacle {
        return widgets::notice(ui, Icon::Lock, palette(ui).weak, obstacle);
    }
    let deck = campaign.deck(campaign.chosen_deck()).unwrap_or_default();
    if let Some(problem) = campaign.deck_problems(deck).first() {
        widgets::notice(ui, Icon::TriangleAlert, palette(ui).warning, problem);
        if large_button(ui, "Mend your deck", TARGET).clicked() {
            stage.ask(Wish::Show(Tab::Cards));
        }
        return;
    }
    if let Some((series, 0)) = campaign.unfinished_series(name) {
        let length = series.opponents.len();
        let words = format!(
            "{}: win {length} duels in a row, with one deck.",
            series.name
        );
        widgets::notice(ui, Icon::Swords, palette(ui).warning, &words);
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if standing.wins > 0 && campaign.rules().variants().next().is_some() {
                variants(ui, stage, name);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| decks(ui, stage));
        });
    });
    if large_button(ui, "Challenge", TARGET).clicked() {
        stage.ask(Wish::Greet(name.clone()));
    }
}

fn decks(ui: &mut Ui, stage: &mut Stage<'_>) {
    let (campaign, chosen) = (stage.campaign, stage.campaign.chosen_deck());
    widgets::caption(ui, "Deck");
    let list = ComboBox::from_id_salt("played deck").selected_text(chosen);
    let list = list.truncate().width(ui.available_width());
    ui.name_inputs("The deck to play with", |ui| {
        list.show_ui(ui, |ui| {
            for name in campaign.decks() {
                if ui.selectable_label(name == chosen, name).clicked() && name != chosen {
                    stage.ask(Wish::Deck(DeckWish::Choose(name.to_owned())));
                }
            }
        })
    });
}

fn variants(ui: &mut Ui, stage: &mut Stage<'_>, opponent: &str) {
    let menu = Popup::menu(&widgets::button(ui, Icon::Dices, "Variants"));
    menu.layout(Layout::top_down(Align::Min)).show(|ui| {
        ui.set_width(290.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::caption(ui, "Just for fun: no winnings, goals or achievements.");
        for variant in stage.campaign.rules().variants() {
            ui.separator();
            let title = widgets::strong(&lobby::title(&variant.name));
            if ui
                .add(egui::Button::new(title).min_size([290.0, 0.0].into()))
                .clicked()
            {
                stage.ask(Wish::PlayVariant {
                    variant: variant.name.clone(),
                    opponent: opponent.to_owned(),
                });
            }
            widgets::caption(ui, &variant.about);
        }
    });
}
