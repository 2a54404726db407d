//! Steps through a record. What the record expects is not checked, so a game that ended with a
//! fault can be watched up to it.

use std::mem;

use super::Film;
use crate::record::replay::play_step;
use crate::{Game, Record, Rules, Seed, Setup};

#[derive(Clone, Debug)]
pub struct Playback {
    record: Record,
    setup: Setup,
    seed: Seed,
    game: Game,
    position: usize,
    length: usize,
    problem: Option<String>,
}

impl Playback {
    /// It uses the record's own bundle, or the given rules if it has none.
    pub fn new(record: &Record, rules: Option<&Rules>) -> Result<Self, String> {
        let (setup, seed) = record.setup(&record.rules_or(rules)?)?;
        let mut playback = Self {
            record: record.clone(),
            game: setup.idle_game(seed, true, None),
            setup,
            seed,
            position: 0,
            length: 0,
            problem: None,
        };
        let mut game = playback.game.without_events();
        while playback.length < record.steps.len() && playback.problem.is_none() {
            let played = playback.play(&mut game, playback.length);
            playback.length += 1;
            playback.problem =
                (played.err()).map(|cause| format!("step {}: {cause}", playback.length));
        }
        Ok(playback)
    }

    fn play(&self, game: &mut Game, index: usize) -> Result<(), String> {
        let start = (index == 0).then_some(&self.setup);
        play_step(game, start, &self.record.steps[index])
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many steps have been played. The first is the set-up.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many steps can be played.
    pub fn length(&self) -> usize {
        self.length
    }

    /// What goes wrong in the last of them.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Plays the next step, if there is one.
    pub fn advance(&mut self) -> Option<Film> {
        let step = Some(self.position).filter(|&step| step < self.length)?;
        let film = Film::of(&self.game, |game| self.play(game, step).unwrap_or(()));
        self.seek(step + 1);
        Some(film)
    }

    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.length);
        let (mut game, first) = match position < self.position {
            true => (self.setup.idle_game(self.seed, true, None), 0),
            false => (
                mem::replace(&mut self.game, self.setup.unstarted()),
                self.position,
            ),
        };
        for step in first..position {
            // Only the last step can go wrong, and `problem` tells of that.
            self.play(&mut game, step).unwrap_or(());
        }
        (self.game, self.position) = (game, position);
    }
}
