//! What the player has just got: money, cards, and perhaps a stamp.

use egui::{CentralPanel, Color32, RichText, ScrollArea, Ui, Vec2, emath::easing, vec2};
use evc_table::window::large_button;
use evc_table::window::paint::{self, FAINT, LEGAL, TARGET};
use evc_terms::names::listed;
use evc_ui::widgets;

use super::scene::{foot, is_confirmed, lesser_button};
use super::stage::{Stage, column, title};
use super::wishes::Wish;
use crate::campaign::{Reward, Spoils};

const GAP: f32 = 26.0;
/// The seconds that one card takes to come in.
const BEAT: f64 = 0.35;

#[derive(Default)]
pub(super) struct Haul {
    title: String,
    money: u64,
    /// Each with what it is for.
    cards: Vec<(String, String)>,
    /// With its holder.
    stamp: Option<(String, String)>,
    opened: Vec<String>,
    /// The next opponent of a series.
    next: Option<String>,
    since: Option<f64>,
}

impl Haul {
    pub fn of_duel(opponent: &str, spoils: Spoils) -> Self {
        let loot = spoils.loot.map(|card| (card, "Loot".to_owned()));
        let goals = spoils.goals.into_iter().map(|(words, card)| (card, words));
        let prize = spoils.prize.map(|card| (card, "All goals met".to_owned()));
        Self {
            title: format!("You beat {opponent}"),
            money: spoils.money,
            cards: loot.into_iter().chain(goals).chain(prize).collect(),
            stamp: spoils.stamp.map(|stamp| (stamp, opponent.to_owned())),
            opened: spoils.opened,
            next: spoils.next,
            since: None,
        }
    }

    pub fn of_reward(achievement: &str, reward: Reward) -> Self {
        Self {
            title: achievement.to_owned(),
            money: reward.money,
            cards: reward
                .cards
                .into_iter()
                .map(|card| (card, "Reward".to_owned()))
                .collect(),
            ..Self::default()
        }
    }

    pub fn of_swap(shop: &str, card: String) -> Self {
        Self {
            title: "It's a deal".into(),
            cards: vec![(card, format!("From {shop}"))],
            ..Self::default()
        }
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let (whole, now) = (ui.max_rect(), ui.input(|input| input.time));
        let beats = (now - *self.since.get_or_insert(now)) / BEAT;
        if beats < self.cards.len() as f64 + 1.0 {
            ui.ctx().request_repaint();
        }
        paint::felt(ui.painter(), whole, stage.campaign.rules());
        foot(ui, 1, |ui| self.buttons(ui, stage));
        CentralPanel::no_frame().show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_space(whole.height() * if self.stamp.is_some() { 0.04 } else { 0.08 });
                ui.vertical_centered(|ui| {
                    ui.label(title(&self.title, 32.0));
                    if self.money > 0 {
                        stage.money(ui, self.money, 20.0);
                    }
                });
                ui.add_space(22.0);
                self.cards(ui, stage, whole.size(), beats as f32);
                self.stamp(ui, stage);
            });
        });
    }

    fn buttons(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let label = self
            .next
            .as_ref()
            .map_or("Continue".into(), |next| format!("On to {next}"));
        if large_button(ui, &label, TARGET).clicked() || is_confirmed(ui) {
            stage.ask(Wish::GoOn);
            stage.wishes.extend(self.next.clone().map(Wish::Greet));
        } else if self.next.is_some() && lesser_button(ui, "Take a break") {
            stage.ask(Wish::GoOn);
        }
    }

    /// They come in one after another.
    fn cards(&self, ui: &mut Ui, stage: &mut Stage<'_>, room: Vec2, beats: f32) {
        let count = self.cards.len() as f32;
        if self.cards.is_empty() {
            return;
        }
        let by_height = room.y * 0.42 * stage.renderer.aspect_ratio();
        let size = stage.card_size(((room.x - GAP) / count - GAP).clamp(40.0, by_height.max(40.0)));
        column(ui, (size.x + GAP) * count - GAP, |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            ui.columns(self.cards.len(), |columns| {
                for (index, (ui, (card, cause))) in columns.iter_mut().zip(&self.cards).enumerate()
                {
                    let (id, rect) = ui.allocate_space(size);
                    let arrival = easing::cubic_out((beats - index as f32).clamp(0.0, 1.0));
                    let rect = rect.translate(vec2(0.0, 30.0 * (1.0 - arrival)));
                    ui.set_opacity(arrival.max(0.01));
                    let won = self.cards.iter().filter(|(other, _)| other == card).count();
                    let owned = stage.campaign.owned(card) as usize;
                    if owned <= won {
                        paint::glow(ui.painter(), rect, TARGET);
                    }
                    stage.paint_card(ui, id, card, rect, Color32::WHITE);
                    ui.vertical_centered(|ui| {
                        ui.add_space(8.0);
                        ui.label(widgets::strong(cause));
                        ui.label(match owned <= won {
                            true => RichText::new(format!("New: {card}")).color(TARGET),
                            false => RichText::new(format!("You now have {owned}")).color(FAINT),
                        });
                    });
                }
            });
        });
    }

    fn stamp(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let Some((stamp, holder)) = &self.stamp else {
            return;
        };
        ui.add_space(14.0);
        column(ui, 760.0, |ui| {
            ui.vertical_centered(|ui| {
                let (_, rect) = ui.allocate_space(Vec2::splat(58.0));
                stage.paint_stamp(ui, holder, rect, true);
                let (held, all) = (stage.campaign.stamps().len(), stage.story().stamps().len());
                ui.label(title(&format!("The {stamp} stamp: {held} of {all}"), 17.0));
                let opened = match self.opened.len() {
                    0 => return,
                    1..=3 => format!("Now open: {}", listed(&self.opened, "and")),
                    count => format!("{count} more rooms are open"),
                };
                ui.label(RichText::new(opened).color(LEGAL));
            });
        });
    }
}
