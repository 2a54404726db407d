//! Carries out what the panes, the menus and the shortcuts have asked for.

use egui::{Context, ViewportCommand};

use super::actions::Action;
use super::desk::{Command, Desk, Destination, View};
use super::{Editor, Panes, dialogs, query};
use crate::playtest::Start;
use crate::project::Anchor;

impl Editor {
    pub(super) fn carry_out(&mut self, command: Command, context: &Context) {
        match command {
            Command::Do(action) if action.is_possible(&self.desk) => self.act(action, context),
            Command::Do(_) => {}
            Command::Reveal(place) => self.reveal(place),
            Command::Leave(destination) if self.desk.project.is_unsaved() => {
                self.desk.show(dialogs::Unsaved(destination));
            }
            Command::Leave(destination) | Command::LeaveNow(destination) => {
                self.leave(destination, context);
            }
        }
    }

    fn act(&mut self, action: Action, context: &Context) {
        let desk = &mut self.desk;
        match action {
            Action::Open => desk.show(dialogs::Open::new(desk, &self.options, &self.settings)),
            Action::Save => desk.save(None),
            Action::Export => desk.show(dialogs::ExportDialog::new(desk)),
            Action::Quit => desk.commands.push(Command::Leave(Destination::Quit)),
            Action::Undo | Action::Redo => self.retrace(action),
            Action::Search => {
                if desk.view == View::Files {
                    desk.view = View::Cards;
                }
                context.memory_mut(|memory| memory.request_focus(egui::Id::unique(query::SEARCH)));
            }
            Action::Fix => self.take_first_fix(),
            Action::NewCard => desk.show(dialogs::NewCard::new(&desk.project)),
            Action::Duplicate => drop(desk.project.duplicate_card()),
            Action::Rename => desk.show(dialogs::Rename::new(&desk.project)),
            Action::Delete => dialogs::Delete::begin(desk),
            Action::TryCard => {
                if let Some((game, card)) = desk.project.game().zip(desk.project.selected_name()) {
                    desk.playtest.begin(Start::trying(&game.rules, card));
                    desk.view = View::Playtest;
                }
            }
            Action::PreviousCard => desk.step_through_cards(-1),
            Action::NextCard => desk.step_through_cards(1),
            Action::Show(View::Playtest) if desk.playtest.is_untouched() => {
                desk.view = View::Playtest;
                desk.ask(Action::TryCard);
            }
            Action::Show(view) => desk.view = view,
            Action::Problems => self.panes.shows_problems ^= true,
        }
    }

    fn retrace(&mut self, action: Action) {
        let project = &mut self.desk.project;
        let (news, place) = match action {
            Action::Undo => (
                format!("Undid {}.", project.undo_label().unwrap_or("")),
                project.undo(),
            ),
            _ => (
                format!("Redid {}.", project.redo_label().unwrap_or("")),
                project.redo(),
            ),
        };
        self.desk.tell(news);
        let Some(place) = place else {
            return;
        };
        if self.desk.view == View::Files {
            self.panes.files.put_cursor(place);
        } else if self.desk.project.select_at(&place.path, place.range.end) {
            self.panes.page.code.put_cursor(place);
        }
    }

    fn take_first_fix(&mut self) {
        let project = &mut self.desk.project;
        let part = match self.desk.view {
            View::Files => self.panes.files.part(project),
            _ => project.selected_rows(),
        };
        let problems = part.map(|(document, part)| project.problems_in(&document.path, &part));
        match problems
            .into_iter()
            .flatten()
            .find_map(|(_, problem)| problem.fix.clone())
        {
            Some(fix) => project.apply_fix(&fix),
            None => self.desk.tell("There is nothing here that has a fix."),
        }
    }

    fn reveal(&mut self, place: Anchor) {
        let desk = &mut self.desk;
        let Some((document, range)) = desk.project.locate(&place) else {
            return;
        };
        if !document.is_source() || !desk.project.select_at(&place.path, range.start) {
            desk.view = View::Files;
            self.panes.files.reveal(place);
            return;
        }
        if desk.view != View::Playtest {
            desk.view = View::Cards;
        }
        self.panes.page.code.reveal(place);
    }

    fn leave(&mut self, destination: Destination, context: &Context) {
        self.desk.project.close();
        match destination {
            Destination::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Destination::Game(path) => {
                self.options.game = path;
                self.desk = Desk::new(&self.options, &self.desk.wake.clone());
                self.panes = Panes::default();
                self.greet();
            }
        }
    }

    /// For a game that has just been opened.
    pub(super) fn greet(&mut self) {
        if self.desk.project.is_built_in() {
            self.desk.show(dialogs::SaveCopy::new(&self.desk, None));
        } else {
            self.settings.note_opened(self.desk.project.root());
            self.store_settings();
        }
    }

    pub(super) fn store_settings(&mut self) {
        let stored = self
            .options
            .state_folder
            .as_ref()
            .map(|folder| self.settings.store(folder));
        if let Some(Err(cause)) = stored {
            self.desk
                .tell(format!("The editor's settings cannot be kept: {cause}"));
        }
    }
}
