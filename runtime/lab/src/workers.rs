//! Hands out ranges of work to threads, which meet only between chunks of games.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::faults::Failure;
use crate::patience::Patience;

/// More threads than this would only use up memory.
const MAX_THREADS: usize = 1024;

static NEVER: AtomicBool = AtomicBool::new(false);

/// How a run is carried out. None of it changes the result of a run that is not stopped.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    threads: usize,
    progress: &'a (dyn Fn(u64) + Sync),
    stop: &'a AtomicBool,
}

impl<'a> Workers<'a> {
    pub fn new(threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            progress: &|_| {},
            stop: &NEVER,
        }
    }

    /// `progress` is told, from any thread, how many more games are done.
    pub fn reporting_to(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Once `stop` is set, the run ends soon and gives what it has.
    pub fn stopped_by(self, stop: &'a AtomicBool) -> Self {
        Self { stop, ..self }
    }

    pub(crate) fn unstoppable(self) -> Self {
        self.stopped_by(&NEVER)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Each thread makes a state, plays games and counts them with it, and gives it back. However
    /// the run ends, the games that are counted are its first ones, with no gap.
    pub(crate) fn share_out<S: Send, R: Send>(
        &self,
        work: Range<u64>,
        max_chunk: u64,
        patience: &mut Patience,
        new_state: impl Fn() -> S + Sync,
        play: impl Fn(&mut S, u64) -> Result<R, Failure> + Sync,
        count: impl Fn(&mut S, u64, Result<R, String>) + Sync,
    ) -> Vec<S> {
        let size = work.end - work.start;
        let chunk = (size / (self.threads as u64 * 64)).clamp(1, max_chunk);
        let end = AtomicU64::new(size.min(patience.allowance()));
        let is_wanted = |game: &u64| *game < end.load(Ordering::Relaxed);
        let shared = Mutex::new((Chunks::default(), &mut *patience));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        // A result waits until all earlier games are over, since the run may yet end with one.
        let count_before = |settled: u64, state: &mut S, waiting: &mut Waiting<R>| {
            let settled = settled.min(end.load(Ordering::Relaxed));
            let ready = waiting.partition_point(|&(game, _)| game < settled);
            for (game, result) in waiting.drain(..ready) {
                count(state, work.start + game, result);
            }
        };
        let note = |game: u64, failure: Failure| {
            let (_, patience) = &mut *lock();
            patience.note(game, failure.clone());
            end.fetch_min(patience.allowance(), Ordering::Relaxed);
            failure.problem
        };
        let worker = || {
            let (mut state, mut waiting) = (new_state(), Waiting::new());
            while !self.is_stopped() {
                let (games, is_earliest) = lock().0.take(chunk);
                if !is_wanted(&games.start) {
                    break;
                }
                for game in games.clone().take_while(is_wanted) {
                    let result = play(&mut state, work.start + game);
                    let result = result.map_err(|failure| note(game, failure));
                    match is_earliest {
                        true => count(&mut state, work.start + game, result),
                        false => waiting.push_back((game, result)),
                    }
                }
                (self.progress)(games.end.min(size) - games.start);
                let settled = lock().0.finish(games);
                count_before(settled, &mut state, &mut waiting);
            }
            (state, waiting)
        };
        let done = evc_host::threads::together(size.min(self.threads as u64) as usize, worker);
        patience.end_part(size);
        let finish = |(mut state, mut waiting)| {
            count_before(size, &mut state, &mut waiting);
            state
        };
        done.into_iter().map(finish).collect()
    }
}

/// Results that have yet to be counted, each with its game's place in the work.
type Waiting<R> = VecDeque<(u64, Result<R, String>)>;

/// Which games have been handed out.
#[derive(Default)]
struct Chunks {
    next: u64,
    /// The first game of each that is being played.
    under_way: BTreeSet<u64>,
}

impl Chunks {
    /// Also says whether all earlier games are over.
    fn take(&mut self, games: u64) -> (Range<u64>, bool) {
        let start = self.next;
        self.next = start.saturating_add(games);
        self.under_way.insert(start);
        (start..self.next, self.under_way.len() == 1)
    }

    /// Gives the first game that may not be over.
    fn finish(&mut self, games: Range<u64>) -> u64 {
        self.under_way.remove(&games.start);
        self.under_way.first().copied().unwrap_or(self.next)
    }
}
