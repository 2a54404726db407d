//! A record being watched, forwards and back.

use evc_table::{Link, Message, Participant, Progress, Request};
use evc_vm::stage::Playback;
use evc_vm::{Rules, Viewer};

use super::GameFile;
use super::feed::Feed;

pub struct Review {
    playback: Playback,
    feed: Feed,
}

impl Review {
    /// The rules serve a file that has none of its own. A bug report opens where it was written.
    pub fn new(file: &GameFile, rules: Option<&Rules>) -> Result<Self, String> {
        let mut playback = Playback::new(&file.record, file.rules.as_ref().or(rules))?;
        playback.seek(playback.length());
        let goes_on = playback.game().ending().is_none() && file.report.is_none();
        if file.report.is_none() {
            playback.seek(1);
        }
        let seats = playback.game().seats();
        let participants = match file.participants.len() == seats {
            true => file.participants.clone(),
            false => (0..seats).map(Participant::unnamed).collect(),
        };
        let person = file.participants.iter().position(Participant::is_person);
        let person = person.filter(|&seat| seat < seats);
        // A look back at a game that is still being played should not spoil it.
        let viewer = (person.filter(|_| goes_on)).map_or(Viewer::Referee, Viewer::Seat);
        let feed = Feed::new(participants, viewer, person.unwrap_or(0));
        let mut review = Self { playback, feed };
        review.look_as(viewer);
        Ok(review)
    }

    pub fn rules(&self) -> &Rules {
        self.playback.game().rules()
    }

    fn look_as(&mut self, viewer: Viewer) {
        self.feed.look_as(viewer, self.playback.game());
        self.report();
    }

    fn report(&mut self) {
        let playback = &self.playback;
        self.feed.post(Message::Progress(Progress {
            shown: playback.position().saturating_sub(1),
            moves: playback.length().saturating_sub(1),
            problem: playback.problem().map(str::to_owned),
        }));
        let status = self.feed.status_of(playback.game());
        self.feed.post(Message::Status(status));
    }
}

impl Link for Review {
    fn send(&mut self, request: Request) {
        match request {
            Request::Step => {
                if let Some(film) = self.playback.advance() {
                    self.feed.show(&film, self.playback.game(), false);
                    self.report();
                }
            }
            Request::GoTo(moves) => {
                self.playback.seek(moves.saturating_add(1));
                self.look_as(self.feed.viewer());
            }
            Request::LookAs(Viewer::Seat(seat)) if seat >= self.playback.game().seats() => {}
            Request::LookAs(viewer) => self.look_as(viewer),
            Request::Explain(subject) => self.feed.explain(subject, self.playback.game()),
            _ => {}
        }
    }

    fn receive(&mut self) -> Vec<Message> {
        self.feed.take()
    }
}
