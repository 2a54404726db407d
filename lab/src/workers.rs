//! Hands out ranges of work to threads, which share nothing but a counter.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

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

    /// Each thread makes a state, works on chunks of games with it, and gives it back. The chunks
    /// that are done when the run is stopped have no gap between them.
    pub(crate) fn share_out<S: Send>(
        &self,
        work: Range<u64>,
        max_chunk: u64,
        new_state: impl Fn() -> S + Sync,
        run: impl Fn(&mut S, Range<u64>) + Sync,
    ) -> Vec<S> {
        let size = work.end - work.start;
        let chunk = (size / (self.threads as u64 * 64)).clamp(1, max_chunk);
        let next_chunk = AtomicU64::new(0);
        let worker = || {
            let mut state = new_state();
            while !self.is_stopped() {
                let offset = next_chunk
                    .fetch_add(1, Ordering::Relaxed)
                    .saturating_mul(chunk);
                if offset >= size {
                    break;
                }
                let (start, length) = (work.start + offset, chunk.min(size - offset));
                run(&mut state, start..start + length);
                (self.progress)(length);
            }
            state
        };
        std::thread::scope(|scope| {
            // If the system has no more threads to give, those that there are do the work.
            let helpers: Vec<_> = (1..size.min(self.threads as u64))
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok())
                .collect();
            let own = worker();
            let others = helpers.into_iter().map(|helper| match helper.join() {
                Ok(state) => state,
                Err(panic) => std::panic::resume_unwind(panic),
            });
            others.chain([own]).collect()
        })
    }
}
