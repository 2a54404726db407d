//! The bar at the top: the way out, the screens, the stamps and the money.

use egui::{Margin, Panel, Role, Sense, Ui, Vec2, WidgetInfo};
use evc_table::window::paint::{self, TARGET};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::Tab;
use super::stage::Stage;
use super::wishes::Wish;
use crate::campaign::AchievementState;

const TABS: [(Tab, Icon, &str); 3] = [
    (Tab::Map, Icon::Map, "Map"),
    (Tab::Cards, Icon::Layers, "Cards and decks"),
    (Tab::Achievements, Icon::Trophy, "Achievements"),
];

pub(super) fn show(ui: &mut Ui, stage: &mut Stage<'_>, shown: Tab) {
    let frame = palette(ui)
        .side_panel()
        .inner_margin(Margin::symmetric(14, 10));
    Panel::top("campaign").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 32.0;
        ui.horizontal(|ui| {
            if widgets::tool(ui, Icon::House, "Back to the start screen").clicked() {
                stage.ask(Wish::Leave);
            }
            tabs(ui, stage, shown);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                stage.money(ui, stage.campaign.money(), 16.0);
                ui.add_space(14.0);
                stamps(ui, stage);
            });
        });
    });
}

fn tabs(ui: &mut Ui, stage: &mut Stage<'_>, shown: Tab) {
    let (campaign, achievements) = (stage.campaign, &stage.story().achievements);
    let states = achievements.iter().map(|it| campaign.achievement(&it.name));
    let unclaimed = states
        .filter(|&state| state == AchievementState::Earned)
        .count();
    for (tab, icon, label) in TABS {
        if tab == Tab::Achievements && achievements.is_empty() {
            continue;
        }
        let response = widgets::tab(ui, tab == shown, icon, label);
        if tab == Tab::Achievements && unclaimed > 0 {
            let (at, colours) = (
                response.rect.right_top() + Vec2::DOWN * 4.0,
                (TARGET, palette(ui).on_accent),
            );
            paint::pill(ui.painter(), at, &unclaimed.to_string(), 11.0, colours);
        }
        if response.clicked() {
            stage.ask(Wish::Show(tab));
        }
    }
}

/// From right to left.
fn stamps(ui: &mut Ui, stage: &mut Stage<'_>) {
    ui.spacing_mut().item_spacing.x = 5.0;
    let (held, all) = (stage.campaign.stamps(), stage.story().stamps().len());
    let size = (ui.available_width() / all as f32 - 5.0).clamp(8.0, 32.0);
    for holder in stage.story().opponents.iter().rev() {
        let Some(stamp) = holder.stamp.as_deref() else {
            continue;
        };
        let is_held = held.contains(&stamp);
        let words = match is_held {
            true => format!("You have the {stamp} stamp"),
            false => format!("Beat {} for the {stamp} stamp", holder.name),
        };
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        stage.paint_stamp(ui, &holder.name, rect, is_held);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &words));
        response.on_hover_text(words);
    }
}
