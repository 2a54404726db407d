//! The shell: it takes in finished work, draws the panes, and carries out what they ask for.

mod actions;
mod balance;
mod board;
mod card_list;
mod card_page;
mod card_tests;
mod code;
mod code_marks;
mod commands;
mod completion;
mod decision;
mod deck_figures;
mod decks;
mod desk;
mod dialogs;
mod face;
mod files;
mod form;
mod gallery;
mod marks;
mod menu;
mod panes;
mod playtest;
mod problems;
mod query;
mod status;
mod texts;
mod trace;

use egui::{Context, Event, Ui, ViewportCommand};
use evc_ui::{App, theme, waker};

use self::actions::Action;
use self::desk::{Command, Desk, Destination};
use self::panes::Panes;
use crate::Options;
use crate::settings::Settings;

pub struct Editor {
    options: Options,
    settings: Settings,
    desk: Desk,
    panes: Panes,
    title: String,
    may_close: bool,
}

impl Editor {
    pub fn new(context: &Context, options: Options) -> Self {
        let settings = Settings::load(options.state_folder.as_deref());
        theme::install(context);
        menu::apply(context, &settings);
        let mut editor = Self {
            desk: Desk::new(&options, &waker(context)),
            options,
            settings,
            panes: Panes::default(),
            title: String::new(),
            may_close: false,
        };
        editor.greet();
        editor
    }

    /// Whether the diagnostics and the faces in view are those of the text as it stands.
    pub fn is_up_to_date(&self) -> bool {
        !self.desk.project.is_checking() && !self.desk.faces.is_busy()
    }

    fn take_in_work(&mut self, context: &Context) {
        let desk = &mut self.desk;
        // A folder on another machine may tell nobody of its changes.
        if context.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            desk.project.check_disk();
        }
        desk.project.poll();
        self.panes.page.code.completion.poll();
        self.panes.files.code.completion.poll();
        desk.playtest.poll(desk.project.last_good());
        desk.balance
            .poll(desk.project.last_good().zip(desk.project.selected_name()));
        desk.faces.begin_frame(context);
        if !desk.project.news.is_empty() {
            let news = std::mem::take(&mut desk.project.news).join(" ");
            desk.tell(news);
        }
        match desk.exporter.poll() {
            Some(Ok(done)) if done.flaws.is_empty() => desk.tell(done.summary),
            Some(Ok(done)) => desk.show(dialogs::Message::flaws(done)),
            Some(Err(cause)) => {
                desk.show(dialogs::Message::failure("The export failed", "", &cause))
            }
            None => {}
        }
    }

    fn take_input(&mut self, context: &Context) {
        if self.desk.dialog.is_some() || self.desk.project.conflict().is_some() {
            return;
        }
        for action in Action::pressed(context) {
            self.desk.ask(action);
        }
        let dropped =
            context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped.filter(|path| dialogs::is_game(path)) {
            self.desk
                .commands
                .push(Command::Leave(Destination::Game(path)));
        }
    }

    fn set_title(&mut self, context: &Context) {
        let project = &self.desk.project;
        let file_name = || {
            project
                .root()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        };
        let game = project
            .game()
            .map_or_else(file_name, |game| game.rules.title().to_owned());
        let mark = if project.is_unsaved() { "• " } else { "" };
        let title = format!("{mark}{game} - evc");
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl App for Editor {
    fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let settings = self.settings.clone();
        self.take_in_work(&context);
        self.take_input(&context);
        self.panes.ui(ui, &mut self.desk, &mut self.settings);
        dialogs::show(&context, &mut self.desk);
        while !self.desk.commands.is_empty() {
            for command in std::mem::take(&mut self.desk.commands) {
                self.carry_out(command, &context);
            }
            context.request_repaint();
        }
        self.desk.faces.end_frame();
        self.settings.zoom = context.zoom_factor();
        if self.settings != settings {
            self.store_settings();
        }
        self.set_title(&context);
    }

    fn is_busy(&self) -> bool {
        let desk = &self.desk;
        let has_job = desk
            .exporter
            .progress()
            .or(desk.balance.progress())
            .is_some();
        let editors = [&self.panes.page.code, &self.panes.files.code];
        let has_job = has_job || editors.iter().any(|code| code.completion.is_busy());
        desk.project.is_busy() || desk.faces.is_busy() || desk.playtest.is_busy() || has_job
    }

    /// Turns the window's closing into a question, if there are changes.
    fn guard_closing(&mut self, context: &Context) {
        if self.may_close || !context.input(|input| input.viewport().close_requested()) {
            return;
        }
        if self.desk.project.is_unsaved() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
        self.carry_out(Command::Leave(Destination::Quit), context);
    }
}
