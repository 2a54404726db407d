//! Self-play, batch after batch.

use evc_bytecode::bundle::checksum;
use evc_vm::features::Observer;
use evc_vm::weights::Weights;
use evc_vm::{Deck, Rules, Seed};

use super::episode::{Lesson, Student};
use super::gradient::Climber;
use super::network;
use super::scale::Scale;
use super::tables::Tables;

/// Training has nothing to do with the seed of any run.
const SEED: Seed = Seed(0x1EA2);

/// A batch always has so many shares, however many threads there are.
const SHARES: usize = 4;
/// A share has as many games as take about so many steps, or else one.
const STEPS_FOR_A_SHARE: u64 = 2_500_000;
const MOST_GAMES_IN_A_SHARE: u64 = 16;

/// Training ends early once so many games have been wasted, if those are most of all.
const MOST_WASTED: u64 = 200;

const RATE_OF_ACTOR: f32 = 0.1;
const RATE_OF_CRITIC: f32 = 0.05;

pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Does all the jobs, in any order and on any threads.
pub type Crew<'a> = &'a dyn Fn(Vec<Job<'_>>);

pub struct Training {
    /// For each version of the game. The shares take them in turn.
    tables: Vec<Tables>,
    students: Vec<Student>,
    actor: Climber,
    critic: Climber,
    scale: Scale,
    games: u64,
    wasted: u64,
    /// In steps of the VM, and never in seconds.
    work: u64,
    budget: u64,
}

impl Training {
    /// About 20 seconds of two cores.
    pub const USUAL_BUDGET: u64 = 100_000_000_000;

    /// For one policy that plays all these versions of a game. There are at most two.
    pub fn new(versions: &[&Rules], budget: u64) -> Self {
        let tables = Vec::from_iter(versions.iter().filter_map(|rules| Tables::of(rules)));
        let of_shares = tables.iter().cycle().take(SHARES);
        Self {
            students: of_shares.map(|it| Student::new(it.of_game(0))).collect(),
            budget: if tables.is_empty() { 0 } else { budget },
            tables,
            actor: Climber::new(network::untrained(SEED.of_game(0)), RATE_OF_ACTOR),
            critic: Climber::new(network::untrained(SEED.of_game(1)), RATE_OF_CRITIC),
            scale: Scale::default(),
            games: 0,
            wasted: 0,
            work: 0,
        }
    }

    /// The usual training from start to end, on this thread.
    pub(super) fn policy_for(rules: &Rules) -> Weights {
        let mut training = Self::new(&[rules], Self::USUAL_BUDGET);
        while training.step(&Self::alone) {}
        training.policy()
    }

    /// The crew that is this thread.
    pub fn alone(jobs: Vec<Job<'_>>) {
        jobs.into_iter().for_each(|job| job());
    }

    /// It is another for any two trainings that would learn differently.
    ///
    /// Besides all that a training is given, it holds what a first batch learns. So it also changes
    /// with the way of learning, and with what the VM counts as a step.
    pub fn fingerprint(versions: &[&Rules], budget: u64) -> String {
        let mut probe = Self::new(versions, budget);
        probe.step(&Self::alone);
        let given = versions.iter().map(|rules| {
            let keys = Vec::from_iter(Observer::new(rules).keys());
            let decks = Vec::from_iter(rules.decks().map(|deck| Deck::fingerprint(&deck)));
            format!(
                "{} {keys:?} {decks:?} {:?}",
                rules.behaviour_hash(),
                rules.deck_rules()
            )
        });
        let (given, learned) = (String::from_iter(given), probe.to_bytes());
        checksum(&format!("{given} {budget} {} {learned:?}", probe.work))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.work as f64 / self.budget.max(1) as f64).min(1.0)
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// Plays a batch and learns from it. It says whether there is more to do.
    pub fn step(&mut self, crew: Crew<'_>) -> bool {
        if self.work < self.budget {
            self.play_batch(crew);
            self.learn(crew);
        }
        if self.wasted >= MOST_WASTED && 2 * self.wasted > self.games {
            self.budget = self.budget.min(self.work);
        }
        self.work < self.budget
    }

    fn play_batch(&mut self, crew: Crew<'_>) {
        let lesson = Lesson {
            actor: &self.actor.weights,
            critic: &self.critic.weights,
            scale: self.scale,
        };
        let count =
            (self.games * STEPS_FOR_A_SHARE / self.work.max(1)).clamp(1, MOST_GAMES_IN_A_SHARE);
        let mut jobs: Vec<Job<'_>> = Vec::new();
        for (student, tables) in self.students.iter_mut().zip(self.tables.iter().cycle()) {
            let numbers = self.games..self.games + count;
            self.games += count;
            jobs.push(Box::new(move || {
                for number in numbers {
                    student.study(lesson, tables.of_game(number), SEED.of_game(number));
                }
            }));
        }
        crew(jobs);
    }

    fn learn(&mut self, crew: Crew<'_>) {
        for student in &mut self.students {
            self.work += std::mem::take(&mut student.work);
            self.wasted += std::mem::take(&mut student.wasted);
            student
                .scores
                .drain(..)
                .for_each(|score| self.scale.note(score));
        }
        let gradients = self
            .students
            .iter_mut()
            .map(|it| (&mut it.of_actor, &mut it.of_critic));
        let (mut of_actor, mut of_critic): (Vec<_>, Vec<_>) = gradients.unzip();
        crew(vec![
            Box::new(|| self.actor.climb(&mut of_actor)),
            Box::new(|| self.critic.climb(&mut of_critic)),
        ]);
    }

    /// The policy so far, as it is stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.actor.weights.to_bytes(self.actor.trained_rows())
    }

    /// It is just what comes of storing it.
    pub fn policy(&self) -> Weights {
        Weights::from_bytes(&self.to_bytes()).expect("the rows are whole")
    }
}
