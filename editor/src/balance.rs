//! Measures what the selected card does for the chance of winning, again after every edit.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use evc_host::threads::{Outbox, Wake, Worker};
use evc_lab::{BalanceOptions, CardFigures, Effect, Workers, measure_card};
use evc_vm::Rules;

use crate::project::Game;

/// It waits for a pause in the typing.
const PAUSE: Duration = Duration::from_millis(400);

pub type Outcome = Result<CardFigures, String>;

#[derive(Clone)]
struct Request {
    linked: Arc<Game>,
    card: String,
    games: u64,
}

enum Reply {
    Progress(f32),
    Done(Box<Outcome>),
}

pub struct Balance {
    pub is_on: bool,
    pub games: u64,
    /// The latest for this card. While the scales are busy it is from before the edit.
    pub outcome: Option<Outcome>,
    /// The figure before the last edit that changed it.
    pub earlier: Option<Effect>,
    progress: f32,
    request: Option<Request>,
    scales: Worker<Request, Reply>,
}

impl Balance {
    pub fn new(wake: &Wake) -> Self {
        // An edit of a comment or a text does not change the behaviour's hash.
        let mut known: HashMap<(String, String, u64), Outcome> = HashMap::new();
        let scales = Worker::start(wake, move |request: Request, outbox| {
            if !outbox.outlasts(PAUSE) {
                return;
            }
            let game = &request.linked;
            let key = (
                game.rules.behaviour_hash().to_owned(),
                request.card.clone(),
                request.games,
            );
            let outcome = known.get(&key).cloned();
            if let Some(outcome) = outcome.or_else(|| measure(&game.rules, &request, outbox)) {
                known.insert(key, outcome.clone());
                outbox.send(Reply::Done(Box::new(outcome)));
            }
        });
        Self {
            is_on: false,
            games: 20_000,
            outcome: None,
            earlier: None,
            progress: 0.0,
            request: None,
            scales,
        }
    }

    /// From 0 to 1, while it measures.
    pub fn progress(&self) -> Option<f32> {
        self.scales.is_busy().then_some(self.progress)
    }

    pub fn stop(&mut self) {
        self.scales.cancel();
        (self.is_on, self.request, self.outcome, self.earlier) = (false, None, None, None);
    }

    /// Takes in what has been measured, and begins anew if the card or the game is another.
    pub fn poll(&mut self, subject: Option<(&Arc<Game>, &str)>) {
        if let Some((linked, card)) = subject.filter(|_| self.is_on) {
            let same = self
                .request
                .as_ref()
                .filter(|r| r.card == card && r.games == self.games);
            if same.is_none() {
                (self.outcome, self.earlier) = (None, None);
            }
            if !same.is_some_and(|request| Arc::ptr_eq(&request.linked, linked)) {
                let request = Request {
                    linked: linked.clone(),
                    card: card.to_owned(),
                    games: self.games,
                };
                (self.request, self.progress) = (Some(request.clone()), 0.0);
                self.scales.request(request);
            }
        }
        for reply in self.scales.fresh_replies() {
            match reply {
                Reply::Progress(progress) => self.progress = progress,
                Reply::Done(outcome) => self.take_in(*outcome),
            }
        }
    }

    fn take_in(&mut self, outcome: Outcome) {
        if let (Some(Ok(old)), Ok(new)) = (&self.outcome, &outcome)
            && old.effect != new.effect
        {
            self.earlier = Some(old.effect);
        }
        self.outcome = Some(outcome);
    }
}

/// None if it was cut short. One core is left to the window.
fn measure(rules: &Rules, request: &Request, outbox: &Outbox<Reply>) -> Option<Outcome> {
    let (stop, done) = (AtomicBool::new(false), AtomicU64::new(0));
    let progress = |games: u64| {
        let before = done.fetch_add(games, Ordering::Relaxed);
        let step = |games: u64| games * 50 / request.games;
        if step(before + games) > step(before) {
            outbox.send(Reply::Progress(
                (before + games) as f32 / request.games as f32,
            ));
        }
        stop.store(outbox.is_outdated(), Ordering::Relaxed);
    };
    let threads = evc_host::threads::cores() - 1;
    let workers = Workers::new(threads)
        .reporting_to(&progress)
        .stopped_by(&stop);
    let mut options = BalanceOptions::default();
    options.games = request.games;
    measure_card(rules, &request.card, options, &workers).transpose()
}
