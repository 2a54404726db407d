//! A game being played: the board, the bar beside it, and the keys.

use egui::{CentralPanel, Context, Key, Ui};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::board::{Board, Showing, Tray};
use super::choices::{Answer, Choices, large_button};
use super::dialogs::{Dialog, Next};
use super::overlays::Afterwards;
use super::{Extras, Room, inspector, keys, overlays, sidebar};
use crate::table::offers::Anchor;
use crate::table::session::{Hint, State};
use crate::table::{Keeper, Session};

/// Of the question in an ordinary turn, so that the log above it stays still.
const FOOT_HEIGHT: f32 = 142.0;

pub struct Table {
    session: Session,
    board: Board,
    keeper: Keeper,
    dialog: Option<Dialog>,
    /// Why the game could not be saved.
    problem: Option<String>,
    is_unsaved: bool,
    has_moved: bool,
    was_asking: bool,
    /// The result has been put aside, for a look at the table.
    is_result_hidden: bool,
}

/// How a table is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// In the middle of the game.
    Left,
    Finished,
    Again,
    Watch,
}

impl Table {
    pub fn new(session: Session) -> Self {
        Self {
            board: Board::new(session.game().rules()),
            // A game without decisions is over at once.
            is_unsaved: !session.is_settled() && session.game().ending().is_some(),
            session,
            keeper: Keeper::default(),
            dialog: None,
            problem: None,
            has_moved: false,
            was_asking: false,
            is_result_hidden: false,
        }
    }

    /// The game goes on being kept in these files.
    pub fn kept_by(self, keeper: Keeper) -> Self {
        Self { keeper, ..self }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// True once after each move that cannot be taken back.
    pub fn has_moved(&mut self) -> bool {
        std::mem::take(&mut self.has_moved)
    }

    pub fn is_busy(&self) -> bool {
        let is_running = match self.session.state() {
            State::Showing | State::Thinking(_) => true,
            State::Asking(_) => {
                self.session.question.is_none() || self.session.hint == Hint::Thinking
            }
            _ => false,
        };
        self.board.is_busy() || (is_running && self.dialog.is_none())
    }

    /// Fills the `ui`.
    pub fn show(&mut self, ui: &mut Ui, room: &mut Room, extras: &Extras) -> Option<Exit> {
        let (context, had_dialog) = (ui.ctx().clone(), self.dialog.is_some());
        let seconds = room.seconds(&context);
        if !had_dialog {
            self.take_keys(&context);
            self.session.update(seconds);
        }
        self.greet_question();
        let (mut exit, mut answer) = (None, None);
        let bar = sidebar::panel(ui).show(ui, |ui| answer = self.bar(ui, room, extras));
        CentralPanel::no_frame().show(ui, |ui| {
            let status = self.status();
            let showing = showing(&self.session, extras, &status, seconds);
            let gesture = self.board.show(ui, &mut room.faces, &showing);
            if let Some(piece) = gesture.inspected.filter(|_| !had_dialog) {
                let painters = (&mut room.faces, &self.board.renderer);
                inspector::show(ui, painters, &showing, &piece, bar.response.rect);
            }
            if gesture.has_clicked_felt {
                self.session.projector.skip();
            }
            answer = answer.take().or(gesture.chosen.map(Answer::Choose));
            exit = self.overlay(ui, room, extras);
        });
        if let Some(answer) = answer {
            self.obey(answer);
        }
        if had_dialog {
            exit = exit.or(self.show_dialog(&context, room));
        }
        self.keep(room, extras, exit.is_some());
        if self.is_busy() || self.dialog.is_some() != had_dialog {
            context.request_repaint();
        }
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

    /// Spreads out the cards of a new question, if they are all that it offers.
    fn greet_question(&mut self) {
        let question = self.session.question.as_ref();
        if let Some(question) = question.filter(|it| !self.was_asking && !it.is_free) {
            let is_on_table = !question.at(|it| matches!(it, Anchor::Card(..))).is_empty();
            self.board.tray = (!is_on_table).then_some(Tray::Offers);
        }
        self.was_asking = question.is_some();
    }

    fn take_keys(&mut self, context: &Context) {
        let is_pressed = |key| keys::is_pressed(context, key);
        if is_pressed(Key::Escape) && !egui::Popup::is_any_open(context) && !self.board.close_all()
        {
            self.dialog = Some(Dialog::Menu);
        }
        let Some(question) = &self.session.question else {
            if is_pressed(keys::SKIP) {
                self.session.projector.skip();
            }
            return;
        };
        // Passing has a key of its own, so that a number pressed once too often does not end the turn.
        let is_numbered = |&it: &usize| it < question.offers.len() && Some(it) != question.pass();
        let numbered = keys::pressed_option(context).filter(is_numbered);
        let answer = match self.session.hint {
            _ if is_pressed(keys::TAKE_BACK) => Some(Answer::TakeBack),
            _ if is_pressed(keys::PASS) => question.pass().map(Answer::Choose),
            Hint::Option(option) if is_pressed(keys::HINT) => Some(Answer::Choose(option)),
            _ if is_pressed(keys::HINT) => Some(Answer::AskForHint),
            _ => numbered.map(Answer::Choose),
        };
        if let Some(answer) = answer {
            self.obey(answer);
        }
    }

    fn obey(&mut self, answer: Answer) {
        match answer {
            Answer::AskForHint => return self.session.ask_for_hint(),
            Answer::ShowCards => return self.board.tray = Some(Tray::Offers),
            Answer::Choose(option) => self.session.choose(option),
            Answer::TakeBack => self.session.take_back(),
        }
        self.board.close_all();
        self.was_asking = false;
    }

    fn status(&self) -> String {
        let names = &self.session.projector.names;
        match (self.session.state(), &self.session.question) {
            (_, Some(question)) => match &question.cause {
                Some(card) => format!("{card}: {}", question.prompt),
                None if question.is_free => format!("Your move · {}", question.prompt),
                None => question.prompt.clone(),
            },
            (State::Thinking(seat), _) => format!("{} is thinking…", names.of(seat)),
            _ => (self.session.game().ending().map(|it| names.verdict(it))).unwrap_or_default(),
        }
    }

    fn bar(&mut self, ui: &mut Ui, room: &mut Room, extras: &Extras) -> Option<Answer> {
        let (session, renderer) = (&self.session, &self.board.renderer);
        sidebar::heading(ui, &session.projector, &mut room.preferences.speed, |ui| {
            if widgets::tool(ui, Icon::Menu, "Menu").clicked() {
                self.dialog = Some(Dialog::Menu);
            }
            if widgets::tool(ui, Icon::BookOpen, "Help").clicked() {
                self.dialog = Some(Dialog::Help);
            }
        });
        if let Some(problem) = &self.problem {
            let words = format!("The game is not saved: {problem}");
            widgets::notice(ui, Icon::TriangleAlert, palette(ui).error, &words);
        }
        extras.notes.iter().for_each(|note| note.show(ui));
        if !extras.notes.is_empty() {
            ui.separator();
        }
        let choices = session.question.as_ref().map(|question| Choices {
            question,
            hint: session.hint,
            can_take_back: session.can_take_back(),
        });
        let height = FOOT_HEIGHT + choices.as_ref().map_or(0.0, Choices::extra_height);
        let (mut answer, mut skips) = (None, false);
        sidebar::foot(
            ui,
            height.min(ui.available_height() - 40.0).max(0.0),
            |ui| match (&choices, session.state()) {
                (Some(choices), _) => {
                    let cause = choices.question.cause.as_deref();
                    let card = cause.and_then(|name| renderer.rules().find_card(name));
                    let text = card.map(|it| format!("[b]{}:[/b] {}", it.name(), it.text()));
                    let explain = |ui: &mut Ui| {
                        room.faces
                            .marked_up(ui, renderer, &text.unwrap_or_default())
                    };
                    answer = choices.show(ui, explain);
                }
                (_, State::Over | State::Stuck) if self.is_result_hidden => {
                    self.is_result_hidden =
                        !large_button(ui, "Go on", palette(ui).accent).clicked();
                }
                (_, State::Showing | State::Thinking(_)) => {
                    skips = widgets::button(ui, Icon::FastForward, "Skip").clicked();
                }
                _ => {}
            },
        );
        sidebar::log(ui, &mut room.faces, renderer, &session.projector);
        if skips {
            self.session.projector.skip();
        }
        answer
    }

    fn overlay(&mut self, ui: &Ui, room: &Room, extras: &Extras) -> Option<Exit> {
        match self.session.state() {
            State::HandingOver(seat) => {
                let name = self.session.projector.names.of(seat);
                if overlays::curtain(ui, name, self.dialog.is_none()) {
                    self.session.sit_down();
                }
            }
            State::Over | State::Stuck if !self.is_result_hidden => {
                match overlays::result(ui, &self.session, extras.is_embedded)? {
                    Afterwards::Exit(exit) => return Some(exit),
                    Afterwards::Look => self.is_result_hidden = true,
                    Afterwards::Report => {
                        self.dialog = Some(Dialog::report(ui.ctx(), room, &self.session));
                    }
                }
            }
            _ => {}
        }
        None
    }

    fn show_dialog(&mut self, context: &Context, room: &mut Room) -> Option<Exit> {
        match self.dialog.as_mut()?.show(context, room, &self.session) {
            Next::Stay => {}
            Next::Close => self.dialog = None,
            Next::Open(dialog) => self.dialog = Some(dialog),
            Next::Leave if self.session.game().ending().is_some() => return Some(Exit::Finished),
            Next::Leave => return Some(Exit::Left),
        }
        None
    }
}

fn showing<'a>(
    session: &'a Session,
    extras: &'a Extras,
    status: &'a str,
    seconds: f32,
) -> Showing<'a> {
    Showing {
        projector: &session.projector,
        game: session.game(),
        participants: session.participants(),
        portraits: &extras.portraits,
        near_seat: session.near_seat,
        question: session.question.as_ref(),
        hint: match session.hint {
            Hint::Option(option) => Some(option),
            _ => None,
        },
        thinker: match session.state() {
            State::Thinking(seat) => Some(seat),
            _ => None,
        },
        status,
        seconds,
    }
}
