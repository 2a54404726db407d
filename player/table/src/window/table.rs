//! A game being played: the board, the bar beside it, and the keys.

use egui::{CentralPanel, Context, Key, Ui};
use evc_ui::Faces;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_vm::Rules;

use super::board::{Board, Showing, Tray};
use super::choices::{Answer, Choices, large_button};
use super::dialogs::{Dialog, Next};
use super::overlays::Afterwards;
use super::{Extras, Wish, inspector, keys, overlays, seconds, sidebar};
use crate::client::Hint;
use crate::client::offers::{Anchor, Question};
use crate::{Client, Link, Speed, Status};

/// Of the question in an ordinary turn, so that the log above it stays still.
const FOOT_HEIGHT: f32 = 142.0;

pub struct Table {
    client: Client,
    board: Board,
    dialog: Option<Dialog>,
    is_paused: bool,
    was_asking: bool,
    /// The result has been put aside, for a look at the table.
    is_result_hidden: bool,
}

/// What the screen around a table gives it for one frame.
pub struct Frame<'a> {
    pub faces: &'a mut Faces,
    pub speed: &'a mut Speed,
    pub extras: &'a Extras,
    /// Why the game could not be saved.
    pub problem: Option<&'a str>,
    /// A dialog of its own lies over the table.
    pub is_paused: bool,
}

impl Table {
    pub fn new(rules: &Rules, link: &mut dyn Link) -> Self {
        let mut client = Client::new(rules);
        client.exchange(link);
        Self {
            client,
            board: Board::new(rules),
            dialog: None,
            is_paused: false,
            was_asking: false,
            is_result_hidden: false,
        }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn is_busy(&self) -> bool {
        self.board.is_busy() || (self.client.is_busy() && !self.is_paused)
    }

    /// Fills the `ui`.
    pub fn show(&mut self, ui: &mut Ui, link: &mut dyn Link, mut frame: Frame<'_>) -> Option<Wish> {
        let (context, dialog) = (ui.ctx().clone(), self.dialog);
        let seconds = seconds(&context, *frame.speed);
        self.is_paused = frame.is_paused || dialog.is_some();
        if !self.is_paused {
            self.take_keys(&context);
            self.client.update(link, seconds);
        }
        let mut wish = match self.client.projector.is_seated() {
            true => self.draw(ui, &mut frame, seconds),
            false => None,
        };
        match dialog.map(|it| it.show(&context, frame.speed, &self.client.projector.rules)) {
            None | Some(Next::Stay) => {}
            Some(Next::Close) => self.dialog = None,
            Some(Next::Open(dialog)) => self.dialog = Some(dialog),
            Some(Next::Wish(chosen)) => (self.dialog, wish) = (None, Some(chosen)),
        }
        let has_news = !self.is_paused && self.client.exchange(link);
        if has_news || self.is_busy() || self.dialog.is_some() != dialog.is_some() {
            context.request_repaint();
        }
        wish
    }

    fn draw(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, seconds: f32) -> Option<Wish> {
        self.greet_question();
        let (mut wish, mut answer) = (None, None);
        let bar = sidebar::panel(ui).show(ui, |ui| answer = self.bar(ui, frame));
        CentralPanel::no_frame().show(ui, |ui| {
            let status = self.status();
            let mut showing = Showing::new(&self.client, &status, seconds);
            showing.portraits = &frame.extras.portraits;
            if let Some(&Status::Deciding { seat, .. }) = self.client.status() {
                showing.thinker = Some(seat);
            }
            let gesture = self.board.show(ui, frame.faces, &showing);
            if let Some(piece) = gesture.inspected.as_ref().filter(|_| !self.is_paused) {
                let painters = (&mut *frame.faces, &self.board.renderer);
                inspector::show(ui, painters, &showing, piece, bar.response.rect);
            }
            if let Some(subject) = gesture.subject() {
                self.client.wonder_about(subject);
            }
            if gesture.has_clicked_felt {
                self.client.projector.skip();
            }
            answer = answer.take().or(match (gesture.chosen, gesture.towards) {
                (Some(option), Some(target)) => Some(Answer::Aim(option, target)),
                (Some(option), None) => Some(Answer::Choose(option)),
                _ if gesture.has_cancelled && !self.is_paused => Some(Answer::Undo),
                _ => gesture.has_confirmed.then_some(Answer::Confirm),
            });
            wish = self.overlay(ui, frame.extras);
        });
        if let Some(answer) = answer {
            self.obey(answer);
        }
        wish
    }

    /// Spreads out the cards of a new question, if they are all that it offers.
    fn greet_question(&mut self) {
        let question = self.client.question();
        if let Some(question) = question.filter(|it| !self.was_asking && !it.is_free) {
            let is_on_table = !question.at(|it| matches!(it, Anchor::Card(..))).is_empty();
            self.board.tray = (!is_on_table).then_some(Tray::Offers);
        }
        self.was_asking = question.is_some();
    }

    fn take_keys(&mut self, context: &Context) {
        let is_pressed = |key| keys::is_pressed(context, key);
        if is_pressed(Key::Escape) && !egui::Popup::is_any_open(context) {
            let is_begun = |it: &Question| {
                it.can_take_back && (it.aiming_piece.is_some() || it.is_about_abilities)
            };
            match self.client.question().is_some_and(is_begun) && self.board.tray.is_none() {
                true => self.obey(Answer::TakeBack),
                false if self.board.close_all() => {}
                false => self.dialog = Some(Dialog::Menu),
            }
        }
        let Some(question) = self.client.question() else {
            if is_pressed(keys::SKIP) {
                self.client.projector.skip();
            }
            return;
        };
        // Passing has a key of its own, so that a number pressed once too often does not end the turn.
        let numbered = keys::pressed_place(context).and_then(|it| question.order.get(it).copied());
        let is_numbered = |&it: &usize| question.key_of(it).is_some() && !question.ends_with(it);
        let is_entered = is_pressed(Key::Enter) && keys::is_free(context);
        let answer = match self.client.hint {
            _ if is_pressed(keys::TAKE_BACK) && !context.text_edit_focused() => Some(Answer::Undo),
            _ if question.picks.is_some() && (is_pressed(keys::PASS) || is_entered) => {
                Some(Answer::Confirm)
            }
            _ if is_pressed(keys::PASS) => question.pass().map(Answer::Choose),
            Hint::Answer(_) if is_pressed(keys::HINT) => Some(Answer::TakeHint),
            _ if is_pressed(keys::HINT) => Some(Answer::AskForHint),
            _ => numbered.filter(is_numbered).map(Answer::Choose),
        };
        if let Some(answer) = answer {
            self.obey(answer);
        }
    }

    fn obey(&mut self, answer: Answer) {
        match answer {
            Answer::AskForHint => self.client.ask_for_hint(),
            Answer::TakeHint => self.client.take_hint(),
            Answer::ShowCards => self.board.tray = Some(Tray::Offers),
            Answer::Choose(option) => self.client.choose(option),
            Answer::Aim(option, target) => self.client.choose_towards(option, target),
            Answer::Confirm => self.client.confirm(),
            Answer::Undo if self.client.unpick() => {}
            Answer::Undo | Answer::TakeBack => self.client.take_back(),
        }
        if self.client.question().is_none() {
            self.board.close_all();
            self.was_asking = false;
        }
    }

    fn status(&self) -> String {
        let voice = &self.client.projector.voice;
        match (self.client.status(), self.client.question()) {
            (_, Some(question)) => question.headline(&self.client.projector.rules),
            (Some(Status::Deciding { seat, .. }), _) => {
                format!("{} is thinking…", voice.name(*seat))
            }
            (Some(Status::Over(results)), _) => results.headline(voice),
            _ => String::new(),
        }
    }

    fn bar(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) -> Option<Answer> {
        let (client, renderer, extras) = (&self.client, &self.board.renderer, frame.extras);
        sidebar::heading(ui, &client.projector, frame.speed, |ui| {
            if widgets::tool(ui, Icon::Menu, "Menu").clicked() {
                self.dialog = Some(Dialog::Menu);
            }
            if widgets::tool(ui, Icon::BookOpen, "Help").clicked() {
                self.dialog = Some(Dialog::Help);
            }
        });
        if let Some(problem) = frame.problem {
            let words = format!("The game is not saved: {problem}");
            widgets::notice(ui, Icon::TriangleAlert, palette(ui).error, &words);
        }
        extras.notes.iter().for_each(|note| note.show(ui));
        if !extras.notes.is_empty() {
            ui.separator();
        }
        let choices = client.question().map(|question| Choices {
            question,
            hint: &client.hint,
        });
        let height = FOOT_HEIGHT + choices.as_ref().map_or(0.0, Choices::extra_height);
        let (mut answer, mut skips) = (None, false);
        sidebar::foot(
            ui,
            height.min(ui.available_height() - 40.0).max(0.0),
            |ui| match (&choices, client.status()) {
                (Some(choices), _) => {
                    let text = text_of_cause(client, choices.question);
                    let explain = |ui: &mut Ui| {
                        frame
                            .faces
                            .marked_up(ui, renderer, &text.unwrap_or_default())
                    };
                    answer = choices.show(ui, explain);
                }
                (_, Some(Status::Over(_))) if self.is_result_hidden => {
                    self.is_result_hidden =
                        !large_button(ui, "Go on", palette(ui).accent).clicked();
                }
                (_, None | Some(Status::Waiting | Status::Deciding { .. })) => {
                    skips = widgets::button(ui, Icon::FastForward, "Skip").clicked();
                }
                _ => {}
            },
        );
        sidebar::log(ui, frame.faces, renderer, &client.projector);
        if skips {
            self.client.projector.skip();
        }
        answer
    }

    fn overlay(&mut self, ui: &Ui, extras: &Extras) -> Option<Wish> {
        let projector = &self.client.projector;
        match self.client.status()? {
            Status::HandingOver(seat) => {
                let name = projector.voice.name(*seat);
                if overlays::curtain(ui, &name, !self.is_paused) {
                    self.client.sit_down();
                }
            }
            Status::Over(results) if !self.is_result_hidden => {
                match overlays::result(ui, projector, results, extras.is_embedded)? {
                    Afterwards::Wish(wish) => return Some(wish),
                    Afterwards::Look => self.is_result_hidden = true,
                }
            }
            _ => {}
        }
        None
    }
}

/// What the card that asks says now, with markup.
fn text_of_cause(client: &Client, question: &Question) -> Option<String> {
    let rules = &client.projector.rules;
    let piece = question.asking_piece.and_then(|id| client.scene().find(id));
    let view = piece.map(|(_, piece)| &piece.card);
    let name = view
        .and_then(|it| it.card.as_ref())
        .or(question.cause.as_ref())?;
    let text = view.and_then(|it| it.text.as_deref());
    let text = text.unwrap_or(rules.find_card(name)?.text());
    Some(format!("[b]{}:[/b] {text}", rules.shown_name(name)))
}
