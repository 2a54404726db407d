//! The menu, the help and the bug report.

use std::path::PathBuf;

use egui::{Context, Grid, TextEdit, Ui};
use evc_runtime::Rules;
use evc_ui::path_field::{PathField, Wanted};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_ui::{dialog, waker};

use super::{Room, keys};
use crate::table::preferences::Speed;
use crate::table::{Session, keeper};

const ABOUT_THE_TABLE: &str = "Click a lit card or zone to choose it, and a pile to look through it. \
    Point at a card or a counter to see it large, and why its values are what they are.";

pub enum Dialog {
    Menu,
    Help,
    Report(Report),
}

pub enum Next {
    Stay,
    Close,
    Open(Dialog),
    Leave,
}

pub struct Report {
    words: String,
    path: PathField,
    /// Where it was written, or why it was not.
    outcome: Option<Result<PathBuf, String>>,
}

impl Dialog {
    pub fn report(context: &Context, room: &Room, session: &Session) -> Self {
        let names =
            (1..).map(|number| format!("{}-report-{number}.jsonl", session.game().rules().name()));
        let mut paths = names.map(|name| room.reports.join(name.replace(['/', '\\', ':'], "-")));
        let path = paths
            .find(|path| !evc_host::exists(path))
            .unwrap_or_default();
        Self::Report(Report {
            words: String::new(),
            path: PathField::new(&path, &waker(context)),
            outcome: None,
        })
    }

    pub fn show(&mut self, context: &Context, room: &mut Room, session: &Session) -> Next {
        let mut next = Next::Stay;
        let is_closed = match self {
            Self::Menu => dialog::modal(context, "Paused", 300.0, |ui| {
                next = menu(ui, room, session)
            }),
            Self::Help => dialog::modal(context, "How to play", 520.0, |ui| {
                help(ui, session.game().rules())
            }),
            Self::Report(report) => dialog::modal(context, "Report a bug", 520.0, |ui| {
                report.show(ui, session)
            }),
        };
        if is_closed { Next::Close } else { next }
    }
}

fn menu(ui: &mut Ui, room: &mut Room, session: &Session) -> Next {
    let mut next = Next::Stay;
    widgets::caption(ui, "Speed");
    widgets::choice(ui, &mut room.preferences.speed, &Speed::NAMED);
    ui.add_space(4.0);
    ui.vertical_centered_justified(|ui| {
        if widgets::button(ui, Icon::BookOpen, "How to play").clicked() {
            next = Next::Open(Dialog::Help);
        }
        if widgets::button(ui, Icon::Bug, "Report a bug").clicked() {
            next = Next::Open(Dialog::report(ui.ctx(), room, session));
        }
        if widgets::button(ui, Icon::LogOut, "Save and leave").clicked() {
            next = Next::Leave;
        }
    });
    widgets::caption(
        ui,
        "The game is saved after every move, so you can also just close the window.",
    );
    if dialog::buttons(ui, "Back to the game", true, "") {
        ui.close();
    }
    next
}

fn help(ui: &mut Ui, rules: &Rules) {
    egui::ScrollArea::vertical()
        .max_height(420.0)
        .show(ui, |ui| {
            for paragraph in &rules.program().layout.table.how_to_play {
                ui.label(paragraph);
            }
            widgets::section(ui, "The table");
            ui.label(ABOUT_THE_TABLE);
            Grid::new("keys")
                .min_row_height(0.0)
                .spacing([18.0, 4.0])
                .show(ui, |ui| {
                    for (key, meaning) in keys::HELP {
                        ui.label(widgets::strong(key));
                        ui.weak(meaning);
                        ui.end_row();
                    }
                });
        });
    if dialog::buttons(ui, "Close", true, "") {
        ui.close();
    }
}

impl Report {
    fn show(&mut self, ui: &mut Ui, session: &Session) {
        if let Some(Ok(path)) = &self.outcome {
            return written(ui, &path.display().to_string(), session.game().rules());
        }
        ui.label(
            "The report holds this whole game with its cards, so the designer can watch it move \
             by move.",
        );
        widgets::caption(ui, "What went wrong?");
        let field = TextEdit::multiline(&mut self.words).desired_rows(4);
        let field = field.hint_text("What you expected, and what happened instead");
        ui.add(field.desired_width(f32::INFINITY))
            .accessible_name("What went wrong?");
        self.path.ui(ui, "File", Wanted::NewFile);
        let path = self.path.path();
        if let Some(Err(problem)) = &self.outcome {
            widgets::notice(ui, Icon::CircleX, palette(ui).error, problem);
        }
        let confirm = if evc_host::is_file(&path) {
            "Replace the file"
        } else {
            "Save the report"
        };
        if dialog::buttons(ui, confirm, !self.path.is_empty(), "Cancel") {
            let (recording, who) = (session.recording(), session.participants());
            let written = keeper::write_report(&path, recording, who, self.words.trim());
            self.outcome = Some(written.map(|()| path));
        }
    }
}

fn written(ui: &mut Ui, path: &str, rules: &Rules) {
    let address = rules.program().layout.table.reports_to.as_deref();
    ui.label(format!(
        "The report is saved. Send this file to {}:",
        address.unwrap_or("the game's designer")
    ));
    ui.add(egui::Label::new(egui::RichText::new(path).monospace()).selectable(true));
    let copy = |ui: &mut Ui| {
        if widgets::button(ui, Icon::Copy, "Copy the path").clicked() {
            ui.ctx().copy_text(path.to_owned());
        }
    };
    if dialog::buttons_with(ui, "Close", true, "", copy) {
        ui.close();
    }
}
