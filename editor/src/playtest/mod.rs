//! A position and the moves made from it. Whenever either of them or the game changes, all is
//! played again from the start, on a worker's thread. Nothing here knows egui.

mod as_test;
mod run;
mod start;

use std::sync::Arc;

use evc_host::threads::{Wake, Worker};
use evc_vm::Choice;

use self::run::Made;
pub use self::run::{Question, Run, Stage};
pub use self::start::{Owner, Pile, Placed, Start, can_be_given, side_of, slots, takes};
use crate::project::Game;

pub struct Playtest {
    start: Start,
    moves: Vec<Made>,
    /// How many of the moves are shown as made.
    cursor: usize,
    linked: Option<Arc<Game>>,
    run: Option<Arc<Run>>,
    player: Worker<(Arc<Game>, Start, Vec<Made>), Run>,
}

impl Playtest {
    pub fn new(wake: &Wake) -> Self {
        let player = Worker::start(
            wake,
            |(linked, start, moves): (Arc<Game>, _, Vec<_>), outbox| {
                outbox.send(Run::play(linked, start, &moves));
            },
        );
        Self {
            start: Start::default(),
            moves: Vec::new(),
            cursor: 0,
            linked: None,
            run: None,
            player,
        }
    }

    /// Takes in what has been played, and plays again if the game is a new one.
    pub fn poll(&mut self, linked: Option<&Arc<Game>>) {
        if linked.map(Arc::as_ptr) != self.linked.as_ref().map(Arc::as_ptr) {
            self.linked = linked.cloned();
            self.play();
        }
        if let Some(run) = self.player.replies().pop() {
            self.run = Some(Arc::new(run));
        }
    }

    fn play(&mut self) {
        if let Some(linked) = &self.linked {
            self.player
                .request((linked.clone(), self.start.clone(), self.moves.clone()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.player.is_busy()
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// Whether nothing has been laid out and no move made.
    pub fn is_untouched(&self) -> bool {
        self.start.is_empty() && self.moves.is_empty()
    }

    pub fn run(&self) -> Option<&Arc<Run>> {
        self.run.as_ref()
    }

    /// The number of the stage that is shown, which is as far as the moves could be made.
    pub fn cursor(&self) -> usize {
        self.cursor.min(self.last_stage())
    }

    pub fn last_stage(&self) -> usize {
        self.run
            .as_ref()
            .map_or(0, |run| run.stages.len().saturating_sub(1))
    }

    pub fn go_to(&mut self, stage: usize) {
        self.cursor = stage.min(self.last_stage());
    }

    /// The moves stay, and are made again.
    pub fn change_start(&mut self, change: impl FnOnce(&mut Start)) {
        change(&mut self.start);
        self.play();
    }

    pub fn begin(&mut self, start: Start) {
        (self.start, self.cursor) = (start, 0);
        self.moves.clear();
        self.play();
    }

    /// With one option, or all the picks. Any later moves are forgotten, unless this is the next of them.
    pub fn choose(&mut self, seat: usize, choices: Vec<Choice>) {
        let (made, cursor) = (Made { seat, choices }, self.cursor());
        if self.moves.get(cursor) != Some(&made) {
            self.moves.truncate(cursor);
            self.moves.push(made);
            self.play();
        }
        self.cursor = cursor + 1;
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let placed = self.start.piles.values_mut().flatten().flatten();
        let chosen = self
            .moves
            .iter_mut()
            .flat_map(|made| &mut made.choices)
            .filter_map(|choice| choice.as_move.card.as_mut());
        for name in placed.map(|placed| &mut placed.card).chain(chosen) {
            if name == old {
                new.clone_into(name);
            }
        }
    }
}
