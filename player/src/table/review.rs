//! A record being watched, forwards and back.

use evc_runtime::stage::Playback;
use evc_runtime::{Rules, Viewer};

use super::projector::Projector;
use super::{GameFile, Names, Participant};

pub(crate) struct Review {
    pub playback: Playback,
    pub projector: Projector,
    pub participants: Vec<Participant>,
    pub near_seat: usize,
    /// It goes on from move to move by itself.
    pub is_running: bool,
}

impl Review {
    /// The rules serve a file that has none of its own.
    pub fn new(file: &GameFile, rules: Option<&Rules>) -> Result<Self, String> {
        let mut playback = Playback::new(&file.record, file.rules.as_ref().or(rules))?;
        playback.seek(playback.length());
        let goes_on = playback.game().ending().is_none() && file.report.is_none();
        playback.seek(1);
        let game = playback.game();
        let mut participants = file.participants.clone();
        if participants.len() != game.seats() {
            participants = (0..game.seats()).map(Participant::unnamed).collect();
        }
        let names = Names::new(game.rules(), &participants);
        let person = file.participants.iter().position(Participant::is_person);
        let person = person.filter(|&seat| seat < game.seats());
        // A look back at a game that is still being played should not spoil it.
        let viewer = (person.filter(|_| goes_on)).map_or(Viewer::Referee, Viewer::Seat);
        Ok(Self {
            projector: Projector::new(game, names, viewer),
            near_seat: person.unwrap_or(0),
            participants,
            playback,
            is_running: false,
        })
    }

    pub fn update(&mut self, seconds: f32) {
        if self.is_running && self.projector.is_settled() {
            self.is_running = self.step();
        }
        self.projector.advance(seconds);
    }

    /// Shows the next move, and says whether there was one.
    pub fn step(&mut self) -> bool {
        let Some(film) = self.playback.advance() else {
            return false;
        };
        self.projector.play(film, self.playback.game(), 1.0);
        true
    }

    /// The set-up is move 0.
    pub fn go_to(&mut self, moves: usize) {
        self.playback.seek(moves.saturating_add(1));
        self.look_as(self.projector.viewer);
    }

    pub fn moves_shown(&self) -> usize {
        self.playback.position().saturating_sub(1)
    }

    pub fn moves(&self) -> usize {
        self.playback.length().saturating_sub(1)
    }

    pub fn look_as(&mut self, viewer: Viewer) {
        if let Viewer::Seat(seat) = viewer {
            self.near_seat = seat;
        }
        self.projector.cut_to(self.playback.game(), viewer);
    }
}
