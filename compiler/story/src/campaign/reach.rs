//! Finds the rooms and opponents that no player can come to, by beating all who can be beaten.

use evc_campaign::{Opponent, Story};
use evc_model::{Code, Diagnostic};

use super::reader::Reader;

impl Reader<'_> {
    pub fn check_reach(&mut self) {
        let story = &self.story;
        let mut player = Player {
            story,
            beaten: Vec::new(),
            open: story.open_rooms(&[]),
        };
        while player.beat_another() {}
        let mut errors = Vec::new();
        for opponent in &story.opponents {
            let (Some(obstacle), Some(site)) = (
                player.obstacle(opponent),
                self.site_of("opponent", &opponent.name),
            ) else {
                continue;
            };
            let message = format!("`{}` can never be challenged", opponent.name);
            errors.push(Diagnostic::error(Code::Unreachable, site, message).label(obstacle));
        }
        for room in (story.rooms.iter()).filter(|room| !player.open.contains(&&*room.name)) {
            let site = self.site_of("room", &room.name).unwrap_or_default();
            let message = format!("no player can get into `{}`", room.name);
            let help = "It needs a door from a room that can be reached, whose stamps can be won \
                        without going through it.";
            errors.push(Diagnostic::error(Code::Unreachable, site, message).help(help));
        }
        self.diagnostics.extend(errors);
    }
}

struct Player<'a> {
    story: &'a Story,
    beaten: Vec<&'a Opponent>,
    open: Vec<&'a str>,
}

impl Player<'_> {
    fn beat_another(&mut self) -> bool {
        let is_next = |who: &&Opponent| !self.has_beaten(&who.name) && self.obstacle(who).is_none();
        let Some(next) = self.story.opponents.iter().find(is_next) else {
            return false;
        };
        self.beaten.push(next);
        let stamps = self.beaten.iter().filter_map(|who| who.stamp.as_deref());
        self.open = self.story.open_rooms(&stamps.collect::<Vec<_>>());
        true
    }

    fn has_beaten(&self, name: &str) -> bool {
        self.beaten.iter().any(|who| who.name == name)
    }

    fn obstacle(&self, opponent: &Opponent) -> Option<String> {
        if !self.open.contains(&&*opponent.room) {
            return Some(format!("`{}` never opens", opponent.room));
        }
        let series = self.story.series_of(&opponent.name);
        let earlier = series.map_or(&[][..], |(series, place)| &series.opponents[..place]);
        let first = (opponent.after.iter().chain(earlier)).find(|name| !self.has_beaten(name))?;
        Some(format!("`{first}` comes first, and is out of reach"))
    }
}
