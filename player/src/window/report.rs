//! The dialog that writes a bug report.

use std::path::{Path, PathBuf};

use egui::{Context, TextEdit, Ui};
use evc_ui::path_field::{PathField, Wanted};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_ui::{dialog, waker};
use evc_vm::Rules;

use crate::dealer::{Session, keeper};

pub struct Report {
    words: String,
    path: PathField,
    /// Where it was written, or why it was not.
    outcome: Option<Result<PathBuf, String>>,
}

impl Report {
    /// It offers a new file in the folder.
    pub fn new(context: &Context, folder: &Path, session: &Session) -> Self {
        let game = session.game().rules().name().replace(['/', '\\', ':'], "-");
        let mut paths = (1..).map(|number| folder.join(format!("{game}-report-{number}.jsonl")));
        let path = paths
            .find(|path| !evc_host::exists(path))
            .unwrap_or_default();
        Self {
            words: String::new(),
            path: PathField::new(&path, &waker(context)),
            outcome: None,
        }
    }

    /// Says whether it has been closed.
    pub fn show(&mut self, context: &Context, session: &Session) -> bool {
        dialog::modal(context, "Report a bug", 520.0, |ui| self.form(ui, session))
    }

    fn form(&mut self, ui: &mut Ui, session: &Session) {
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
    let address = rules.playmat().reports_to.as_deref();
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
