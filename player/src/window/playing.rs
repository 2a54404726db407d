//! A table, with the session behind it and the keeping of its game.

use egui::Ui;
use evc_table::Client;
use evc_table::window::{Exit, Extras, Frame, Table, Wish};

use super::Room;
use super::report::Report;
use crate::dealer::{Keeper, Session};

pub struct Playing {
    table: Table,
    session: Session,
    keeper: Keeper,
    report: Option<Report>,
    /// Why the game could not be saved.
    problem: Option<String>,
    is_unsaved: bool,
    has_moved: bool,
}

impl Playing {
    /// The game goes on being kept in the keeper's files.
    pub fn new(mut session: Session, keeper: Keeper) -> Self {
        let table = Table::new(&session.game().rules().clone(), &mut session);
        Self {
            // A game without decisions is over at once.
            is_unsaved: !table.client().is_settled() && session.game().ending().is_some(),
            table,
            session,
            keeper,
            report: None,
            problem: None,
            has_moved: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn client(&self) -> &Client {
        self.table.client()
    }

    /// True once after each move that cannot be taken back.
    pub fn has_moved(&mut self) -> bool {
        std::mem::take(&mut self.has_moved)
    }

    pub fn is_busy(&self) -> bool {
        self.table.is_busy()
    }

    /// Fills the `ui`.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Room, extras: &Extras) -> Option<Exit> {
        let frame = Frame {
            faces: &mut room.faces,
            speed: &mut room.preferences.speed,
            extras,
            problem: self.problem.as_deref(),
            is_paused: self.report.is_some(),
        };
        let wish = self.table.show(ui, &mut self.session, frame);
        if (self.report.take_if(|it| it.show(ui.ctx(), &self.session))).is_some() {
            ui.ctx().request_repaint();
        }
        let exit = match wish {
            // The table may not have shown the end yet.
            Some(Wish::Exit(Exit::Left)) if self.session.game().ending().is_some() => {
                Some(Exit::Finished)
            }
            Some(Wish::Exit(exit)) => Some(exit),
            Some(Wish::Report) => {
                self.report = Some(Report::new(ui.ctx(), &room.reports, &self.session));
                None
            }
            None => None,
        };
        self.keep(room, extras, exit.is_some());
        exit
    }

    /// Saves what is new. It waits for a person's turn, unless the table is being left.
    pub fn keep(&mut self, room: &Room, extras: &Extras, is_leaving: bool) {
        let has_moved = self.session.has_moved();
        self.has_moved |= has_moved;
        self.is_unsaved |= has_moved;
        let (recording, who) = (self.session.recording(), self.session.participants());
        let decider = recording.game().decision().map(|it| &who[it.seat()]);
        if !self.is_unsaved || !(is_leaving || decider.is_none_or(|it| it.is_person())) {
            return;
        }
        if let Some(archive) = &room.archive {
            self.keeper
                .enter(archive, recording.game(), extras.is_embedded);
        }
        let archived = self.keeper.archive(recording, who);
        self.problem = self.keeper.write_files(recording, who).and(archived).err();
        self.is_unsaved = false;
    }
}
