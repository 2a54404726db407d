//! Plays by a policy.

use evc_vm::features::Observer;
use evc_vm::weights::Feature;
use evc_vm::{Decision, Generator, Seed};

use super::{Training, network};
use crate::agent::{LONG_TURN, pass_or_not, weighed_options};
use crate::{Agent, Seat};

/// It keeps to its best option more than in training, but still mixes those that are nearly as good.
const SHARPNESS: f32 = 4.0;

/// Plays by the [policy](evc_vm::Rules::policy) of the game. If that has none yet, its first
/// decision trains one, on its own thread.
#[derive(Clone, Debug)]
pub struct Learned {
    random: Generator,
    observer: Option<Observer>,
    /// Room to work in.
    features: Vec<Feature>,
    ratings: Vec<(usize, f32)>,
}

impl Learned {
    pub fn new(seed: Seed) -> Self {
        Self {
            random: Generator::new(seed),
            observer: None,
            features: Vec::new(),
            ratings: Vec::new(),
        }
    }

    fn rate(&mut self, decision: Decision<'_>) {
        let rules = decision.game().rules();
        let policy = rules.policy(|| Training::policy_for(rules));
        self.observer.take_if(|observer| !observer.is_for(rules));
        let observer = self.observer.get_or_insert_with(|| Observer::new(rules));
        self.features.clear();
        self.ratings.clear();
        let mut glance = observer.look_at(decision, &mut self.features);
        let factors = network::factors(&policy.sum(&self.features));
        for option in weighed_options(decision) {
            self.features.clear();
            glance.option(option, &mut self.features);
            self.ratings
                .push((option, network::dot(&factors, &policy.sum(&self.features))));
        }
    }
}

impl Agent for Learned {
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        let decision = seat.decision();
        if decision.option_count() == 1 || decision.moves_this_turn() >= LONG_TURN {
            return pass_or_not(decision, true, &mut self.random);
        }
        self.rate(decision);
        let _ = network::into_chances(&mut self.ratings, SHARPNESS);
        self.ratings[network::draw(&self.ratings, &mut self.random)].0
    }

    fn reset(&mut self, seed: Seed) {
        self.random = Generator::new(seed);
    }
}
