//! Shows the moves that have come, a beat at a time.

use std::collections::{HashSet, VecDeque};

use evc_terms::sentence::Voice;
use evc_vm::stage::{CueKind, Journal, Line, PieceId, Reel, Scene, Shot, Still, Subject, Target};
use evc_vm::{Rules, Viewer};

use super::beat::Beat;
use super::usage::Usage;
use crate::message::Seating;
use crate::participant::Participant;

/// A move with more beats than this is shown faster, so that it takes no longer than they would.
const UNHURRIED_BEATS: usize = 60;
/// How much faster a person's own move is shown, since they know what they did.
const OWN_PACE: f32 = 1.7;

pub(crate) struct Projector {
    pub rules: Rules,
    pub seating: Seating,
    pub voice: Voice,
    pub scene: Scene,
    /// What the scene will be once all has been shown.
    pub last_scene: Scene,
    pub journal: Journal,
    pub usage: Usage,
    /// The cards that the viewer is about to choose from.
    pub on_offer: HashSet<PieceId>,
    /// The newest, while a move is being shown and for as long as nothing else is.
    pub beat: Option<Beat>,
    /// Grows with each beat, so that a window sees when there is a new one.
    pub beat_count: u64,
    queue: VecDeque<Queued>,
    /// Of the present beat.
    seconds_left: f32,
}

enum Queued {
    /// A pace above 1 hurries it.
    Shot {
        shot: Shot,
        pace: f32,
    },
    End {
        unshown: Vec<Line>,
        scene: Scene,
    },
}

impl Projector {
    /// Until the first cut, it has no seats.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            seating: Seating {
                participants: Vec::new(),
                viewer: Viewer::Spectator,
                near_seat: 0,
            },
            voice: Voice::default(),
            scene: Scene::default(),
            last_scene: Scene::default(),
            journal: Journal::default(),
            usage: Usage::default(),
            on_offer: HashSet::new(),
            beat: None,
            beat_count: 0,
            queue: VecDeque::new(),
            seconds_left: 0.0,
        }
    }

    pub fn is_seated(&self) -> bool {
        !self.seating.participants.is_empty()
    }

    /// In words, what a card of the scene is tied to.
    pub fn notes(&self, card: &Target) -> Vec<String> {
        let cards_in = |place| self.scene.pieces(place).iter().map(|it| &it.card).collect();
        (self.scene.ties).notes(card, (&self.rules, &self.voice), cards_in)
    }

    pub fn cut_to(&mut self, seating: Seating, still: Still) {
        self.skip();
        self.voice = Participant::voice(&seating.participants);
        self.journal = still.log.into_iter().collect();
        self.last_scene.clone_from(&still.scene);
        if still.scene.round < self.scene.round {
            self.usage = Usage::default();
        }
        (self.seating, self.scene) = (seating, still.scene);
        self.usage.reserve(&self.rules, &self.scene);
        self.usage.note_stacks(&self.rules, &self.scene);
    }

    /// It is shown after what is being shown now.
    pub fn play(&mut self, reel: Reel, is_own: bool) {
        let ends_turn = (reel.shots.iter()).any(|shot| shot.cue.kind == CueKind::TurnBegan);
        let usual = if is_own && !ends_turn { OWN_PACE } else { 1.0 };
        let pace = usual.max(reel.shots.len() as f32 / UNHURRIED_BEATS as f32);
        if self.is_settled() {
            self.beat = None;
        }
        for shot in reel.shots {
            self.last_scene.update(&shot.scene);
            self.queue.push_back(Queued::Shot { shot, pace });
        }
        let (unshown, scene) = (reel.unshown, reel.end);
        self.last_scene.update(&scene);
        self.usage.reserve(&self.rules, &self.last_scene);
        self.queue.push_back(Queued::End { unshown, scene });
    }

    /// Lets time pass, in which at most one beat that takes any begins.
    pub fn advance(&mut self, seconds: f32) {
        if seconds.is_infinite() {
            return self.skip();
        }
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        while self.seconds_left == 0.0
            && let Some(next) = self.queue.pop_front()
        {
            match next {
                Queued::Shot { shot, pace } => self.begin_beat(shot, pace),
                end => self.pass_over(end),
            }
        }
    }

    fn begin_beat(&mut self, Shot { cue, line, scene }: Shot, pace: f32) {
        self.journal.extend(line.clone());
        let before = self.scene.clone();
        self.scene.update(&scene);
        let (viewer, scenes) = (self.seating.viewer, (&before, &self.scene));
        let beat = Beat::new(&self.rules, viewer, (cue, line), scenes, self.beat.as_ref());
        // What a search brings to light is spread out all at once, with the question.
        let is_on_offer = beat.cue.kind == CueKind::Revealed
            && matches!(beat.cue.subjects[..], [Subject::Card(card)] if self.on_offer.contains(&card));
        if beat.seconds > 0.0 && !is_on_offer {
            self.seconds_left = beat.seconds / pace;
            self.beat = Some(beat);
            self.beat_count += 1;
        }
    }

    fn pass_over(&mut self, queued: Queued) {
        let (lines, scene) = match queued {
            Queued::Shot { shot, .. } => (Vec::from_iter(shot.line), shot.scene),
            Queued::End { unshown, scene } => (unshown, scene),
        };
        self.journal.extend(lines);
        self.scene.update(&scene);
        self.usage.note_stacks(&self.rules, &self.scene);
    }

    /// Goes straight to the end of what has come.
    pub fn skip(&mut self) {
        while let Some(next) = self.queue.pop_front() {
            self.pass_over(next);
        }
        (self.beat, self.seconds_left) = (None, 0.0);
    }

    pub fn is_settled(&self) -> bool {
        self.queue.is_empty()
    }
}
