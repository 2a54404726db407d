//! The campaign's screens. Each only looks at the [`Campaign`], and says what the player wishes
//! for; `wishes` carries that out. All names, places and words are the game's.

mod achievements;
mod cards;
mod challenge;
mod duel;
mod entrance;
mod header;
mod map;
mod opponent;
mod portraits;
mod scene;
mod shop;
mod spoils;
mod stage;
mod toasts;
mod wishes;

use std::collections::VecDeque;

use egui::Ui;
use evc_render::Renderer;

use self::cards::Builder;
use self::duel::Bout;
pub use self::entrance::Entrance;
use self::map::Map;
use self::portraits::{Cut, Portraits, likeness};
use self::scene::Scene;
use self::shop::Counter;
use self::spoils::Haul;
use self::stage::Stage;
use self::toasts::Toasts;
use self::wishes::Wish;
use super::Room;
use crate::campaign::Campaign;
use crate::dealer::Session;

/// How the campaign's screens are left.
pub enum Departure {
    ToStartScreen,
    /// For a game that counts for nothing, and back again.
    ToTable(Box<Session>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Map,
    Cards,
    Achievements,
}

/// What takes the whole window until the player has gone through it.
enum Interlude {
    Scene(Scene),
    Haul(Haul),
}

/// A campaign that is open.
struct Journey {
    campaign: Campaign,
    renderer: Renderer,
    portraits: Portraits,
    tab: Tab,
    map: Map,
    builder: Builder,
    /// It stands in the place of the map.
    counter: Option<Counter>,
    bout: Option<Box<Bout>>,
    interludes: VecDeque<Interlude>,
    /// What changes to the game have done to the save, until it has been read.
    notices: Vec<String>,
    toasts: Toasts,
}

impl Journey {
    fn new(campaign: Campaign) -> Self {
        let opening = campaign
            .is_new()
            .then(|| Interlude::Scene(Scene::opening(campaign.story())));
        Self {
            renderer: Renderer::new(campaign.rules()),
            portraits: Portraits::default(),
            tab: Tab::Map,
            map: Map::default(),
            builder: Builder::new(&campaign, campaign.chosen_deck()),
            counter: None,
            bout: None,
            interludes: opening.into_iter().collect(),
            notices: campaign.notices().to_vec(),
            toasts: Toasts::default(),
            campaign,
        }
    }

    fn show(&mut self, ui: &mut Ui, room: &mut Room) -> Option<Departure> {
        self.portray_duellists(ui);
        let wishes = match &mut self.bout {
            Some(bout) => Vec::from_iter(bout.show(ui, room, &mut self.campaign, &mut self.toasts)),
            None => self.show_screen(ui, room),
        };
        let mut departure = None;
        for wish in wishes {
            match self.grant(wish) {
                Ok(leaving) => departure = departure.or(leaving),
                Err(error) => self.toasts.complain(error.to_string()),
            }
            ui.ctx().request_repaint();
        }
        self.toasts.show(ui.ctx());
        departure
    }

    fn portray_duellists(&mut self, ui: &Ui) {
        let (Some(bout), story) = (&mut self.bout, self.campaign.story()) else {
            return;
        };
        let portraits = [&story.hero, &bout.opponent].map(|name| {
            let picture = (likeness(story, name), Cut::Disc);
            self.portraits
                .texture(ui, &self.renderer, picture, 34.0)
                .clone()
        });
        bout.extras.portraits = portraits.into();
    }

    fn show_screen(&mut self, ui: &mut Ui, room: &mut Room) -> Vec<Wish> {
        let mut stage = Stage {
            campaign: &self.campaign,
            renderer: &self.renderer,
            faces: &mut room.faces,
            portraits: &mut self.portraits,
            wishes: Vec::new(),
        };
        if self.interludes.is_empty() && !self.campaign.endings().is_empty() {
            let choice = Scene::choice_of_endings(&self.campaign);
            self.interludes.push_back(Interlude::Scene(choice));
        }
        match self.interludes.front_mut() {
            Some(Interlude::Scene(scene)) => scene.show(ui, &mut stage),
            Some(Interlude::Haul(haul)) => haul.show(ui, &mut stage),
            None => {
                header::show(ui, &mut stage, self.tab);
                match (self.tab, &mut self.counter) {
                    (Tab::Map, Some(counter)) => counter.show(ui, &mut stage),
                    (Tab::Map, None) => self.map.show(ui, &mut stage),
                    (Tab::Cards, _) => self.builder.show(ui, &mut stage),
                    (Tab::Achievements, _) => achievements::show(ui, &mut stage),
                }
                entrance::notices(ui.ctx(), &mut self.notices);
            }
        }
        stage.wishes
    }
}
