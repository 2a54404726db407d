//! Plays one game of training, and works out what to learn from it.

use std::ops::Range;

use evc_bytecode::MAX_SEATS;
use evc_vm::features::Observer;
use evc_vm::weights::{Feature, LANES, Row, Weights, add_to};
use evc_vm::{Ending, Game, Generator, Seed, Setup};

use super::gradient::Gradient;
use super::network;
use super::scale::Scale;
use crate::agent::{LONG_TURN, pass_or_not, weighed_options};

/// A longer game is cut off, and counts as a draw.
const MAX_MOVES: usize = 2000;
/// A move that takes more steps counts as an endless loop, so that one cannot use the training up.
const STEPS_FOR_A_MOVE: i64 = 5_000_000;

/// To find a feature and learn from it takes about as long as so many steps of the VM.
const STEPS_FOR_A_FEATURE: u64 = 250;
/// The same for a move and for a game, whatever is done in them.
const STEPS_FOR_ANY_MOVE: u64 = 100;
const STEPS_FOR_ANY_GAME: u64 = 20_000;

/// How much of the credit for a round goes back to the one before it.
const TRACE: f32 = 0.7;
/// What it is worth to keep options open.
const CURIOSITY: f32 = 0.015;
/// A smaller pull on an option is not worth its time.
const FAINT: f32 = 1e-4;

/// The critic alone is told the rules' score, in this row.
const SCORE: u16 = 0;

/// What all games of a batch go by.
#[derive(Clone, Copy)]
pub(super) struct Lesson<'a> {
    pub actor: &'a Weights,
    pub critic: &'a Weights,
    pub scale: Scale,
}

/// A decision with more than one option.
struct Moment {
    seat: usize,
    round: u32,
    /// Among the features; the last is the score.
    situation: Range<usize>,
    /// Among the candidates.
    options: Range<usize>,
    taken: usize,
    factors: Row,
    /// What the critic thought of it.
    value: f32,
    units: Row,
}

struct Candidate {
    features: Range<usize>,
    sum: Row,
    chance: f32,
    log_chance: f32,
}

/// One share of each batch, with the memory that it works in.
pub(super) struct Student {
    pub of_actor: Gradient,
    pub of_critic: Gradient,
    /// Each seat's, in the games of this batch.
    pub scores: Vec<f32>,
    /// About how long those took, in steps of the VM.
    pub work: u64,
    /// How many of those had no choice in them, or ended in a fault.
    pub wasted: u64,
    game: Game,
    observer: Observer,
    features: Vec<Feature>,
    moments: Vec<Moment>,
    candidates: Vec<Candidate>,
    chances: Vec<(usize, f32)>,
}

impl Student {
    pub fn new(setup: &Setup) -> Self {
        let mut game = setup.unstarted();
        game.stop_trailing_cards();
        Self {
            of_actor: Gradient::new(),
            of_critic: Gradient::new(),
            scores: Vec::new(),
            work: 0,
            wasted: 0,
            game,
            observer: Observer::new(setup.rules()),
            features: Vec::new(),
            moments: Vec::new(),
            candidates: Vec::new(),
            chances: Vec::new(),
        }
    }

    /// The set-up is of the same rules as its first.
    pub fn study(&mut self, lesson: Lesson<'_>, setup: &Setup, seed: Seed) {
        self.features.clear();
        self.moments.clear();
        self.candidates.clear();
        self.game.restart(setup, seed);
        self.note_work();
        self.game.set_step_budget(STEPS_FOR_A_MOVE);
        let mut random = Generator::new(seed.of_seat(0));
        for _ in 0..MAX_MOVES {
            let Some(decision) = self.game.decision() else {
                break;
            };
            let seat = decision.seat();
            let option =
                match decision.option_count() == 1 || decision.moves_this_turn() >= LONG_TURN {
                    true => Some(pass_or_not(decision, true, &mut random)),
                    false => self.decide(lesson, seat, &mut random),
                };
            if let Some(option) = option {
                self.game
                    .apply(seat, option)
                    .expect("it is one of the options");
                self.note_work();
            }
        }
        self.work += STEPS_FOR_ANY_GAME + STEPS_FOR_A_FEATURE * self.features.len() as u64;
        let is_faulty = matches!(self.game.ending(), Some(Ending::Faulty(_)));
        self.wasted += u64::from(is_faulty || self.moments.is_empty());
        self.look_back(lesson.scale);
    }

    fn note_work(&mut self) {
        self.work += STEPS_FOR_ANY_MOVE + self.game.steps_of_last_move().max(0).cast_unsigned();
    }

    /// None if to work out the score has ended the game.
    fn decide(&mut self, lesson: Lesson<'_>, seat: usize, random: &mut Generator) -> Option<usize> {
        let score = lesson.scale.place(self.game.score(seat) as f32);
        self.note_work();
        let (decision, features) = (self.game.decision()?, &mut self.features);
        let (start, first) = (features.len(), self.candidates.len());
        let mut glance = self.observer.look_at(decision, features);
        let factors = network::factors(&lesson.actor.sum(&features[start..]));
        features.push(Feature {
            row: SCORE,
            value: 4.0 * score,
        });
        let (situation, judged) = (start..features.len(), lesson.critic.sum(&features[start..]));
        self.chances.clear();
        for option in weighed_options(decision) {
            let start = features.len();
            glance.option(option, features);
            let sum = lesson.actor.sum(&features[start..]);
            let rating = network::dot(&factors, &sum);
            self.chances.push((option, rating));
            self.candidates.push(Candidate {
                features: start..features.len(),
                sum,
                chance: 0.0,
                log_chance: rating,
            });
        }
        let offset = network::into_chances(&mut self.chances, 1.0)();
        for (candidate, &(_, chance)) in self.candidates[first..].iter_mut().zip(&self.chances) {
            (candidate.chance, candidate.log_chance) = (chance, candidate.log_chance - offset);
        }
        let (taken, units) = (
            network::draw(&self.chances, random),
            network::units(&judged),
        );
        self.moments.push(Moment {
            seat,
            round: self.game.round(),
            situation,
            options: first..self.candidates.len(),
            taken,
            factors,
            value: score + network::dot(&judged, &units),
            units,
        });
        Some(self.chances[taken].0)
    }

    /// Half is the result, and half the score.
    fn reward(&mut self, seat: usize, scale: Scale) -> f32 {
        let result = match self.game.ending() {
            None | Some(Ending::Drawn) => 0.0,
            Some(Ending::Faulty(_)) => return -1.0,
            Some(ending) if ending.winners().contains(&seat) => 1.0,
            Some(_) => -1.0,
        };
        let score = self.game.score(seat) as f32;
        self.note_work();
        self.scores.push(score);
        (result + scale.place(score)) / 2.0
    }

    /// Each decision is credited with how much better things went than the critic thought.
    fn look_back(&mut self, scale: Scale) {
        // Of each seat's next decision: its round, its value and its credit.
        let mut next = [(0, 0.0, 0.0); MAX_SEATS];
        for (seat, next) in next.iter_mut().enumerate().take(self.game.seats()) {
            next.1 = self.reward(seat, scale);
        }
        let moments = std::mem::take(&mut self.moments);
        for moment in moments.iter().rev() {
            let (round, value, credit) = next[moment.seat];
            let trace = if round == moment.round { 1.0 } else { TRACE };
            let credit = value - moment.value + trace * credit;
            next[moment.seat] = (moment.round, moment.value, credit);
            self.learn(moment, credit);
        }
        self.moments = moments;
    }

    fn learn(&mut self, moment: &Moment, credit: f32) {
        let situation = &self.features[moment.situation.clone()];
        self.of_critic
            .add(situation, &moment.units.map(|unit| unit * credit));

        let candidates = &self.candidates[moment.options.clone()];
        let entropy = -candidates
            .iter()
            .map(|it| it.chance * it.log_chance)
            .sum::<f32>();
        let mut pulled = [0.0; LANES];
        for (index, it) in candidates.iter().enumerate() {
            let taken = f32::from(index == moment.taken);
            let pull =
                credit * (taken - it.chance) - CURIOSITY * it.chance * (it.log_chance + entropy);
            if pull.abs() > FAINT {
                self.of_actor.add(
                    &self.features[it.features.clone()],
                    &moment.factors.map(|factor| factor * pull),
                );
                add_to(&mut pulled, &it.sum, pull);
            }
        }
        self.of_actor.add(
            &situation[..situation.len() - 1],
            &network::slopes_of_situation(&pulled),
        );
    }
}
