//! The start screen: a new game, and the games that have been played.

mod cover;
mod history;
mod seats;

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};
use evc_render::Renderer;
use evc_table::window::large_button;
use evc_table::window::paint::TARGET;
use evc_ui::path_field::{PathField, Wanted};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_ui::{dialog, waker};
use evc_vm::Rules;

use self::history::History;
pub use self::seats::title;
use super::Room;
use crate::dealer::lineup::Lineup;

pub struct Lobby {
    pub lineup: Lineup,
    /// Why the last wish could not be granted.
    pub problem: Option<String>,
    pub campaign_save: Option<PathBuf>,
    renderer: Renderer,
    history: History,
    opening: Option<Opening>,
}

pub enum Wish {
    Play,
    Campaign(PathBuf),
    Resume(PathBuf),
    Watch(PathBuf),
}

/// A file that the player is asked for.
struct Opening {
    /// The seat whose deck it is. Without one it is a record.
    seat: Option<usize>,
    path: PathField,
    problem: Option<String>,
}

impl Opening {
    fn new(context: &Context, seat: Option<usize>) -> Self {
        Self {
            seat,
            path: PathField::new(Path::new(""), &waker(context)),
            problem: None,
        }
    }
}

impl Lobby {
    pub fn new(rules: &Rules, room: &Room) -> Self {
        Self {
            lineup: Lineup::new(rules, room.preferences.strength),
            problem: None,
            campaign_save: None,
            renderer: Renderer::new(rules),
            history: History::read(room.archive.as_ref()),
            opening: None,
        }
    }

    pub fn refresh(&mut self, room: &Room) {
        self.history = History::read(room.archive.as_ref());
    }

    pub fn show(&mut self, ui: &mut Ui, room: &mut Room) -> Option<Wish> {
        let mut wish = None;
        let panel = Panel::right("start").resizable(false).exact_size(420.0);
        let frame = Frame::NONE.fill(palette(ui).panel).inner_margin(22);
        panel.frame(frame).show(ui, |ui| {
            let scroll = ScrollArea::vertical().auto_shrink(false);
            scroll.show(ui, |ui| wish = self.menu(ui, room));
        });
        CentralPanel::no_frame().show(ui, |ui| {
            cover::show(ui, &mut room.faces, &self.renderer, &self.lineup);
        });
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        (wish.or_else(|| self.ask_for_file(ui.ctx()))).or(dropped.map(Wish::Watch))
    }

    fn menu(&mut self, ui: &mut Ui, room: &mut Room) -> Option<Wish> {
        if let Some(problem) = &self.problem {
            widgets::notice(ui, Icon::CircleX, palette(ui).error, problem);
        }
        let mut wish = self.campaign(ui);
        ui.heading("New game");
        let rules = self.renderer.rules();
        if let Some(seat) = seats::show(ui, rules, &mut self.lineup, &mut room.preferences) {
            self.opening = Some(Opening::new(ui.ctx(), Some(seat)));
        }
        ui.add_space(6.0);
        if large_button(ui, "Play", palette(ui).accent).clicked() {
            wish = Some(Wish::Play);
        }
        ui.add_space(18.0);
        let open = |ui: &mut Ui| {
            if widgets::button(ui, Icon::FolderOpen, "Watch a file…").clicked() {
                self.opening = Some(Opening::new(ui.ctx(), None));
            }
        };
        widgets::bar(ui, open, |ui| drop(ui.heading("Your games")));
        wish.or(self.history.show(ui, room.archive.as_ref()))
    }

    fn campaign(&self, ui: &mut Ui) -> Option<Wish> {
        let (story, save) = (self.renderer.rules().story()?, self.campaign_save.as_ref()?);
        ui.heading(&story.title);
        let label = if evc_host::exists(save) {
            "Go on with the campaign"
        } else {
            "Begin the campaign"
        };
        let is_clicked = large_button(ui, label, TARGET).clicked();
        ui.add_space(18.0);
        is_clicked.then(|| Wish::Campaign(save.clone()))
    }

    fn ask_for_file(&mut self, context: &Context) -> Option<Wish> {
        let opening = self.opening.as_mut()?;
        let (title, label) = match opening.seat {
            Some(_) => ("Bring a deck", "A .deck file"),
            None => ("Watch a file", "A record, a saved game or a bug report"),
        };
        let mut wish = None;
        let is_closed = dialog::modal(context, title, 520.0, |ui| {
            opening.path.ui(ui, label, Wanted::File);
            if let Some(problem) = &opening.problem {
                widgets::notice(ui, Icon::CircleX, palette(ui).error, problem);
            }
            if !dialog::buttons(ui, "Open", !opening.path.is_empty(), "Cancel") {
                return;
            }
            match opening.seat {
                Some(seat) => {
                    opening.problem = self.lineup.read_deck(seat, &opening.path.path()).err()
                }
                None => wish = Some(Wish::Watch(opening.path.path())),
            }
            if opening.problem.is_none() {
                ui.close();
            }
        });
        self.opening.take_if(|_| is_closed);
        wish
    }
}
