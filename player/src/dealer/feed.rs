//! The messages for one table. All that they say of the game comes through its camera.

use evc_table::{Message, Participant, Seating, Status};
use evc_vm::stage::{Camera, Film, Subject};
use evc_vm::{Decision, Game, Viewer};

pub(super) struct Feed {
    pub camera: Camera,
    pub participants: Vec<Participant>,
    near_seat: usize,
    unsent: Vec<Message>,
}

impl Feed {
    pub fn new(participants: Vec<Participant>, viewer: Viewer, near_seat: usize) -> Self {
        Self {
            camera: Camera::new(viewer),
            participants,
            near_seat,
            unsent: Vec::new(),
        }
    }

    pub fn viewer(&self) -> Viewer {
        self.camera.viewer()
    }

    pub fn post(&mut self, message: Message) {
        self.unsent.push(message);
    }

    pub fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.unsent)
    }

    /// A moment that the viewer has been shown before, or the first of all.
    pub fn cut_to(&mut self, game: &Game) {
        let seating = Seating {
            participants: self.participants.clone(),
            viewer: self.viewer(),
            near_seat: self.near_seat,
        };
        let still = self.camera.still(game);
        self.post(Message::Cut { seating, still });
    }

    /// Any moment, through any eyes.
    pub fn look_as(&mut self, viewer: Viewer, game: &Game) {
        if let Viewer::Seat(seat) = viewer {
            self.near_seat = seat;
        }
        self.camera.look_anew(viewer);
        self.cut_to(game);
    }

    /// The film has led to the game.
    pub fn show(&mut self, film: &Film, game: &Game, is_own: bool) {
        let reel = self.camera.reel(film, game);
        self.post(Message::Move { reel, is_own });
    }

    pub fn explain(&mut self, subject: Subject, game: &Game) {
        self.post(Message::Explained(
            subject,
            self.camera.explain(game, subject),
        ));
    }

    /// For a viewer who has nothing to decide.
    pub fn status_of(&self, game: &Game) -> Status {
        let is_open = |decision: &Decision<'_>| decision.is_open_to(self.viewer());
        match (game.results(), game.decision().filter(is_open)) {
            (Some(results), _) => Status::Over(results),
            (_, Some(decision)) => Status::Deciding {
                seat: decision.seat(),
                prompt: decision.prompt().to_owned(),
            },
            _ => Status::Waiting,
        }
    }
}
