//! Shows a game to one viewer, a beat at a time. The game itself is always ahead of it.

use std::collections::{HashSet, VecDeque};

use evc_runtime::stage::{Cue, Film, PieceId, Scene, Subject, Target};
use evc_runtime::{Event, EventKind, Game, Rules, Viewer};

use super::Names;
use super::beat::Beat;
use super::journal::{self, Journal, Line};
use crate::origins::Origins;

/// A move with more beats than this is shown faster, so that it takes no longer than they would.
const UNHURRIED_BEATS: usize = 60;

pub(crate) struct Projector {
    pub rules: Rules,
    pub names: Names,
    pub viewer: Viewer,
    pub scene: Scene,
    pub journal: Journal,
    /// Of the cards in the scene.
    pub origins: Origins,
    /// The newest, while a move is being shown and for as long as nothing else is.
    pub beat: Option<Beat>,
    /// Grows with each beat, so that a window sees when there is a new one.
    pub beat_count: u64,
    reel: Option<Reel>,
    /// Of the present beat.
    seconds_left: f32,
}

pub(crate) struct Still {
    pub scene: Scene,
    journal: journal::Ending,
    origins: Origins,
}

struct Reel {
    film: Film,
    cues: VecDeque<(Cue, Option<Line>)>,
    /// The referee's cues that the origins have yet to take in.
    unnoted: VecDeque<Cue>,
    last_scene: Scene,
    /// The cards that the viewer is about to choose from.
    on_offer: HashSet<PieceId>,
    pace: f32,
}

impl Projector {
    pub fn new(game: &Game, names: Names, viewer: Viewer) -> Self {
        let mut projector = Self {
            rules: game.rules().clone(),
            names,
            viewer,
            scene: game.scene(viewer),
            journal: Journal::default(),
            origins: Origins::default(),
            beat: None,
            beat_count: 0,
            reel: None,
            seconds_left: 0.0,
        };
        projector.cut_to(game, viewer);
        projector
    }

    /// Shows the game as it stands, with all that has happened in the log.
    pub fn cut_to(&mut self, game: &Game, viewer: Viewer) {
        self.skip();
        let events: Vec<Event> = game.events(viewer).collect();
        self.journal = Journal::default();
        let lines = journal::lines(&self.rules, &self.names, &events, viewer);
        (lines.into_iter().flatten()).for_each(|line| self.journal.add(line));
        (self.viewer, self.scene) = (viewer, game.scene(viewer));
        self.origins = Origins::of(game);
    }

    /// What it shows, once it is settled.
    pub fn still(&self) -> Still {
        Still {
            scene: self.scene.clone(),
            journal: self.journal.ending(),
            origins: self.origins.clone(),
        }
    }

    /// Shows an earlier moment again, to the same viewer.
    pub fn go_back_to(&mut self, still: Still) {
        self.skip();
        self.journal.go_back_to(still.journal);
        (self.scene, self.origins) = (still.scene, still.origins);
    }

    /// Begins to show the move that has led to `game`. A pace above 1 hurries it.
    pub fn play(&mut self, film: Film, game: &Game, pace: f32) {
        self.skip();
        let cues = film.cues(self.viewer);
        let events: Vec<Event> = cues.iter().map(|cue| cue.event.clone()).collect();
        let lines = journal::lines(&self.rules, &self.names, &events, self.viewer);
        let cues: VecDeque<_> = (cues.into_iter().zip(lines))
            .filter(|(cue, line)| Beat::is_worth_a_scene(&self.rules, cue, line.as_ref()))
            .collect();
        let unnoted = match Origins::are_followed(&self.rules) {
            true => film.cues(Viewer::Referee).into(),
            false => VecDeque::new(),
        };
        let last_scene = game.scene(self.viewer);
        self.reel = Some(Reel {
            film,
            pace: pace.max(cues.len() as f32 / UNHURRIED_BEATS as f32),
            cues,
            unnoted,
            on_offer: on_offer(game, self.viewer, &last_scene),
            last_scene,
        });
    }

    /// Lets time pass, in which at most one beat that takes any begins.
    pub fn advance(&mut self, seconds: f32) {
        if seconds.is_infinite() {
            return self.skip();
        }
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        while self.seconds_left == 0.0 && self.reel.is_some() {
            self.next_beat();
        }
    }

    fn next_beat(&mut self) {
        let Some(reel) = &mut self.reel else { return };
        let next = reel.cues.front();
        let Some(scene) = next.and_then(|(cue, _)| reel.film.scene(cue, self.viewer)) else {
            return self.finish_reel();
        };
        let Some((cue, line)) = reel.cues.pop_front() else {
            return;
        };
        (line.iter().cloned()).for_each(|line| self.journal.add(line));
        while let Some(past) = reel.unnoted.pop_front_if(|it| it.entry <= cue.entry) {
            self.origins.note(&self.rules, &past);
        }
        let scenes = (&self.scene, &scene);
        let previous = self.beat.as_ref();
        let mut beat = Beat::new(&self.rules, self.viewer, (cue, line), scenes, previous);
        // What a search brings to light is spread out all at once, with the question.
        if let (EventKind::Revealed { .. }, [Subject::Card(card)]) =
            (&beat.cue.event.kind, &beat.cue.subjects[..])
            && reel.on_offer.contains(card)
        {
            beat.seconds = 0.0;
        }
        self.seconds_left = beat.seconds / reel.pace;
        self.scene = scene;
        if beat.seconds > 0.0 {
            self.beat = Some(beat);
            self.beat_count += 1;
        }
    }

    fn finish_reel(&mut self) {
        if let Some(reel) = self.reel.take() {
            let lines = reel.cues.into_iter().filter_map(|(_, line)| line);
            lines.for_each(|line| self.journal.add(line));
            for cue in &reel.unnoted {
                self.origins.note(&self.rules, cue);
            }
            self.scene = reel.last_scene;
        }
    }

    /// Goes straight to the end of the move.
    pub fn skip(&mut self) {
        self.finish_reel();
        (self.beat, self.seconds_left) = (None, 0.0);
    }

    pub fn is_settled(&self) -> bool {
        self.reel.is_none()
    }
}

fn on_offer(game: &Game, viewer: Viewer, scene: &Scene) -> HashSet<PieceId> {
    let targets = match viewer {
        Viewer::Seat(seat) => game.decision_of(seat).map(|decision| decision.targets()),
        _ => None,
    };
    let piece = |target| match target? {
        Target::Card(place, index) => scene.pieces(place).get(index)?.id,
        _ => None,
    };
    targets.into_iter().flatten().filter_map(piece).collect()
}
