//! One game being played: who decides, whose eyes are at the table, and what it is sent.
//!
//! That another seat is asked something may give a hidden card away. So what leads up to such a
//! question is held back until it is answered, and the table gets one move, as if nobody was asked.

use evc_agents::AgentKind;
use evc_table::{Link, Message, Participant, Request, Status};
use evc_vm::stage::{Film, Results};
use evc_vm::{Bookmark, Checkpoint, Decision, Game, Recording, Seed, Setup, Viewer};

use super::feed::Feed;
use super::thinker::Thinker;
use super::{MAX_AGENT_MOVES, MAX_UNASKED_PASSES};

pub struct Session {
    recording: Recording,
    feed: Feed,
    held: Option<Held>,
    /// The table has shown all that it has been sent.
    is_shown: bool,
    /// How many questions the table has been asked, and the seat of the last while that is open.
    questions: u64,
    asked: Option<usize>,
    thinker: Option<Thinker>,
    adviser: Option<Thinker>,
    /// The game before each part of a move that has told its player nothing yet.
    earlier: Vec<Checkpoint>,
    agent_moves: usize,
    unasked_passes: usize,
    has_moved: bool,
}

/// What has happened, and has not been sent.
struct Held {
    film: Film,
    since: Bookmark,
    is_own: bool,
    has_chance: bool,
}

impl Session {
    /// There is one participant for each seat.
    pub fn start(setup: &Setup, seed: Seed, participants: Vec<Participant>) -> Self {
        let recording = Recording::start(setup, seed, "a game at the table");
        let mut session = Self::seated(recording, participants);
        let (unstarted, film) = setup.opening(seed);
        session.feed.cut_to(&unstarted);
        session.hold(film, Bookmark::default(), false);
        session.pass_formalities();
        session.send_unless_secret();
        session
    }

    /// A seat without a participant is a person's.
    pub fn resume(recording: Recording, participants: Vec<Participant>) -> Self {
        let mut session = Self::seated(recording, participants);
        session.feed.cut_to(session.recording.game());
        session.send_status();
        session
    }

    fn seated(recording: Recording, mut participants: Vec<Participant>) -> Self {
        let seats = recording.game().seats();
        participants.truncate(seats);
        participants.extend((participants.len()..seats).map(Participant::unnamed));
        let mut people = (0..seats).filter(|&seat| participants[seat].is_person());
        let (near_seat, viewer) = match (people.next(), people.next()) {
            (None, _) => (0, Viewer::Referee),
            (Some(seat), None) => (seat, Viewer::Seat(seat)),
            (Some(seat), Some(_)) => (seat, Viewer::Spectator),
        };
        Self {
            recording,
            feed: Feed::new(participants, viewer, near_seat),
            held: None,
            is_shown: false,
            questions: 0,
            asked: None,
            thinker: None,
            adviser: None,
            earlier: Vec::new(),
            agent_moves: 0,
            unasked_passes: 0,
            has_moved: false,
        }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// It is ahead of what is shown.
    pub fn game(&self) -> &Game {
        self.recording.game()
    }

    pub fn participants(&self) -> &[Participant] {
        &self.feed.participants
    }

    /// True once after each move that cannot be taken back.
    pub(crate) fn has_moved(&mut self) -> bool {
        self.earlier.is_empty() && std::mem::take(&mut self.has_moved)
    }

    /// Where several seats decide at once, the person at the table goes first.
    fn decision(&self) -> Option<Decision<'_>> {
        let own = match self.feed.viewer() {
            Viewer::Seat(seat) => self.game().decision_of(seat),
            _ => None,
        };
        own.or_else(|| self.game().decision())
    }

    /// The seat that is to decide, if an agent does that and has not gone round in circles.
    fn agent(&self) -> Option<(usize, AgentKind)> {
        let seat = self.decision()?.seat();
        let agent = self.participants()[seat].agent?;
        (self.agent_moves < MAX_AGENT_MOVES).then_some((seat, agent))
    }

    fn hold(&mut self, film: Film, since: Bookmark, is_own: bool) {
        let held = self.held.get_or_insert_with(|| Held {
            film: Film::default(),
            since,
            is_own,
            has_chance: false,
        });
        held.film.append(film);
        held.has_chance |= self.recording.last_step_has_chance();
    }

    fn send_unless_secret(&mut self) {
        let is_open = |decision: Decision<'_>| decision.is_open_to(self.feed.viewer());
        if self.agent().is_some() && !self.decision().is_some_and(is_open) {
            return;
        }
        if let Some(held) = self.held.take() {
            let sightings = self.feed.camera.sightings();
            (self.feed).show(&held.film, self.recording.game(), held.is_own);
            if self.feed.camera.sightings() > sightings || !self.is_unspoilt(&held) {
                self.earlier.clear();
            }
        }
        self.send_status();
    }

    fn is_unspoilt(&self, held: &Held) -> bool {
        let goes_on = |seat| self.game().is_still_asking(seat, held.since);
        !held.has_chance && matches!(self.feed.viewer(), Viewer::Seat(seat) if goes_on(seat))
    }

    fn send_status(&mut self) {
        let seat = self.decision().map(|decision| decision.seat());
        let question = self.decision().and_then(|it| self.feed.camera.question(it));
        let status = match (question, seat) {
            (Some(question), _) => {
                (self.questions, self.asked) = (self.questions + 1, seat);
                Status::Asking {
                    number: self.questions,
                    question,
                    can_take_back: !self.earlier.is_empty(),
                }
            }
            (_, Some(seat)) if self.participants()[seat].is_person() => Status::HandingOver(seat),
            (_, Some(_)) if self.agent().is_none() => {
                Status::Over(Results::faulty("the AI goes round in circles".into()))
            }
            _ => self.feed.status_of(self.game()),
        };
        self.is_shown = false;
        self.feed.post(Message::Status(status));
    }

    /// It thinks while its last move is still being shown.
    fn let_agent_move(&mut self) {
        let Some((seat, agent)) = self.agent() else {
            return;
        };
        let start = || Thinker::for_move(&self.recording, seat, agent);
        let answer = self.thinker.get_or_insert_with(start).answer();
        if let Some(steps) = answer.filter(|_| self.is_shown || self.held.is_some()) {
            self.agent_moves += 1;
            self.apply(seat, &steps);
        }
    }

    fn choose(&mut self, seat: usize, options: &[usize]) {
        if let Some(steps) = self.decision().and_then(|it| it.steps_for(options)) {
            self.earlier.push(self.recording.checkpoint());
            (self.agent_moves, self.unasked_passes) = (0, 0);
            self.apply(seat, &steps);
        }
    }

    fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.participants().len()).filter(|&seat| self.participants()[seat].is_person())
    }

    /// The table is shown the steps, and the passes that follow them, as one move.
    fn apply(&mut self, seat: usize, steps: &[usize]) {
        let may_change_hands = self.people().count() > 1 && self.feed.viewer() != Viewer::Spectator;
        let before = may_change_hands.then(|| self.game().clone());
        if !steps.iter().all(|&option| self.step(seat, option)) {
            return;
        }
        self.pass_formalities();
        // A hand is put down before the screen is passed on.
        if let Some(before) = before.filter(|_| self.game().decision_of(seat).is_none()) {
            self.feed.look_as(Viewer::Spectator, &before);
        }
        self.send_unless_secret();
    }

    /// Says whether the game has taken it.
    fn step(&mut self, seat: usize, option: usize) -> bool {
        let (film, since) = (self.game().film(seat, option), self.game().bookmark());
        if self.recording.apply(seat, option).is_err() {
            return false;
        }
        (self.asked, self.thinker, self.adviser) = (None, None, None);
        self.has_moved = true;
        self.hold(film, since, self.participants()[seat].is_person());
        true
    }

    fn pass_formalities(&mut self) {
        while self.unasked_passes < MAX_UNASKED_PASSES
            && let Some(decision) = self.decision()
            && self.participants()[decision.seat()].is_person()
            && decision.is_formality(self.people())
        {
            let seat = decision.seat();
            self.unasked_passes += 1;
            self.step(seat, 0);
        }
    }

    fn sit_down(&mut self) {
        if let Some(seat) = self.decision().map(|decision| decision.seat())
            && self.participants()[seat].is_person()
            && self.asked.is_none()
        {
            self.feed.look_as(Viewer::Seat(seat), self.recording.game());
            self.send_status();
        }
    }

    fn take_back(&mut self) {
        if let Some(checkpoint) = self.earlier.pop() {
            self.recording.rewind(checkpoint);
            self.adviser = None;
            self.feed.cut_to(self.recording.game());
            self.send_status();
        }
    }
}

impl Link for Session {
    fn send(&mut self, request: Request) {
        let number = self.questions;
        match (request, self.asked) {
            (Request::Ready, _) => self.is_shown = true,
            (Request::SitDown, _) => self.sit_down(),
            (Request::Explain(subject), _) if self.held.is_none() => {
                self.feed.explain(subject, self.recording.game());
            }
            (Request::Choose { question, options }, Some(seat)) if question == number => {
                self.choose(seat, &options);
            }
            (Request::TakeBack { question }, Some(_)) if question == number => self.take_back(),
            (Request::Hint { question }, Some(seat)) if question == number => {
                let start = || Thinker::for_hint(&self.recording, seat);
                self.adviser.get_or_insert_with(start);
            }
            _ => {}
        }
    }

    fn receive(&mut self) -> Vec<Message> {
        self.let_agent_move();
        if let Some(options) = self.adviser.as_mut().and_then(Thinker::answer) {
            let question = self.questions;
            self.adviser = None;
            self.feed.post(Message::Hint { question, options });
        }
        self.feed.take()
    }
}
