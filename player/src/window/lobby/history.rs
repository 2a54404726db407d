//! The games that have been played, to go on with or to watch.

use egui::{Frame, Label, RichText, Ui};
use evc_table::{Participant, Strength};
use evc_terms::names::{counted, listed};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::Wish;
use crate::dealer::{Archive, Kept};

/// So many more are read each time that more are asked for.
const PAGE: usize = 12;

pub struct History {
    games: Vec<Kept>,
    most: usize,
}

impl History {
    pub fn read(archive: Option<&Archive>) -> Self {
        Self::with(archive, PAGE)
    }

    fn with(archive: Option<&Archive>, most: usize) -> Self {
        let games = archive.map(|it| it.list(most)).unwrap_or_default();
        Self { games, most }
    }

    pub fn show(&mut self, ui: &mut Ui, archive: Option<&Archive>) -> Option<Wish> {
        if self.games.is_empty() {
            ui.weak("Every game is kept here, to go on with or to watch again.");
        }
        let mut wish = None;
        for game in &self.games {
            let frame = Frame::NONE.fill(palette(ui).desk).corner_radius(8);
            frame
                .inner_margin(10)
                .show(ui, |ui| wish = wish.take().or(row(ui, game)));
        }
        if self.games.len() == self.most && ui.button("Show older games").clicked() {
            *self = Self::with(archive, self.most + PAGE);
        }
        wish
    }
}

fn row(ui: &mut Ui, game: &Kept) -> Option<Wish> {
    if let Some(problem) = &game.problem {
        let words = format!("{}: {problem}", game.path.display());
        ui.label(RichText::new(words).small().color(palette(ui).error));
        return None;
    }
    let mut wish = None;
    let buttons = |ui: &mut Ui| {
        if game.verdict.is_none() && widgets::primary(ui, true, "Resume").clicked() {
            wish = Some(Wish::Resume(game.path.clone()));
        }
        if widgets::button(ui, Icon::Film, "Watch").clicked() {
            wish = Some(Wish::Watch(game.path.clone()));
        }
    };
    widgets::bar(ui, buttons, |ui| {
        let state = match &game.verdict {
            Some(verdict) => format!("{verdict} in round {}", game.round),
            None => format!("Left in round {}", game.round),
        };
        ui.add(Label::new(widgets::strong(&state)).truncate());
    });
    let players = game.participants.iter().filter(|it| !it.is_the_game());
    let names: Vec<String> = players.map(described).collect();
    widgets::caption(
        ui,
        &format!("{} · {}", listed(&names, "and"), age(game.saved)),
    );
    wish
}

fn described(participant: &Participant) -> String {
    match participant.agent.and_then(Strength::of) {
        Some(strength) => {
            format!("{} ({})", participant.name, strength.name())
        }
        _ => participant.name.clone(),
    }
}

fn age(time: evc_host::Time) -> String {
    let minutes = time.age().as_secs() as usize / 60;
    let units = [(24 * 60, "day"), (60, "hour"), (1, "minute")];
    let unit = units.into_iter().find(|(length, _)| minutes >= *length);
    unit.map_or("just now".into(), |(length, name)| {
        format!("{} ago", counted(minutes / length, name))
    })
}
