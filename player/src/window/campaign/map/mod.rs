//! The map, as a house cut open, and beside it whoever or whatever the player has picked.

mod doors;
mod plan;
mod rooms;
mod scenery;

use egui::{
    CentralPanel, Color32, FontId, Frame, Margin, Panel, Rect, RichText, ScrollArea, Sense, Ui,
    vec2,
};
use evc_table::window::paint::FAINT;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};

use self::plan::Plan;
use super::stage::{Stage, title};
use super::wishes::Wish;
use super::{challenge, opponent};
use crate::campaign::{Campaign, Room};

#[derive(Default)]
pub(super) struct Map {
    /// Without one it is whoever is next.
    picked: Option<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Spot {
    Room(String),
    Opponent(String),
}

impl Map {
    /// After a win, it picks whom that has led to, or else whoever is next.
    pub fn look_ahead(&mut self, campaign: &Campaign, beaten: &str) {
        if campaign.standing(beaten).wins > 1 && campaign.run().is_none() {
            return;
        }
        let room = campaign.story().opponent(beaten).map(|it| &it.room);
        let near = campaign
            .next_steps()
            .into_iter()
            .find(|it| Some(&it.room) == room);
        self.picked = near.map(|it| Spot::Opponent(it.name.clone()));
    }

    fn spot(&self, campaign: &Campaign) -> Spot {
        let next = || campaign.next_steps().first().map(|it| it.name.clone());
        let ahead = campaign.duel().map(|duel| duel.opponent).or_else(next);
        (self.picked.clone().or(ahead.map(Spot::Opponent)))
            .unwrap_or_else(|| Spot::Room(campaign.story().start.clone()))
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let spot = self.spot(stage.campaign);
        let width = (ui.available_width() * 0.2).max(340.0);
        let panel = Panel::right("picked").resizable(false).exact_size(width);
        panel
            .frame(palette(ui).side_panel().inner_margin(16))
            .show(ui, |ui| self.details(ui, stage, &spot));
        CentralPanel::no_frame().show(ui, |ui| {
            let plan = Plan::new(stage.story(), ui.max_rect());
            scenery::paint(ui, stage, &plan);
            for room in &stage.story().rooms {
                self.picked = rooms::show(ui, stage, &plan, room, &spot).or(self.picked.take());
            }
            doors::show(ui, stage.campaign, &plan);
        });
    }

    fn details(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, spot: &Spot) {
        let (room, opponent) = match spot {
            Spot::Room(name) => (stage.story().room(name), None),
            Spot::Opponent(name) => (None, stage.story().opponent(name)),
        };
        let margin = Margin {
            top: 8,
            ..Margin::ZERO
        };
        let foot = Panel::bottom("challenge").frame(Frame::NONE.inner_margin(margin));
        foot.resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| challenge::show(ui, stage, opponent));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(3.0);
            if let Some(opponent) = opponent {
                opponent::describe(ui, stage, opponent);
            }
            if let Some(room) = room {
                self.describe_room(ui, stage, room);
            }
        });
    }

    fn describe_room(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, room: &Room) {
        let (campaign, story, colours) = (stage.campaign, stage.story(), palette(ui));
        ui.label(title(&room.name, 19.0));
        ui.label(RichText::new(&room.about).size(14.0));
        let is_open = campaign.is_open(&room.name);
        if !is_open {
            widgets::notice(
                ui,
                Icon::Lock,
                colours.weak,
                &doors::obstacle(campaign, &room.name),
            );
        }
        ui.add_space(6.0);
        for opponent in story.opponents_in(&room.name) {
            let note = opponent::score(&campaign.standing(&opponent.name));
            if occupant(ui, stage, &opponent.name, &note) {
                self.picked = Some(Spot::Opponent(opponent.name.clone()));
            }
        }
        for shop in story.shops_in(&room.name).filter(|_| is_open) {
            let note = if shop.stock.is_empty() {
                "Swaps cards"
            } else {
                "Sells cards"
            };
            if occupant(ui, stage, &shop.name, note) {
                stage.ask(Wish::Visit(shop.name.clone()));
            }
        }
    }
}

/// Says whether it was clicked.
fn occupant(ui: &mut Ui, stage: &mut Stage<'_>, name: &str, note: &str) -> bool {
    let response = widgets::list_row(ui, 58.0, false, &format!("Go to {name}"), Sense::click());
    let disc = Rect::from_center_size(
        response.rect.left_center() + vec2(30.0, 0.0),
        vec2(44.0, 44.0),
    );
    stage.paint_portrait(ui, name, disc, Color32::WHITE, FAINT);
    let line = |offset: f32| {
        response
            .rect
            .with_min_x(disc.right() + 12.0)
            .translate(vec2(0.0, offset))
    };
    widgets::paint_line(ui, line(-9.0), name, theme::strong(14.5), palette(ui).text);
    widgets::paint_line(
        ui,
        line(10.0),
        note,
        FontId::proportional(12.0),
        palette(ui).weak,
    );
    response.clicked()
}
