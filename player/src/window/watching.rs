//! A record being stepped through.

use egui::{CentralPanel, Context, Key, Slider, Ui};
use evc_runtime::{Rules, Viewer};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::board::{Board, Showing};
use super::{Room, inspector, keys, sidebar};
use crate::table::GameFile;
use crate::table::review::Review;

pub struct Watching {
    pub review: Review,
    board: Board,
    /// What a player wrote about this game.
    report: Option<String>,
}

impl Watching {
    /// A bug report opens where it was written.
    pub fn new(file: &GameFile, rules: Option<&Rules>) -> Result<Self, String> {
        let (mut review, report) = (Review::new(file, rules)?, file.report.clone());
        if report.is_some() {
            review.go_to(review.moves());
        }
        Ok(Self {
            board: Board::new(&review.projector.rules),
            review,
            report,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.board.is_busy() || self.review.is_running || !self.review.projector.is_settled()
    }

    /// Says whether it has been left.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Room) -> bool {
        let context = ui.ctx().clone();
        let seconds = room.seconds(&context);
        let mut is_left = keys::is_pressed(&context, Key::Escape)
            && !egui::Popup::is_any_open(&context)
            && !self.board.close_all();
        self.take_keys(&context);
        self.review.update(seconds);
        let bar = sidebar::panel(ui).show(ui, |ui| is_left |= self.bar(ui, room));
        CentralPanel::no_frame().show(ui, |ui| {
            let Review {
                playback,
                projector,
                ..
            } = &self.review;
            let status = match (playback.game().ending(), playback.game().decision()) {
                (Some(ending), _) => projector.names.verdict(ending),
                (_, Some(next)) => {
                    format!("{} · {}", projector.names.of(next.seat()), next.prompt())
                }
                _ => String::new(),
            };
            let showing = Showing {
                projector,
                game: playback.game(),
                participants: &self.review.participants,
                portraits: &[],
                near_seat: self.review.near_seat,
                question: None,
                hint: None,
                thinker: None,
                status: &status,
                seconds,
            };
            if let Some(piece) = self.board.show(ui, &mut room.faces, &showing).inspected {
                let painters = (&mut room.faces, &self.board.renderer);
                inspector::show(ui, painters, &showing, &piece, bar.response.rect);
            }
        });
        if self.is_busy() {
            context.request_repaint();
        }
        is_left
    }

    /// A widget that has the keyboard keeps it.
    fn take_keys(&mut self, context: &Context) {
        if context.memory(|memory| memory.focused().is_some()) {
            return;
        }
        let is_pressed = |key| context.input(|input| input.key_pressed(key));
        let review = &mut self.review;
        review.is_running ^= keys::is_pressed(context, Key::Space);
        if is_pressed(Key::ArrowRight) {
            review.step();
        }
        for (key, moves) in [
            (Key::ArrowLeft, review.moves_shown().saturating_sub(1)),
            (Key::Home, 0),
            (Key::End, review.moves()),
        ] {
            if is_pressed(key) {
                review.go_to(moves);
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, room: &mut Room) -> bool {
        let mut is_left = false;
        sidebar::heading(
            ui,
            &self.review.projector,
            &mut room.preferences.speed,
            |ui| {
                is_left = widgets::tool(ui, Icon::X, "Stop watching").clicked();
            },
        );
        if let Some(report) = self.report.as_ref().filter(|words| !words.is_empty()) {
            widgets::callout(ui, Icon::Bug, palette(ui).warning, |ui| {
                let scroll = egui::ScrollArea::vertical().id_salt("report");
                scroll.max_height(160.0).show(ui, |ui| ui.label(report));
            });
        }
        if let Some(problem) = self.review.playback.problem() {
            let words = format!("The game stops at {problem}");
            widgets::notice(ui, Icon::TriangleAlert, palette(ui).error, &words);
        }
        let rows = self.review.participants.len().div_ceil(3) as f32;
        sidebar::foot(ui, 108.0 + 28.0 * rows, |ui| {
            self.transport(ui);
            self.eyes(ui);
        });
        sidebar::log(
            ui,
            &mut room.faces,
            &self.board.renderer,
            &self.review.projector,
        );
        is_left
    }

    fn transport(&mut self, ui: &mut Ui) {
        let review = &mut self.review;
        let (shown, all) = (review.moves_shown(), review.moves());
        let mut wanted = shown;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if widgets::tool_if(ui, shown > 0, Icon::SkipBack, "To the start").clicked() {
                wanted = 0;
            }
            if widgets::tool_if(ui, shown > 0, Icon::StepBack, "Previous move").clicked() {
                wanted = shown - 1;
            }
            let (icon, name) = if review.is_running {
                (Icon::Pause, "Pause")
            } else {
                (Icon::Play, "Run")
            };
            review.is_running ^= widgets::tool_if(ui, shown < all, icon, name).clicked();
            if widgets::tool_if(ui, shown < all, Icon::StepForward, "Next move").clicked() {
                review.step();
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
            review.go_to(wanted);
        }
    }

    fn eyes(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Whose cards are shown");
        let seats = self.review.participants.iter().enumerate();
        let seats = seats.map(|(seat, it)| (Viewer::Seat(seat), it.name.as_str()));
        let choices: Vec<_> = [(Viewer::Referee, "All")]
            .into_iter()
            .chain(seats)
            .collect();
        let mut viewer = self.review.projector.viewer;
        widgets::choice(ui, &mut viewer, &choices);
        if viewer != self.review.projector.viewer {
            self.review.look_as(viewer);
        }
    }
}
