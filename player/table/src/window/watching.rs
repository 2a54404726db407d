//! A record being stepped through.

use egui::{CentralPanel, Context, Key, Slider, Ui};
use evc_ui::Faces;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_vm::{Rules, Viewer};

use super::board::{Board, Showing};
use super::{inspector, keys, seconds, sidebar};
use crate::{Client, Link, Request, Speed, Status};

pub struct Watching {
    client: Client,
    board: Board,
    /// What a player wrote about this game.
    report: Option<String>,
    /// It goes on from move to move by itself.
    is_running: bool,
}

impl Watching {
    pub fn new(rules: &Rules, report: Option<String>) -> Self {
        Self {
            client: Client::new(rules),
            board: Board::new(rules),
            report,
            is_running: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.board.is_busy() || self.is_running || !self.client.is_settled()
    }

    /// Says whether it has been left.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        link: &mut dyn Link,
        faces: &mut Faces,
        speed: &mut Speed,
    ) -> bool {
        let context = ui.ctx().clone();
        let seconds = seconds(&context, *speed);
        let mut is_left = keys::is_pressed(&context, Key::Escape)
            && !egui::Popup::is_any_open(&context)
            && !self.board.close_all();
        self.take_keys(&context);
        self.is_running &= self.client.progress.shown < self.client.progress.moves;
        if self.is_running && self.client.status().is_some() {
            self.client.navigate(Request::Step);
        }
        self.client.update(link, seconds);
        if self.client.projector.is_seated() {
            let bar = sidebar::panel(ui).show(ui, |ui| is_left |= self.bar(ui, faces, speed));
            CentralPanel::no_frame().show(ui, |ui| {
                let status = self.status();
                let showing = Showing::new(&self.client, &status, seconds);
                let gesture = self.board.show(ui, faces, &showing);
                if let Some(piece) = &gesture.inspected {
                    let painters = (faces, &self.board.renderer);
                    inspector::show(ui, painters, &showing, piece, bar.response.rect);
                }
                if let Some(subject) = gesture.subject() {
                    self.client.wonder_about(subject);
                }
            });
        }
        if self.client.exchange(link) || self.is_busy() {
            context.request_repaint();
        }
        is_left
    }

    fn status(&self) -> String {
        let voice = &self.client.projector.voice;
        match self.client.status() {
            Some(Status::Over(results)) => results.headline(voice),
            Some(Status::Deciding { seat, prompt }) => format!("{} · {prompt}", voice.name(*seat)),
            _ => String::new(),
        }
    }

    /// A widget that has the keyboard keeps it.
    fn take_keys(&mut self, context: &Context) {
        if context.memory(|memory| memory.focused().is_some()) {
            return;
        }
        self.is_running ^= keys::is_pressed(context, Key::Space);
        let (shown, all) = (self.client.progress.shown, self.client.progress.moves);
        for (key, request) in [
            (Key::ArrowRight, Request::Step),
            (Key::ArrowLeft, Request::GoTo(shown.saturating_sub(1))),
            (Key::Home, Request::GoTo(0)),
            (Key::End, Request::GoTo(all)),
        ] {
            if context.input(|input| input.key_pressed(key)) {
                self.client.navigate(request);
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, faces: &mut Faces, speed: &mut Speed) -> bool {
        let mut is_left = false;
        sidebar::heading(ui, &self.client.projector, speed, |ui| {
            is_left = widgets::tool(ui, Icon::X, "Stop watching").clicked();
        });
        if let Some(report) = self.report.as_ref().filter(|words| !words.is_empty()) {
            widgets::callout(ui, Icon::Bug, palette(ui).warning, |ui| {
                let scroll = egui::ScrollArea::vertical().id_salt("report");
                scroll.max_height(160.0).show(ui, |ui| ui.label(report));
            });
        }
        if let Some(problem) = &self.client.progress.problem {
            let words = format!("The game stops at {problem}");
            widgets::notice(ui, Icon::TriangleAlert, palette(ui).error, &words);
        }
        let rows = self.client.projector.seating.participants.len().div_ceil(3) as f32;
        sidebar::foot(ui, 108.0 + 28.0 * rows, |ui| {
            self.transport(ui);
            self.eyes(ui);
        });
        sidebar::log(ui, faces, &self.board.renderer, &self.client.projector);
        is_left
    }

    fn transport(&mut self, ui: &mut Ui) {
        let (shown, all) = (self.client.progress.shown, self.client.progress.moves);
        let mut wanted = shown;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if widgets::tool_if(ui, shown > 0, Icon::SkipBack, "To the start").clicked() {
                wanted = 0;
            }
            if widgets::tool_if(ui, shown > 0, Icon::StepBack, "Previous move").clicked() {
                wanted = shown - 1;
            }
            let (icon, name) = if self.is_running {
                (Icon::Pause, "Pause")
            } else {
                (Icon::Play, "Run")
            };
            self.is_running ^= widgets::tool_if(ui, shown < all, icon, name).clicked();
            if widgets::tool_if(ui, shown < all, Icon::StepForward, "Next move").clicked() {
                self.client.navigate(Request::Step);
            }
            if widgets::tool_if(ui, shown < all, Icon::SkipForward, "To the end").clicked() {
                wanted = all;
            }
            ui.add_space(8.0);
            ui.weak(format!("Move {shown} of {all}"));
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut wanted, 0..=all)
            .show_value(false)
            .trailing_fill(true);
        ui.name_inputs("Move", |ui| ui.add(slider));
        if wanted != shown {
            self.client.navigate(Request::GoTo(wanted));
        }
    }

    fn eyes(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Whose cards are shown");
        let seats = self
            .client
            .projector
            .seating
            .participants
            .iter()
            .enumerate();
        let seats = seats.map(|(seat, it)| (Viewer::Seat(seat), it.name.as_str()));
        let choices: Vec<_> = [(Viewer::Referee, "All")]
            .into_iter()
            .chain(seats)
            .collect();
        let mut viewer = self.client.projector.seating.viewer;
        widgets::choice(ui, &mut viewer, &choices);
        if viewer != self.client.projector.seating.viewer {
            self.client.navigate(Request::LookAs(viewer));
        }
    }
}
