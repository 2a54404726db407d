//! Plays a list of moves from a position, and notes the board after each.

use std::sync::Arc;

use evc_vm::stage::Line;
use evc_vm::{Bookmark, Choice, Decision, Ending, Event, Game, Move, Seed, Setup, View, Viewer};

use super::Start;
use crate::project;

/// A test draws on the same chance, so a saved playtest goes the same way.
const SEED: Seed = Seed(0);

#[derive(Clone, Debug, PartialEq)]
pub struct Made {
    pub seat: usize,
    pub choice: Choice,
}

pub struct Run {
    /// The game that it was played with.
    pub linked: Arc<project::Game>,
    pub start: Start,
    /// The position as it was laid out, and then one for each move that could be made.
    pub stages: Vec<Stage>,
    /// Each with its line in a player's log, if it has one.
    pub events: Vec<(Event, Option<Line>)>,
    read: Bookmark,
    /// Why it stopped short.
    pub problem: Option<String>,
}

pub struct Stage {
    /// The move that led here, with no more of it than tells it from the other options.
    pub made: Option<(usize, Move)>,
    pub view: View,
    /// How many events had happened.
    pub events: usize,
    pub question: Option<Question>,
    pub ending: Option<Ending>,
}

pub struct Question {
    pub seat: usize,
    pub prompt: String,
    pub options: Vec<Choice>,
}

impl Run {
    pub fn play(linked: Arc<project::Game>, start: Start, moves: &[Made]) -> Self {
        let rules = &linked.rules.clone();
        let position = start.position(rules);
        let mut run = Self {
            linked,
            start,
            stages: Vec::new(),
            events: Vec::new(),
            read: Bookmark::default(),
            problem: None,
        };
        match Setup::from_position(rules, position) {
            Ok(setup) => run.play_moves(&setup, moves),
            Err(error) => run.problem = Some(format!("This position cannot be laid out: {error}")),
        }
        run
    }

    fn play_moves(&mut self, setup: &Setup, moves: &[Made]) {
        let mut game = setup.start_with_events(SEED);
        self.note(&game, None, setup.view());
        for Made { seat, choice } in moves {
            let found = game.decision_of(*seat).and_then(|decision| {
                let option = find(&decision, &choice.as_move)?;
                Some((option, shortest(&decision, option)))
            });
            let Some((_, made)) = found.filter(|(option, _)| game.apply(*seat, *option).is_ok())
            else {
                let number = self.stages.len();
                self.problem = Some(format!(
                    "Move {number}, “{}”, can no longer be made.",
                    choice.label
                ));
                return;
            };
            self.note(&game, Some((*seat, made)), game.view(Viewer::Referee));
        }
    }

    fn note(&mut self, game: &Game, made: Option<(usize, Move)>, view: View) {
        let read = std::mem::replace(&mut self.read, game.bookmark());
        self.events
            .extend(game.logged_events_since(read, Viewer::Referee));
        self.stages.push(Stage {
            made,
            view,
            events: self.events.len(),
            question: game.decision().map(|decision| Question {
                seat: decision.seat(),
                prompt: decision.prompt().to_owned(),
                options: decision.options(),
            }),
            ending: game.ending().cloned(),
        });
    }
}

/// After an edit, a card may well lie at another place in its zone.
fn find(decision: &Decision<'_>, wanted: &Move) -> Option<usize> {
    let mut anywhere = wanted.clone();
    (anywhere.index, anywhere.slot) = (None, None);
    decision.find(wanted).or_else(|| decision.find(&anywhere))
}

fn shortest(decision: &Decision<'_>, option: usize) -> Move {
    let mut whole = decision.options().swap_remove(option).as_move;
    whole.seat = None;
    let mut in_zone = whole.clone();
    (in_zone.index, in_zone.slot) = (None, None);
    let mut by_name = in_zone.clone();
    if by_name.card.is_some() {
        (by_name.zone, by_name.player) = (None, None);
    }
    let mut shorter = [by_name, in_zone].into_iter();
    shorter
        .find(|made| decision.find(made) == Some(option))
        .unwrap_or(whole)
}
