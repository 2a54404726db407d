//! One game being played: who decides, whose eyes are on the screen, and what they are shown.

use std::collections::HashSet;

use evc_runtime::stage::{Film, PieceId, Scene, Subject};
use evc_runtime::{
    AgentKind, Bookmark, Checkpoint, Decision, EventKind, Game, Recording, Seed, Setup, Viewer,
};

use super::offers::{Anchor, Question};
use super::projector::{Projector, Still};
use super::thinker::Thinker;
use super::{Names, Participant};
use crate::MAX_AGENT_MOVES;

/// How much faster a person's own move is shown, since they know what they did.
const OWN_PACE: f32 = 1.7;

pub struct Session {
    recording: Recording,
    participants: Vec<Participant>,
    pub(crate) projector: Projector,
    /// The seat that is nearest on the screen.
    pub(crate) near_seat: usize,
    /// For the person at the screen, once all before it has been shown.
    pub(crate) question: Option<Question>,
    pub(crate) hint: Hint,
    thinker: Option<Thinker>,
    adviser: Option<Thinker>,
    /// The game before each part of a move that has told its player nothing yet.
    earlier: Vec<(Checkpoint, Still)>,
    /// The card with which the person at the screen began their move.
    played: Option<PieceId>,
    agent_moves: usize,
    has_moved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Showing,
    Thinking(usize),
    /// The screen is to be passed to this seat's person.
    HandingOver(usize),
    Asking(usize),
    /// The agents never give a person a turn.
    Stuck,
    Over,
}

impl Session {
    /// There is one participant for each seat.
    pub fn start(setup: &Setup, seed: Seed, participants: Vec<Participant>) -> Self {
        let recording = Recording::start(setup, seed, "a game at the table");
        let mut session = Self::resume(recording, participants);
        let (unstarted, film) = setup.opening(seed);
        let projector = &mut session.projector;
        projector.cut_to(&unstarted, projector.viewer);
        projector.play(film, session.recording.game(), 1.0);
        session
    }

    /// A seat without a participant is a person's.
    pub fn resume(recording: Recording, mut participants: Vec<Participant>) -> Self {
        let game = recording.game();
        participants.truncate(game.seats());
        participants.extend((participants.len()..game.seats()).map(Participant::unnamed));
        let mut people = (0..game.seats()).filter(|&seat| participants[seat].is_person());
        let (near_seat, viewer) = match (people.next(), people.next()) {
            (None, _) => (0, Viewer::Referee),
            (Some(seat), None) => (seat, Viewer::Seat(seat)),
            (Some(seat), Some(_)) => (seat, Viewer::Spectator),
        };
        Self {
            projector: Projector::new(game, Names::new(game.rules(), &participants), viewer),
            recording,
            participants,
            near_seat,
            question: None,
            hint: Hint::NotAsked,
            thinker: None,
            adviser: None,
            earlier: Vec::new(),
            played: None,
            agent_moves: 0,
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
        &self.participants
    }

    /// Whether all that has happened has been shown.
    pub(crate) fn is_settled(&self) -> bool {
        self.projector.is_settled()
    }

    /// The words of each option that the person at the screen has now.
    pub fn offered(&self) -> Vec<&str> {
        let offers = self.question.iter().flat_map(|question| &question.offers);
        offers.map(|offer| offer.label.as_str()).collect()
    }

    /// True once after each move that cannot be taken back.
    pub(crate) fn has_moved(&mut self) -> bool {
        self.earlier.is_empty() && std::mem::take(&mut self.has_moved)
    }

    /// Where several seats decide at once, the person at the screen goes first.
    fn decision(&self) -> Option<Decision<'_>> {
        let own = match self.projector.viewer {
            Viewer::Seat(seat) => self.game().decision_of(seat),
            _ => None,
        };
        own.or_else(|| self.game().decision())
    }

    pub(crate) fn state(&self) -> State {
        let Some(seat) = self.decision().map(|decision| decision.seat()) else {
            return if self.is_settled() {
                State::Over
            } else {
                State::Showing
            };
        };
        match self.participants[seat].agent {
            _ if !self.is_settled() => State::Showing,
            Some(_) if self.agent_moves >= MAX_AGENT_MOVES => State::Stuck,
            Some(_) => State::Thinking(seat),
            None if self.projector.viewer == Viewer::Seat(seat) => State::Asking(seat),
            None => State::HandingOver(seat),
        }
    }

    /// Lets time pass. An infinite time shows nothing but the results.
    pub(crate) fn update(&mut self, seconds: f32) {
        self.projector.advance(seconds);
        if let Some(seat) = self.decision().map(|decision| decision.seat())
            && let Some(agent) = self.participants[seat].agent
        {
            // It thinks while its last move is still being shown.
            let start = || Thinker::start(&self.recording, seat, agent);
            let answer = self.thinker.get_or_insert_with(start).answer();
            if let (Some(option), State::Thinking(_)) = (answer, self.state()) {
                self.agent_moves += 1;
                self.apply(seat, option);
                self.projector.advance(seconds);
            }
        }
        self.hint = match self.adviser.as_mut().map(Thinker::answer) {
            None => Hint::NotAsked,
            Some(None) => Hint::Thinking,
            Some(Some(option)) => Hint::Option(option),
        };
        if let (None, State::Asking(_)) = (&self.question, self.state()) {
            let Projector {
                rules,
                scene,
                names,
                ..
            } = &self.projector;
            self.question = (self.decision()).map(|it| Question::new(rules, it, scene, names));
            if let Some(question) = self.question.as_mut().filter(|it| !it.is_free) {
                question.asking_piece = question.asking_piece.or(self.played);
            }
        }
    }

    /// Takes an option of the present question.
    pub(crate) fn choose(&mut self, option: usize) {
        let Some(question) = self.question.take() else {
            return;
        };
        let (before, still) = (self.recording.checkpoint(), self.projector.still());
        let (mark, seen) = (self.game().bookmark(), &still.scene);
        let mut earlier = std::mem::take(&mut self.earlier);
        if question.is_free {
            self.played = match question.offers.get(option).map(|offer| &offer.anchor) {
                Some(&Anchor::Card(place, index)) => seen.pieces(place)[index].id,
                _ => None,
            };
        }
        self.agent_moves = 0;
        self.apply(question.seat, option);
        if self.is_unspoilt(question.seat, seen, mark) {
            earlier.push((before, still));
            self.earlier = earlier;
        }
    }

    /// Whether the seat is asked on in the same move, and has learnt nothing by it.
    fn is_unspoilt(&self, seat: usize, seen: &Scene, since: Bookmark) -> bool {
        let goes_on = |it: Decision<'_>| it.seat() == seat && it.phase().is_none();
        let known = |scene: &Scene| -> HashSet<PieceId> {
            let pieces = scene.places.values().flatten();
            pieces.filter_map(|piece| piece.id).collect()
        };
        let has_seen_more = || {
            let (before, viewer) = (known(seen), Viewer::Seat(seat));
            // A card may have come to light, and be out of sight again.
            let cues = self.game().film_since(since).cues(viewer);
            let is_new = |it: &Subject| matches!(it, Subject::Card(id) if !before.contains(id));
            cues.iter().flat_map(|cue| &cue.subjects).any(is_new)
                || !known(&self.game().scene(viewer)).is_subset(&before)
        };
        self.decision().is_some_and(goes_on)
            && !self.recording.last_step_has_chance()
            && !has_seen_more()
    }

    fn apply(&mut self, seat: usize, option: usize) {
        let people = self.participants.iter().filter(|it| it.is_person()).count();
        let may_change_hands = people > 1 && self.projector.viewer != Viewer::Spectator;
        let before = may_change_hands.then(|| self.game().clone());
        let film = self.game().film(seat, option);
        if self.recording.apply(seat, option).is_err() {
            return;
        }
        (self.question, self.thinker, self.adviser) = (None, None, None);
        self.has_moved = true;
        let is_done = self.game().decision_of(seat).is_none();
        if is_done {
            self.played = None;
        }
        // A hand is put down before the screen is passed on.
        if let Some(before) = before.filter(|_| is_done) {
            self.projector.cut_to(&before, Viewer::Spectator);
        }
        let pace = self.pace(seat, &film);
        self.projector.play(film, self.recording.game(), pace);
    }

    fn pace(&self, seat: usize, film: &Film) -> f32 {
        let cues = film.cues(self.projector.viewer);
        let ends_turn =
            (cues.iter()).any(|cue| matches!(cue.event.kind, EventKind::TurnBegan { .. }));
        match self.participants[seat].is_person() && !ends_turn {
            true => OWN_PACE,
            false => 1.0,
        }
    }

    /// The person who is to decide has the screen now.
    pub(crate) fn sit_down(&mut self) {
        if let State::HandingOver(seat) = self.state() {
            self.near_seat = seat;
            (self.projector).cut_to(self.recording.game(), Viewer::Seat(seat));
        }
    }

    pub(crate) fn can_take_back(&self) -> bool {
        self.question.is_some() && !self.earlier.is_empty()
    }

    pub(crate) fn take_back(&mut self) {
        if self.can_take_back()
            && let Some((checkpoint, still)) = self.earlier.pop()
        {
            self.recording.rewind(checkpoint);
            (self.question, self.adviser) = (None, None);
            self.projector.go_back_to(still);
        }
    }

    /// The adviser knows no more than the person does.
    pub(crate) fn ask_for_hint(&mut self) {
        if let (Some(question), None) = (&self.question, &self.adviser) {
            self.adviser = Some(Thinker::start(
                &self.recording,
                question.seat,
                AgentKind::MCTS,
            ));
            self.hint = Hint::Thinking;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    NotAsked,
    Thinking,
    Option(usize),
}
